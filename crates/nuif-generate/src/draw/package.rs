//! A package: a document whose every resource is real, and what else a package may hold.

use std::mem::take;

use nuif_document::package::{Derivation, Descriptor, Locator, Mode, Role};
use nuif_document::{Asset, AssetId, AssetKind, Entity, EntityId, ImagePaint, Kind, Operation};
use nuif_document::{Package, Payload, PayloadEncoding, Portability, Text, Value, limits};
use nuif_property::prelude::*;

use super::asset::free_asset_id;
use super::entity::free_entity_id;
use super::picture::Picture;
use super::scalar::{bytes, identifier, word};
use crate::world::World;

const CONTENTS: usize = 6;
/// The sizes that are common for large texts and payloads. Rarely they go up to the next limits.
const LARGE: [usize; 2] = [1 << 12, 1 << 17];
const LARGEST_PAYLOAD: usize = 2 * limits::TEXT_BINARY_BYTES;
/// What a large leaf leaves of each limit, for the small things that come after it.
const SPARE_BYTES: usize = 1 << 16;

pub(crate) fn package(src: &mut Source, mut world: World) -> Package {
    let mut package = Package::default();
    world.begin_patch();
    world.details(src, CONTENTS, |src, world| {
        src.variant(&[8, 2, 2, 2, 1, 1], |src, index| {
            match index {
                0 => picture(src, world, &mut package)?,
                1 => large_text(src, world)?,
                2 => large_payload(src, world)?,
                3 => attachment(src, &mut package),
                4 => _ = package.required_capabilities.insert(identifier(src)),
                _ => package.mode = Mode::Authoring,
            }
            Some(())
        })
    });
    package.document = world.into_document();
    let mut assets = take(&mut package.document.assets);
    assets.values_mut().for_each(|asset| supply(&mut package, asset));
    package.document.assets = assets;
    package
}

/// Gives bytes to a new image asset or to one that is there, and mostly shows it in a new entity.
fn picture(src: &mut Source, world: &mut World, package: &mut Package) -> Option<()> {
    world.has_room_for_asset().then_some(())?;
    let is_image = |id: &AssetId| matches!(world.document().assets[id].kind, AssetKind::Image(_));
    let id = src.variant(&[3, 1], |src, index| {
        let existing = (index == 1).then(|| world.assets.pick_where(src, is_image).copied());
        existing.flatten().unwrap_or_else(|| free_asset_id(src, world))
    });
    let picture = src.group(Picture::draw);
    let mut asset = Asset::new(id, AssetKind::Image(picture.asset()));
    asset.portability = Portability::Portable;
    asset.resource = Some(package.embed("image/png", picture.png()).digest.clone());
    world.made.assets += 1;
    world.apply(Operation::SetAsset { asset });
    src.variant(&[1, 3], |src, index| {
        let entity = (index == 1).then(|| new_root(src, world, Kind::Image))??;
        Some(world.apply(Operation::SetImage { entity, value: Some(ImagePaint::new(id)) }))
    });
    Some(())
}

fn new_root(src: &mut Source, world: &mut World, kind: Kind) -> Option<EntityId> {
    let (anchor, id) = (world.anchor_for_new_roots(1)?, free_entity_id(src, world));
    world.made.entities += 1;
    world.apply(Operation::Insert { parent: None, anchor, entity: Entity::new(id, kind) });
    Some(id)
}

/// A length of up to `most` that the document has room for, where `room` is what one limit leaves.
fn large(src: &mut Source, world: &World, most: usize, room: usize) -> Option<usize> {
    let longest = [LARGE[0], LARGE[1], most][src.weighted_branch(&[8, 3, 1])];
    let length = ints(0..=longest).generate(src);
    let encoded = world.document().to_cbor().ok()?.len();
    (length + SPARE_BYTES <= room.min(limits::INPUT_BYTES - encoded)).then_some(length)
}

/// One character over and over, so that the length is a single number which shrinking can search.
fn large_text(src: &mut Source, world: &mut World) -> Option<()> {
    let room = limits::STRING_BYTES - world.document().usage().string_bytes;
    let length = large(src, world, limits::SINGLE_STRING_BYTES, room)?;
    let letter = word(src, &["a", "é", "語", "😀", "\n"]);
    let value = Some(Text::new(letter.repeat(length / letter.len())));
    let entity = new_root(src, world, Kind::Text)?;
    world.apply(Operation::SetText { entity, value });
    Some(())
}

/// Goes in a value of a new entity, or in an extension of the document.
fn large_payload(src: &mut Source, world: &mut World) -> Option<()> {
    let room = limits::BINARY_BYTES - world.document().usage().binary_bytes;
    let length = large(src, world, LARGEST_PAYLOAD, room)?;
    let step = u8::generate(src);
    let bytes = Vec::from_iter((0..length).map(|index| step.wrapping_mul(index as u8)));
    src.variant(&[1, 1], |src, index| {
        if index == 0 {
            let entity = new_root(src, world, Kind::Container)?;
            world.apply(Operation::SetValue {
                entity,
                key: "a".into(),
                value: Value::Bytes(bytes),
            });
        } else {
            let namespace = world.namespaces.pick(src)?.clone();
            let payload = Payload::new(PayloadEncoding::Octets, bytes);
            world.document_mut().extensions.insert(namespace, payload);
        }
        Some(())
    })
}

/// A resource that no asset uses, such as a licence or a cache.
fn attachment(src: &mut Source, package: &mut Package) {
    let descriptor = package.embed("application/octet-stream", bytes(src));
    descriptor.role = word(src, Role::ALL);
    if descriptor.role == Role::Derived {
        descriptor.derivation = Some(Derivation::new("a", vec![descriptor.digest.clone()]));
    }
}

/// Makes the package hold the resource that an asset names. Where its digest was made up, an image
/// or an unknown asset gets bytes and their digest. Text is bound to a font's digest, so that is linked.
fn supply(package: &mut Package, asset: &mut Asset) {
    if let Some(digest) = asset.resource.clone().filter(|it| !package.blobs.contains_key(it)) {
        let descriptor = match &mut asset.kind {
            AssetKind::Font(_) => {
                let uri = format!("https://example.com/{}.ttf", digest.replace(':', "/"));
                let link = Descriptor::new(&digest, 1, "font/ttf", Locator::Linked { uri });
                package.mode = Mode::Authoring;
                package.resources.entry(digest).or_insert(link)
            }
            AssetKind::Image(image) => {
                let picture = Picture::standing_for(image);
                *image = picture.asset();
                package.embed("image/png", picture.png())
            }
            _ => package.embed("application/octet-stream", digest.into_bytes()),
        };
        asset.resource = Some(descriptor.digest.clone());
    }
    if matches!(asset.portability, Portability::Linked | Portability::PrivateAuthoring) {
        package.mode = Mode::Authoring;
    }
}
