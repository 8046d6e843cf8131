//! The operations that reshape the forest.

use nuif_document::{Anchor, EntityId, Operation};
use nuif_property::{Source, Step};

use super::entity::{Home, new_entity, relation};
use crate::world::{Spelling, World};

const RESTORED_ENTITIES: usize = 4;
const RESTORED_RELATIONS: usize = 2;

pub(super) fn insert(src: &mut Source, world: &mut World) -> Option<Operation> {
    let (id, anchor) = new_entity(src, world, Home::Patch)?;
    Some(Operation::Insert { parent: world.parent(id), anchor, entity: world.entity(id).clone() })
}

pub(super) fn remove(src: &mut Source, world: &mut World) -> Option<Operation> {
    let entity = *world.entities.pick(src)?;
    world.can_remove(entity).then(|| world.apply(Operation::Remove { entity }))
}

pub(super) fn relocate(src: &mut Source, world: &mut World) -> Option<Operation> {
    let entity = *world.entities.pick(src)?;
    let new_parent = src.variant(&[1, 4, 4], |src, index| match index {
        0 => None,
        1 => world.entities.pick_where(src, |other| *other != entity).copied(),
        _ => world.parent(entity),
    });
    let anchor = anchor(src, world, &[2, 2, 3, 2], new_parent, Some(entity))?;
    Some(world.apply(Operation::Move { entity, new_parent, anchor }))
}

/// Restores a subtree of new entities. The first is its root.
pub(super) fn restore(src: &mut Source, world: &mut World) -> Option<Operation> {
    let (mut members, mut root_anchor) = (Vec::new(), None);
    src.steps(0..=RESTORED_ENTITIES, |src| {
        let added = match root_anchor {
            None => new_entity(src, world, Home::Patch),
            Some(_) if !world.budget.has_detail() => None,
            Some(_) => world.apart(|world| new_entity(src, world, Home::Subtree(&members))),
        };
        let Some((id, anchor)) = added else { return Step::Skipped };
        world.budget.spend_detail();
        members.push(id);
        root_anchor.get_or_insert(anchor);
        Step::Taken
    });
    let (root, anchor) = (*members.first()?, root_anchor?);
    members.sort();
    let relations =
        world.details(src, RESTORED_RELATIONS, |src, world| relation(src, world, Some(&members)));
    let entities = members.iter().map(|id| world.entity(*id).clone()).collect();
    let parent = world.parent(root);
    Some(Operation::RestoreSubtree { parent, anchor, root, entities, relations })
}

/// A usable anchor for `moved`, or else for a new entity. The weights are those of the last place,
/// the first, one after a sibling, and one after a sibling by way of the same-anchor rule.
///
/// The choices name the place that is meant and not the anchor as it is written, so they mean the
/// same after shrinking has deleted the operations that filled the same-anchor table.
pub(super) fn anchor(
    src: &mut Source,
    world: &World,
    weights: &[u32; 4],
    parent: Option<EntityId>,
    moved: Option<EntityId>,
) -> Option<Anchor> {
    let siblings = world.children(parent);
    let is_other = |id: &EntityId| Some(*id) != moved;
    let is_sibling = |id: &EntityId| is_other(id) && siblings.contains(id);
    let (wanted, spelling) = src.variant(weights, |src, index| {
        let place = match index {
            0 => None,
            1 => Some(Anchor::Start),
            _ => world.entities.pick_where(src, is_sibling).copied().map(Anchor::After),
        };
        (place, if index == 3 { Spelling::Repeated } else { Spelling::Plain })
    });
    let last = || siblings.iter().copied().rfind(is_other).map_or(Anchor::Start, Anchor::After);
    let place = wanted.unwrap_or_else(last);
    let is_allowed = world.can_adopt(parent, moved) && world.fits_at(parent, place, moved);
    is_allowed.then(|| world.anchor_for(parent, place, spelling))?
}
