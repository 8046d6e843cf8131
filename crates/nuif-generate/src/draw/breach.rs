//! Operations that run but leave the document invalid, each with one that mends it.

use nuif_document::Operation::*;
use nuif_document::{Asset, AssetKind, Color, Document, Entity, EntityId, ImageAsset};
use nuif_document::{ImagePaint, Kind, Operation, Patch, Placement, Token, Value};
use nuif_property::Source;

use super::asset::free_asset_id;
use super::entity::free_entity_id;
use super::patch::{add, add_revision, patch_around};
use super::scalar::{identifier, payload};
use super::value::free_token_id;
use crate::settings::PatchSettings;
use crate::world::{Resource, World};

/// The operation that breaks a rule, and the one that mends it.
type Breach = [Operation; 2];

type Draw = fn(&mut Source, &mut World) -> Option<Breach>;

const BREACHES: [Draw; 9] = [
    instance_before_component,
    token_before_its_target,
    value_before_token,
    extension_before_declaration,
    image_before_asset,
    used_token_removed,
    used_asset_removed,
    placed_outside_any_grid,
    fill_out_of_range,
];

/// A patch that applies, although the document is invalid after one of its operations.
pub(crate) fn patch_invalid_halfway(
    src: &mut Source,
    world: &mut World,
    base: &Document,
    settings: PatchSettings,
) -> Patch {
    let (mut patch, _) = patch_around(src, world, settings, |src, world, patch| {
        for operation in breach(src, world)? {
            add(patch, world.apply(operation));
        }
        Some(())
    });
    add_revision(src, &mut patch, base);
    patch
}

/// Applies neither operation.
pub(super) fn breach(src: &mut Source, world: &mut World) -> Option<Breach> {
    world.budget.has_detail().then_some(())?;
    let breach = src.variant(&[1; BREACHES.len()], |src, index| BREACHES[index](src, world))?;
    world.budget.spend_detail();
    Some(breach)
}

fn instance_before_component(src: &mut Source, world: &mut World) -> Option<Breach> {
    let anchor = world.anchor_for_new_roots(2)?;
    let instance = free_entity_id(src, world);
    let component =
        (1..).map(|n| EntityId(instance.0.wrapping_add(n))).find(|id| !world.has(*id))?;
    world.made.entities += 2;
    let insert = |id, kind| Insert { parent: None, anchor, entity: Entity::new(id, kind) };
    Some([insert(instance, Kind::Instance { component }), insert(component, Kind::Component)])
}

fn token_before_its_target(src: &mut Source, world: &mut World) -> Option<Breach> {
    let alias = world.document().tokens[world.tokens.pick(src)?].clone();
    let target = new_token(src, world)?;
    let alias = Token::new(alias.id, alias.name, Value::Token(target.id));
    Some([SetToken { token: alias }, SetToken { token: target }])
}

fn value_before_token(src: &mut Source, world: &mut World) -> Option<Breach> {
    let (entity, key) = (*world.entities.pick(src)?, identifier(src));
    let token = new_token(src, world)?;
    Some([SetValue { entity, key, value: Value::Token(token.id) }, SetToken { token }])
}

fn new_token(src: &mut Source, world: &mut World) -> Option<Token> {
    world.has_room_for_token().then_some(())?;
    let id = free_token_id(src, world);
    world.made.tokens += 1;
    Some(Token::new(id, "", Value::Null))
}

fn extension_before_declaration(src: &mut Source, world: &mut World) -> Option<Breach> {
    let (entity, namespace) = (*world.entities.pick(src)?, identifier(src));
    let mut value = world.document().extension_declarations.clone();
    value.used.insert(namespace.clone()).then_some(())?;
    let extension = SetExtension { entity, namespace, payload: payload(src) };
    Some([extension, SetExtensionDeclarations { value }])
}

fn image_before_asset(src: &mut Source, world: &mut World) -> Option<Breach> {
    let entity = *world.entities.pick_where(src, |id| world.entity(*id).kind == Kind::Image)?;
    world.has_room_for_asset().then_some(())?;
    let id = free_asset_id(src, world);
    world.made.assets += 1;
    let asset = Asset::new(id, AssetKind::Image(ImageAsset::new(1, 1, "a")));
    Some([SetImage { entity, value: Some(ImagePaint::new(id)) }, SetAsset { asset }])
}

fn used_token_removed(src: &mut Source, world: &mut World) -> Option<Breach> {
    let token = *world.tokens.pick_where(src, |id| world.is_used(&Resource::Token(*id)))?;
    Some([RemoveToken { token }, SetToken { token: world.document().tokens[&token].clone() }])
}

fn used_asset_removed(src: &mut Source, world: &mut World) -> Option<Breach> {
    let asset = *world.assets.pick_where(src, |id| world.is_used(&Resource::Asset(*id)))?;
    Some([RemoveAsset { asset }, SetAsset { asset: world.document().assets[&asset].clone() }])
}

/// A cell past the last column of the parent's grid, or any cell if the parent is no grid.
fn placed_outside_any_grid(src: &mut Source, world: &mut World) -> Option<Breach> {
    let entity = *world.entities.pick(src)?;
    let columns = world.grid(world.parent(entity)).map_or(0, |grid| grid.columns.len());
    let placements =
        [Placement::at(columns as u32, 0), world.entity(entity).authored.grid_placement];
    Some(placements.map(|value| SetGridPlacement { entity, value }))
}

fn fill_out_of_range(src: &mut Source, world: &mut World) -> Option<Breach> {
    let entity = *world.entities.pick(src)?;
    let fills = [Some(Color::new(255.0, 0.0, 0.0, 1.0)), world.entity(entity).authored.fill];
    Some(fills.map(|value| SetFill { entity, value }))
}
