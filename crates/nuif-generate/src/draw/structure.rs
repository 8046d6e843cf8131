//! The operations that reshape the forest.

use nuif_document::Operation;
use nuif_property::{Source, Step};

use super::anchor::anchor;
use super::entity::{Home, new_entity, relation};
use crate::world::World;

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
        _ if world.picks_own_parent => {
            world.entities.pick_where(src, |other| Some(*other) == world.parent(entity)).copied()
        }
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
