//! A patch that `apply` refuses, for each reason that it has.

use nuif_document::Operation::*;
use nuif_document::{Anchor, ApplyError, Axis, Document, Entity, EntityId, Kind, Layout};
use nuif_document::{Operation, Patch, Payload, Placement, Point, Size, Token, Value, limits};
use nuif_property::Source;

use super::asset::free_asset_id;
use super::breach::breach;
use super::entity::free_entity_id;
use super::patch::{add, add_revision, patch_around};
use super::scalar::word;
use super::value::free_token_id;
use crate::settings::PatchSettings;
use crate::world::{Resource, World};

type Draw = fn(&mut Source, &mut World) -> Option<Operation>;

/// An operation for each error, with its weight. A stale revision needs none, and comes after these.
const REFUSALS: [(u32, Draw); 10] = [
    (3, entity_missing),
    (2, entity_exists),
    (2, parent_missing),
    (2, anchor_missing),
    (2, cycle_rejected),
    (2, referenced_entity),
    (1, not_unknown),
    (1, asset_missing),
    (5, |src, world| breach(src, world).map(|[breaks, _]| world.apply(breaks))),
    (1, over_a_limit),
];
const STALE_REVISION: u32 = 1;

/// `base` is the world's document as it is now.
pub(crate) fn refused_patch(
    src: &mut Source,
    world: &mut World,
    base: &Document,
    settings: PatchSettings,
) -> (Patch, ApplyError) {
    let weights = Vec::from_iter(REFUSALS.iter().map(|it| it.0).chain([STALE_REVISION]));
    let (whole, start) = patch_around(src, world, settings, |src, world, patch| {
        let operation = src.variant(&weights, |src, index| match REFUSALS.get(index) {
            Some((_, draw)) => draw(src, world).map(Some),
            None => Some(None),
        })?;
        match operation {
            Some(operation) => add(patch, operation),
            None => make_stale(patch, base),
        }
        Some(())
    });
    // A result is checked only at the end, and what follows a breach may happen to mend it.
    let refused = |patch: Patch| base.clone().apply(&patch).err().map(|error| (patch, error));
    let (mut patch, error) = refused(whole).or_else(|| refused(start)).expect("it is refused");
    add_revision(src, &mut patch, base);
    (patch, error)
}

/// Names the revision of a document that is not `base`.
fn make_stale(patch: &mut Patch, base: &Document) {
    let mut other = Document::default();
    other.id.0 = u128::from(base.id.0 == 0);
    patch.base_revision = other.canonical_hash().ok();
}

/// An id that no entity has. It is often that of one which the patch has removed.
fn absent(src: &mut Source, world: &World) -> EntityId {
    src.variant(&[1, 1], |src, index| {
        let removed = world.last_removed.filter(|id| index == 1 && !world.has(*id));
        removed.unwrap_or_else(|| free_entity_id(src, world))
    })
}

fn any_parent(src: &mut Source, world: &World) -> Option<EntityId> {
    src.variant(&[1, 2], |src, index| (index == 1).then(|| world.entities.pick(src).copied())?)
}

/// Inserts, restores or moves an entity to this place, which is all that is wrong with it.
fn send_to(
    src: &mut Source,
    world: &World,
    parent: Option<EntityId>,
    anchor: Anchor,
) -> Option<Operation> {
    src.variant(&[3, 4, 1], |src, index| match index {
        0 => Some(insert(free_entity_id(src, world), parent, anchor)),
        1 => Some(Move { entity: *world.entities.pick(src)?, new_parent: parent, anchor }),
        _ => Some(restore(free_entity_id(src, world), parent, anchor)),
    })
}

fn insert(id: EntityId, parent: Option<EntityId>, anchor: Anchor) -> Operation {
    Insert { parent, anchor, entity: Entity::new(id, Kind::Container) }
}

fn restore(root: EntityId, parent: Option<EntityId>, anchor: Anchor) -> Operation {
    let entities = vec![Entity::new(root, Kind::Container)];
    RestoreSubtree { parent, anchor, root, entities, relations: Vec::new() }
}

