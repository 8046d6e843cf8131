//! Assets, and the changes to them that keep text and images bound.

use nuif_document::{
    Asset, AssetId, AssetKind, CoverageRange, FontAsset, ImageAsset, Operation, Portability,
};
use nuif_property::prelude::*;

use super::namespace::unknown;
use super::scalar::{
    changes, free_id, identifier, label, maybe, other_version, real, sha256, word,
};
use crate::world::{Resource, World};

const DIGEST_PREFIX: &str = "sha256:";

/// What a font asset asks of the text that is bound to it.
#[derive(PartialEq)]
pub(super) enum FontBinding<'a> {
    AnyHash,
    Hash(&'a str),
}

/// `None` if no text can be bound to the asset.
pub(super) fn font_binding(asset: &Asset) -> Option<FontBinding<'_>> {
    match (&asset.kind, asset.portability) {
        (AssetKind::Font(_), Portability::Unavailable | Portability::Substituted) => {
            Some(FontBinding::AnyHash)
        }
        (AssetKind::Font(_), _) => {
            asset.resource.as_ref()?.strip_prefix(DIGEST_PREFIX).map(FontBinding::Hash)
        }
        _ => None,
    }
}

pub(super) fn set_asset(src: &mut Source, world: &mut World) -> Option<Operation> {
    src.variant(&[1, 1], |src, index| match index {
        0 => new_asset(src, world),
        _ => {
            let id = *world.assets.pick(src)?;
            let asset = asset(src, id);
            keeps_bindings(world, &asset).then(|| world.apply(Operation::SetAsset { asset }))
        }
    })
}

pub(super) fn new_asset(src: &mut Source, world: &mut World) -> Option<Operation> {
    world.has_room_for_asset().then(|| {
        src.group(|src| {
            let id = free_asset_id(src, world);
            world.made.assets += 1;
            world.assets.share(src, id);
            world.apply(Operation::SetAsset { asset: asset(src, id) })
        })
    })
}

/// Removes an asset that nothing uses, or one that is not there.
pub(super) fn remove_asset(src: &mut Source, world: &mut World) -> Option<Operation> {
    let is_unused = |id: &AssetId| !world.is_used(&Resource::Asset(*id));
    let asset = src.variant(&[5, 1], |src, index| match index {
        0 => world.assets.pick_where(src, is_unused).copied(),
        _ => Some(free_asset_id(src, world)),
    })?;
    Some(world.apply(Operation::RemoveAsset { asset }))
}

pub(super) fn bind_resource(src: &mut Source, world: &mut World) -> Option<Operation> {
    let mut asset = world.document().assets[world.assets.pick(src)?].clone();
    asset.resource = resource(src, asset.portability);
    keeps_bindings(world, &asset).then(|| {
        world.apply(Operation::BindAssetResource { asset: asset.id, digest: asset.resource })
    })
}

/// Whether all that uses the asset of this id can use `new` instead.
fn keeps_bindings(world: &World, new: &Asset) -> bool {
    let old = &world.document().assets[&new.id];
    !world.is_used(&Resource::Asset(new.id))
        || match (&old.kind, font_binding(new)) {
            (AssetKind::Font(_), Some(FontBinding::AnyHash)) => true,
            (AssetKind::Font(_), binding) => binding == font_binding(old),
            _ => matches!(new.kind, AssetKind::Image(_)),
        }
}

pub(super) fn free_asset_id(src: &mut Source, world: &World) -> AssetId {
    let is_taken = |id| world.document().assets.contains_key(&AssetId(id));
    AssetId(free_id(src, world.made.assets, is_taken))
}

fn asset(src: &mut Source, id: AssetId) -> Asset {
    let mut asset = Asset::new(id, kind(src));
    changes(src, 3, &[2, 5, 1], |src, index| match index {
        0 => asset.name = Some(label(src)),
        1 => {
            use Portability::{Linked, Portable, PrivateAuthoring, Substituted};
            asset.portability = word(src, &[Linked, PrivateAuthoring, Portable, Substituted]);
            asset.resource = resource(src, asset.portability);
        }
        _ => asset.schema_version = other_version(src, matches!(asset.kind, AssetKind::Unknown(_))),
    });
    asset
}

fn resource(src: &mut Source, portability: Portability) -> Option<String> {
    let digest = |src: &mut Source| format!("{DIGEST_PREFIX}{}", sha256(src));
    match portability {
        Portability::Unavailable => None,
        Portability::Portable | Portability::Substituted => Some(digest(src)),
        _ => maybe(src, digest),
    }
}

fn kind(src: &mut Source) -> AssetKind {
    src.variant(&[5, 3, 1], |src, index| match index {
        0 => {
            let side = ints(1..=u32::MAX);
            AssetKind::Image(ImageAsset::new(
                side.generate(src),
                side.generate(src),
                identifier(src),
            ))
        }
        1 => AssetKind::Font(font(src)),
        _ => {
            let namespace = identifier(src);
            AssetKind::Unknown(unknown(src, &namespace))
        }
    })
}

fn font(src: &mut Source) -> FontAsset {
    let mut font = FontAsset::new(identifier(src));
    changes(src, 4, &[1; 6], |src, index| match index {
        0 => font.face_index = u32::generate(src),
        1 => font.names.push(label(src)),
        2 => _ = font.axes.insert(label(src), real(src)),
        3 => _ = font.features.insert(label(src), u32::generate(src)),
        4 => _ = font.policy_evidence.insert(label(src), label(src)),
        _ => {
            let start = ints(0..=u32::from(char::MAX)).generate(src);
            let end = ints(start..=u32::from(char::MAX)).generate(src);
            font.coverage.push(CoverageRange::new(start, end));
        }
    });
    font
}
