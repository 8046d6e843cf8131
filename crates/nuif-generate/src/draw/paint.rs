//! Colours, text and images.

use nuif_document::{AssetId, AssetKind, Color, Crop, Fit, ImagePaint, Sampling, Text, Transform};
use nuif_property::prelude::*;

use super::asset::{FontBinding, font_binding};
use super::scalar::{changes, identifier, label, positive, prose, real, sha256, unit, word};
use crate::world::World;

pub(super) fn color(src: &mut Source) -> Color {
    Color::new(unit(src), unit(src), unit(src), unit(src))
}

pub(super) fn text(src: &mut Source, world: &World) -> Text {
    let binding = |id: &AssetId| font_binding(&world.document().assets[id]);
    let mut text = Text::new(prose(src));
    changes(src, 4, &[1, 1, 1, 1, 2], |src, index| match index {
        0 => text.size = positive(src),
        1 => text.line_height = positive(src),
        2 => text.font = label(src),
        3 => text.font_sha256 = sha256(src),
        _ => text.font_asset = world.assets.pick_where(src, |id| binding(id).is_some()).copied(),
    });
    if let Some(FontBinding::Hash(hash)) = text.font_asset.as_ref().and_then(binding) {
        hash.clone_into(&mut text.font_sha256);
    }
    text
}

pub(super) fn image(src: &mut Source, world: &World) -> Option<ImagePaint> {
    let is_image = |id: &AssetId| matches!(world.document().assets[id].kind, AssetKind::Image(_));
    let mut image = ImagePaint::new(*world.assets.pick_where(src, is_image)?);
    changes(src, 4, &[1; 6], |src, index| match index {
        0 => image.sampling = Sampling::Linear,
        1 => image.fit = word(src, &Fit::ALL[1..]),
        2 => image.opacity = unit(src),
        3 => image.color_conversion = identifier(src),
        4 => {
            let ((x, width), (y, height)) = (interval(src), interval(src));
            image.crop = Crop::new(x, y, width, height);
        }
        _ => {
            let [a, b, c, d, tx, ty] = [(); 6].map(|()| real(src));
            image.transform = Transform::new(a, b, c, d, tx, ty);
        }
    });
    Some(image)
}

/// The start and the length of a part of the unit interval that is not empty.
fn interval(src: &mut Source) -> (f64, f64) {
    let start = floats(0.0..1.0).generate(src);
    let length = floats(0f64.next_up()..=1.0).generate(src);
    (start, length.min(1.0 - start))
}
