//! What an entity on a screen shows, and what it is called.

use nuif_document::{Asset, AssetId, AssetKind, Color, Entity, EntityId, Fit, ImageAsset};
use nuif_document::{ImagePaint, Kind, Operation, Text, Token, TokenId, Value};
use nuif_property::Source;

use crate::draw::picture::PROFILE;
use crate::draw::scalar::{changes, word};
use crate::world::World;

/// The font of NUIF's own examples. Each of its glyphs is a square, so text has a known size.
const FONT: &str = "Ahem";
const FONT_SHA256: &str = "f0a92cd0cc45735591c9b5b1fa8aecd5194e8dc518895ca22af94a46c23550dc";
const TEXT_SIZES: [f64; 5] = [12.0, 15.0, 18.0, 24.0, 30.0];
const WORDS: [&str; 10] =
    ["OK", "Save", "Inbox", "Cancel", "Settings", "new", "items", "Größe", "設定", "42"];
const ROLES: [&str; 9] =
    ["button", "link", "heading", "img", "list", "listitem", "navigation", "checkbox", "textbox"];
const STATES: [&str; 4] = ["disabled", "checked", "selected", "expanded"];
const COLORS: [(Color, &str); 4] = [
    (Color::new(0.0, 0.0, 0.0, 1.0), "#000000"),
    (Color::new(1.0, 1.0, 1.0, 1.0), "#ffffff"),
    (Color::new(0.2, 0.4, 0.8, 1.0), "#3366cc"),
    (Color::new(0.8, 0.2, 0.2, 0.6), "#cc333399"),
];

pub(super) fn text(src: &mut Source, id: EntityId) -> Entity {
    let mut text = Text::new(phrase(src));
    (text.font, text.font_sha256) = (FONT.to_owned(), FONT_SHA256.to_owned());
    text.size = word(src, &TEXT_SIZES);
    text.line_height = text.size * 4.0 / 3.0;
    let mut entity = Entity::new(id, Kind::Text);
    entity.authored.text = Some(text);
    entity
}

fn phrase(src: &mut Source) -> String {
    let mut words = Vec::new();
    src.repeat(1..=3, |src| words.push(word(src, &WORDS)));
    words.join(" ")
}

/// Its asset has no resource, so the document can be saved as a package as it is.
pub(super) fn image(src: &mut Source, world: &mut World, id: EntityId) -> Entity {
    let existing =
        src.variant(&[2, 1], |src, index| (index == 1).then(|| world.assets.pick(src).copied())?);
    let asset = existing.unwrap_or_else(|| {
        let id = AssetId(world.assets.len() as u128 + 1);
        let (width, height) = word(src, &[(16, 16), (48, 48), (64, 48), (48, 64), (96, 54)]);
        let kind = AssetKind::Image(ImageAsset::new(width, height, PROFILE));
        world.assets.share(src, id);
        world.apply(Operation::SetAsset { asset: Asset::new(id, kind) });
        id
    });
    let mut image = ImagePaint::new(asset);
    image.fit = word(src, Fit::ALL);
    let mut entity = Entity::new(id, Kind::Image);
    entity.authored.image = Some(image);
    entity
}

pub(super) fn decorate(src: &mut Source, world: &mut World, entity: &mut Entity) {
    let Entity { name, authored, semantics, .. } = entity;
    changes(src, 4, &[3, 3, 3, 3, 1, 1], |src, index| match index {
        0 => *name = Some(word(src, &WORDS).to_owned()),
        1 => authored.fill = Some(word(src, &COLORS).0),
        2 => semantics.role = Some(word(src, &ROLES).to_owned()),
        3 => {
            if let Some(Token { id, name, .. }) = token(src, world) {
                let purpose = name.split('.').next().unwrap_or_default();
                authored.values.insert(format!("token.{purpose}"), Value::Token(*id));
            }
        }
        4 => semantics.accessible_name = Some(phrase(src)),
        _ => _ = semantics.states.insert(word(src, &STATES).to_owned(), src.chance(0.5)),
    });
}

/// A token that is in use already, or a new one.
fn token<'a>(src: &mut Source, world: &'a mut World) -> Option<&'a Token> {
    let existing =
        src.variant(&[1, 2], |src, index| (index == 1).then(|| world.tokens.pick(src).copied())?);
    let id = existing.or_else(|| {
        world.has_room_for_token().then_some(())?;
        let id = TokenId(world.tokens.len() as u128 + 1);
        let (purpose, value) = src.variant(&[1; 3], |src, index| match index {
            0 => ("spacing", Value::Real(word(src, &[4.0, 8.0, 16.0, 24.0]))),
            1 => ("radius", Value::Real(word(src, &[2.0, 4.0, 8.0]))),
            _ => ("color", Value::String(word(src, &COLORS).1.to_owned())),
        });
        world.tokens.share(src, id);
        let token = Token::new(id, format!("{purpose}.{}", id.0), value);
        world.apply(Operation::SetToken { token });
        Some(id)
    })?;
    world.document().tokens.get(&id)
}