/// Each operation that names an entity, for one that is not there.
fn entity_missing(src: &mut Source, world: &mut World) -> Option<Operation> {
    let (entity, name) = (absent(src, world), || "a".to_owned());
    let operations = [
        Remove { entity },
        Move { entity, new_parent: None, anchor: Anchor::Start },
        Rename { entity, name: None },
        SetSize { entity, axis: Axis::Horizontal, value: Size::Auto },
        SetPosition { entity, value: Point::default() },
        SetLayout { entity, value: Layout::default() },
        SetGridPlacement { entity, value: Placement::default() },
        SetFill { entity, value: None },
        SetText { entity, value: None },
        SetImage { entity, value: None },
        SetValue { entity, key: name(), value: Value::Null },
        RemoveValue { entity, key: name() },
        SetExtension { entity, namespace: name(), payload: Payload::default() },
        RemoveExtension { entity, namespace: name() },
        SetUnknownPayload { entity, payload: Payload::default() },
    ];
    Some(operations[src.branch(operations.len())].clone())
}

fn entity_exists(src: &mut Source, world: &mut World) -> Option<Operation> {
    let (id, parent) = (*world.entities.pick(src)?, any_parent(src, world));
    let add: fn(_, _, _) -> _ = word(src, &[insert, restore]);
    Some(add(id, parent, Anchor::Start))
}

fn parent_missing(src: &mut Source, world: &mut World) -> Option<Operation> {
    let parent = absent(src, world);
    send_to(src, world, Some(parent), Anchor::Start)
}

/// The anchor is no entity, a child of another parent, or the entity that is moved.
fn anchor_missing(src: &mut Source, world: &mut World) -> Option<Operation> {
    let operation = src.variant(&[2, 2, 1], |src, index| {
        if index == 2 {
            let entity = *world.entities.pick(src)?;
            let (new_parent, anchor) = (world.parent(entity), Anchor::After(entity));
            return Some(Move { entity, new_parent, anchor });
        }
        let parent = any_parent(src, world);
        let previous = match index {
            0 => absent(src, world),
            _ => *world.entities.pick_where(src, |id| world.parent(*id) != parent)?,
        };
        send_to(src, world, parent, Anchor::After(previous))
    })?;
    // By the same-anchor rule, an anchor that the patch has used before may still mean a place.
    world.refuses(&operation).then_some(operation)
}

fn cycle_rejected(src: &mut Source, world: &mut World) -> Option<Operation> {
    let inner = *world.entities.pick(src)?;
    let lineage = Vec::from_iter(world.lineage(Some(inner)));
    let entity = *world.entities.pick_where(src, |id| lineage.contains(id))?;
    Some(Move { entity, new_parent: Some(inner), anchor: Anchor::Start })
}

/// Inserts an entity whose child has a place already, or removes a component that is in use.
fn referenced_entity(src: &mut Source, world: &mut World) -> Option<Operation> {
    src.variant(&[1, 4], |src, index| {
        if index == 0 {
            let mut entity = Entity::new(free_entity_id(src, world), Kind::Container);
            entity.children.push(*world.entities.pick(src)?);
            return Some(Insert { parent: None, anchor: Anchor::Start, entity });
        }
        let is_used = |id: &EntityId| world.is_used(&Resource::Component(*id));
        let lineage =
            Vec::from_iter(world.lineage(world.entities.pick_where(src, is_used).copied()));
        let entity = *world.entities.pick_where(src, |id| lineage.contains(id))?;
        Some(Remove { entity }).filter(|operation| world.refuses(operation))
    })
}

fn not_unknown(src: &mut Source, world: &mut World) -> Option<Operation> {
    let is_known = |id: &EntityId| !matches!(world.entity(*id).kind, Kind::Unknown(_));
    let entity = *world.entities.pick_where(src, is_known)?;
    Some(SetUnknownPayload { entity, payload: Payload::default() })
}

fn asset_missing(src: &mut Source, world: &mut World) -> Option<Operation> {
    Some(BindAssetResource { asset: free_asset_id(src, world), digest: None })
}

/// A result past one of the format's limits is invalid too. Depth is the limit that is met soonest.
fn over_a_limit(src: &mut Source, world: &mut World) -> Option<Operation> {
    let nest = |inner, _| Value::Array(vec![inner]);
    let value = (0..limits::PROPERTY_DEPTH).fold(Value::Null, nest);
    Some(SetToken { token: Token::new(free_token_id(src, world), "", value) })
}
