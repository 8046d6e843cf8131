//! Spells one value on one line.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::*;

pub(super) trait Show {
    fn show(&self) -> String;
}

pub(super) trait Fields {
    /// The fields that are not at their defaults, each as `name=value`.
    fn fields(&self) -> Vec<String>;
}

/// Lists those of the named fields in which `value` differs from `base`.
macro_rules! changed {
    ($value:expr, $base:expr, $($field:ident),+) => {{
        let (value, base) = (&$value, &$base);
        let fields = [$((value.$field != base.$field).then(|| {
            format!("{}={}", stringify!($field), value.$field.show())
        })),+];
        fields.into_iter().flatten().collect::<Vec<String>>()
    }};
}
pub(super) use changed;

/// Shows each record as the fields in which it differs from the value after `from`.
/// A forgotten field does not compile.
macro_rules! records {
    ($($record:ident { $($field:ident),+ } from $base:expr;)+) => {$(
        impl Fields for $record {
            fn fields(&self) -> Vec<String> {
                let Self { $($field: _),+ } = self;
                changed!(self, $base, $($field),+)
            }
        }

        impl Show for $record {
            fn show(&self) -> String {
                format!("{{{}}}", self.fields().join(" "))
            }
        }
    )+};
}

records! {
    Authored {
        width, height, position, layout, grid_placement, fill, text, image, responsive, values
    } from Self::default();
    Point { x, y } from Self::default();
    Layout { family, direction, gap, padding, align, grid } from Self::default();
    Padding { top, right, bottom, left } from Self::default();
    Grid { columns, rows, auto_flow } from Self::default();
    Placement { column, row, column_span, row_span } from Self::default();
    Color { space, red, green, blue, alpha } from Self::default();
    Text { content, font, font_sha256, font_asset, size, line_height } from Self::default();
    ImagePaint {
        asset, fit, crop, transform, sampling, opacity, color_conversion
    } from Self::new(AssetId(0));
    Crop { x, y, width, height } from Self::default();
    Transform { a, b, c, d, tx, ty } from Self::default();
    Override { when, direction, gap, width, height } from Self::default();
    Condition { min_width, max_width, theme } from Self::default();
    Semantics { role, accessible_name, states } from Self::default();
    Declarations { used, required, fallback_kind } from Self::default();
    Unknown { namespace, kind, schema_version, payload } from Self::new("", "");
    ImageAsset { width, height, decoder_profile } from Self::new(0, 0, "");
    FontAsset {
        face_index, decoder_profile, names, axes, features, coverage, policy_evidence
    } from Self::new("");
}

macro_rules! formatted {
    ($format:literal: $($type:ty),+) => {$(
        impl Show for $type {
            fn show(&self) -> String {
                format!($format, self)
            }
        }
    )+};
}

// `Debug` escapes control and bidirectional characters, and tells the real 1.0 from the integer 1.
formatted!("{:?}": String, f32, f64);
formatted!("{}": bool, u32, i64, AssetId, DocumentId, EntityId, TokenId);
formatted!("{}": Align, ColorSpace, Direction, Family, Fit, Portability, Sampling);

impl Show for Kind {
    fn show(&self) -> String {
        match self {
            Self::Surface => "surface".into(),
            Self::Container => "container".into(),
            Self::Text => "text".into(),
            Self::Image => "image".into(),
            Self::Component => "component".into(),
            Self::Shape(shape) => format!("shape({shape})"),
            Self::Instance { component } => format!("instance({component})"),
            Self::Unknown(unknown) => format!("unknown{}", unknown.show()),
        }
    }
}

impl Show for AssetKind {
    fn show(&self) -> String {
        match self {
            Self::Image(image) => format!("image{}", image.show()),
            Self::Font(font) => format!("font{}", font.show()),
            Self::Unknown(unknown) => format!("unknown{}", unknown.show()),
        }
    }
}

impl Show for Size {
    fn show(&self) -> String {
        match self {
            Self::Auto => "auto".into(),
            Self::Fill => "fill".into(),
            Self::Intrinsic => "intrinsic".into(),
            Self::MinContent => "min_content".into(),
            Self::MaxContent => "max_content".into(),
            Self::Fixed(length) => format!("fixed({length:?})"),
            Self::Percentage(share) => format!("percentage({share:?})"),
            Self::FitContent(length) => format!("fit_content({length:?})"),
        }
    }
}

impl Show for Track {
    fn show(&self) -> String {
        match self {
            Self::Fixed(length) => format!("fixed({length:?})"),
            Self::Fraction(share) => format!("fraction({share:?})"),
        }
    }
}

impl Show for Value {
    fn show(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Boolean(flag) => flag.show(),
            Self::Integer(number) => number.show(),
            Self::Real(number) => number.show(),
            Self::String(text) => text.show(),
            Self::Bytes(bytes) => format!("bytes({})", hex(bytes)),
            Self::Array(items) => items.show(),
            Self::Object(members) => members.show(),
            Self::Token(id) => format!("token({id})"),
        }
    }
}

impl Show for Payload {
    fn show(&self) -> String {
        format!("{}({})", self.encoding, hex(&self.bytes))
    }
}

impl Show for Relation {
    fn show(&self) -> String {
        format!("{} -> {} {:?}", self.source, self.target, self.kind)
    }
}

impl Show for CoverageRange {
    fn show(&self) -> String {
        format!("{}..={}", self.start, self.end)
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self) -> String {
        self.as_ref().map_or("none".into(), T::show)
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self) -> String {
        format!("[{}]", commas(self.iter().map(T::show)))
    }
}

impl Show for BTreeSet<String> {
    fn show(&self) -> String {
        format!("[{}]", commas(self.iter().map(String::show)))
    }
}

impl<T: Show> Show for BTreeMap<String, T> {
    fn show(&self) -> String {
        let entries = self.iter().map(|(key, value)| format!("{key:?}: {}", value.show()));
        format!("{{{}}}", commas(entries))
    }
}

impl Fields for Entity {
    fn fields(&self) -> Vec<String> {
        let base = Self::new(self.id, Kind::default());
        let rest = changed!(self, base, semantics, extensions, schema_version);
        [self.authored.fields(), rest].concat()
    }
}

impl Show for Entity {
    fn show(&self) -> String {
        let children = changed!(self, Self::new(self.id, Kind::default()), children);
        words(heading(self), [children, self.fields()].concat())
    }
}

impl Show for Token {
    fn show(&self) -> String {
        words(self.id.show(), changed!(self, Self::default(), name, value))
    }
}

impl Show for Asset {
    fn show(&self) -> String {
        let base = Self::new(self.id, self.kind.clone());
        let fields = changed!(self, base, name, portability, resource, schema_version);
        words(format!("{} {}", self.id, self.kind.show()), fields)
    }
}

/// An entity's id, kind and name.
pub(super) fn heading(entity: &Entity) -> String {
    let name = entity.name.iter().map(String::show);
    words(format!("{} {}", entity.id, entity.kind.show()), name)
}

pub(super) fn words(first: String, rest: impl IntoIterator<Item = String>) -> String {
    rest.into_iter().fold(first, |line, word| line + " " + &word)
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
