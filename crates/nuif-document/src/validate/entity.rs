//! The rules for one entity's own fields.

use super::{Code, Subject, Validator, digest_hex, is_sha256};
use crate::{
    Asset, AssetKind, Authored, Color, Crop, Entity, EntityId, ImagePaint, Kind, Padding,
    Portability, SCHEMA_VERSION, Size, Text, Track, Transform,
};

impl Validator<'_> {
    pub(super) fn identity(&mut self, key: EntityId, entity: &Entity) {
        self.subject = Subject::Entity(entity.id);
        if key != entity.id {
            let cause = format!("its id field says {}", entity.id);
            self.report_on(Subject::Entity(key), Code::ModelEntityKeyMismatch, cause);
        }
        if entity.schema_version > SCHEMA_VERSION && !matches!(entity.kind, Kind::Unknown(_)) {
            let cause = format!("schema version {} needs the kind unknown", entity.schema_version);
            self.report(Code::ModelEntityVersionNotOpaque, cause);
        }
    }

    pub(super) fn properties(&mut self, entity: &Entity) {
        let authored = &entity.authored;
        for rule in &authored.responsive {
            if let (Some(min), Some(max)) = (rule.when.min_width, rule.when.max_width)
                && min > max
            {
                let cause = format!("an override's min_width {min} is above its max_width {max}");
                self.report(Code::ModelResponsiveRangeInvalid, cause);
            }
        }
        self.numbers(authored);
        self.tracks(&authored.layout);
        self.names(entity);
        if let Some(text) = &authored.text {
            self.text(text);
        }
        if let Some(fill) = &authored.fill {
            self.fill(fill);
        }
        if let Some(image) = &authored.image {
            self.image(&entity.kind, image);
        }
        if let Kind::Instance { component } = entity.kind {
            let target = self.document.entities.get(&component);
            if !target.is_some_and(|target| matches!(target.kind, Kind::Component)) {
                self.report(
                    Code::ModelComponentMissing,
                    format!("there is no component {component}"),
                );
            }
        }
        for value in authored.values.values() {
            self.value(value);
        }
        self.extensions(&entity.extensions);
    }

    fn numbers(&mut self, authored: &Authored) {
        let Authored { position, layout, .. } = authored;
        let Padding { top, right, bottom, left } = layout.padding;
        self.finite("position", &[position.x, position.y]);
        self.size("width", authored.width);
        self.size("height", authored.height);
        self.finite("gap or padding", &[layout.gap, top, right, bottom, left]);
        for &(Track::Fixed(size) | Track::Fraction(size)) in
            layout.grid.columns.iter().chain(&layout.grid.rows)
        {
            self.finite("a grid track", &[size]);
        }
        if let Some(fill) = &authored.fill {
            self.finite("fill", &channels(fill));
        }
        if let Some(text) = &authored.text {
            self.finite("text size or line_height", &[text.size, text.line_height]);
        }
        for rule in &authored.responsive {
            for number in [rule.when.min_width, rule.when.max_width, rule.gap] {
                self.finite("an override", number.as_slice());
            }
            self.size("an override's width", rule.width.unwrap_or_default());
            self.size("an override's height", rule.height.unwrap_or_default());
        }
    }

    fn size(&mut self, what: &str, size: Size) {
        if let Size::Fixed(number) | Size::Percentage(number) | Size::FitContent(number) = size {
            self.finite(what, &[number]);
        }
    }

    fn names(&mut self, entity: &Entity) {
        if let Kind::Unknown(unknown) = &entity.kind {
            self.identifier(Code::UnknownNamespaceInvalid, "namespace", &unknown.namespace);
            self.declared(Code::UnknownNamespaceUndeclared, &unknown.namespace);
            self.identifier(Code::ModelIdentifierInvalid, "kind", &unknown.kind);
        }
        for key in entity.authored.values.keys() {
            self.identifier(Code::ModelIdentifierInvalid, "value key", key);
        }
        for key in entity.semantics.states.keys() {
            self.identifier(Code::ModelIdentifierInvalid, "state", key);
        }
        if let Some(role) = &entity.semantics.role {
            self.identifier(Code::ModelIdentifierInvalid, "role", role);
        }
    }

    fn text(&mut self, text: &Text) {
        if !is_sha256(&text.font_sha256) {
            self.report(Code::TextFontHashInvalid, "font_sha256 is not 64 lowercase hex digits");
        }
        let Text { size, line_height, .. } = *text;
        if size.is_finite() && line_height.is_finite() && size.min(line_height) <= 0.0 {
            self.report(Code::TextMetricsInvalid, "text size and line_height must be above zero");
        }
        if let Some(id) = text.font_asset
            && !self.document.assets.get(&id).is_some_and(|asset| serves(asset, text))
        {
            let cause = format!("there is no font asset {id} that agrees with font_sha256");
            self.report(Code::TextFontBindingInvalid, cause);
        }
    }

    fn fill(&mut self, fill: &Color) {
        let channels = channels(fill);
        if channels.iter().all(|channel| channel.is_finite())
            && channels.iter().any(|channel| !(0.0..=1.0).contains(channel))
        {
            self.report(Code::ColorChannelOutOfRange, "a channel of its fill is outside 0 to 1");
        }
    }

    fn image(&mut self, kind: &Kind, image: &ImagePaint) {
        if *kind != Kind::Image {
            self.report(Code::ImagePaintKindInvalid, "has an image but is not of kind image");
        }
        let asset = self.document.assets.get(&image.asset);
        if !asset.is_some_and(|asset| matches!(asset.kind, AssetKind::Image(_))) {
            self.report(
                Code::ImageAssetMissing,
                format!("there is no image asset {}", image.asset),
            );
        }
        // NaN and the infinities each fail one of these comparisons.
        let within =
            |start: f64, length: f64| start >= 0.0 && length > 0.0 && start + length <= 1.0;
        let Crop { x, y, width, height } = image.crop;
        if !within(x, width) || !within(y, height) {
            self.report(Code::ImageCropInvalid, "its crop is empty or leaves the unit square");
        }
        let Transform { a, b, c, d, tx, ty } = image.transform;
        if ![a, b, c, d, tx, ty].iter().all(|number| number.is_finite()) {
            self.report(Code::ImagePaintInvalid, "its image's transform is not finite");
        } else if !(0.0..=1.0).contains(&image.opacity) {
            self.report(Code::ImagePaintInvalid, "its image's opacity is outside 0 to 1");
        } else {
            self.identifier(Code::ImagePaintInvalid, "color_conversion", &image.color_conversion);
        }
    }
}

fn channels(color: &Color) -> [f64; 4] {
    [color.red, color.green, color.blue, color.alpha].map(f64::from)
}

/// Whether `asset` is the font that `text` asks for, a stand-in for it, or known to be absent.
fn serves(asset: &Asset, text: &Text) -> bool {
    let hex = asset.resource.as_deref().and_then(digest_hex);
    matches!(asset.kind, AssetKind::Font(_))
        && match asset.portability {
            Portability::Unavailable => asset.resource.is_none(),
            Portability::Substituted => hex.is_some(),
            _ => hex == Some(&text.font_sha256),
        }
}
