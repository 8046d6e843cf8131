//! New entities, and relations between entities.

use nuif_document::{Anchor, Entity, EntityId, Kind, Operation, Relation, Shape};
use nuif_property::Source;

use super::anchor::anchor;
use super::field;
use super::namespace::unknown;
use super::scalar::{free_id, identifier, word};
use crate::world::World;

const FIELDS: usize = 5;

/// What a new entity is part of.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    Document,
    Patch,
    /// A subtree that has these entities so far.
    Subtree(&'a [EntityId]),
}

/// Inserts an entity and sets its fields. Gives the anchor as it was written.
pub(super) fn new_entity(
    src: &mut Source,
    world: &mut World,
    home: Home<'_>,
) -> Option<(EntityId, Anchor)> {
    if world.document().entities.len() >= world.size.max {
        return None;
    }
    src.group(|src| {
        let parent = parent(src, world, home);
        // Ids shuffle a document's siblings already, and appending needs no search.
        let weights = if matches!(home, Home::Patch) { &[1, 1, 1, 1] } else { &[60, 2, 1, 1] };
        let anchor = anchor(src, world, weights, parent, None)?;
        let id = free_entity_id(src, world);
        let entity = Entity::new(id, kind(src, world));
        world.apply(Operation::Insert { parent, anchor, entity });
        world.made.entities += 1;
        world.entities.share(src, id);
        world.details(src, FIELDS, |src, world| field::initialize(src, world, id));
        Some((id, anchor))
    })
}

pub(super) fn free_entity_id(src: &mut Source, world: &World) -> EntityId {
    EntityId(free_id(src, world.made.entities, |id| world.has(EntityId(id))))
}

fn parent(src: &mut Source, world: &World, home: Home<'_>) -> Option<EntityId> {
    let members = if let Home::Subtree(members) = home { Some(members) } else { None };
    src.variant(&[u32::from(members.is_none()), 3], |src, index| {
        let is_eligible = |id: &EntityId| members.is_none_or(|members| members.contains(id));
        (index == 1).then(|| world.entities.pick_where(src, is_eligible).copied())?
    })
}

fn kind(src: &mut Source, world: &mut World) -> Kind {
    src.variant(&[4, 2, 3, 3, 3, 4, 2, 2], |src, index| match index {
        0 => Kind::Container,
        1 => Kind::Surface,
        2 => Kind::Text,
        3 => Kind::Image,
        4 => Kind::Component,
        5 => {
            let is_component = |id: &EntityId| world.entity(*id).kind == Kind::Component;
            let component = world.entities.pick_where(src, is_component);
            component.map_or(Kind::Component, |&component| Kind::Instance { component })
        }
        6 => Kind::Shape(word(src, Shape::ALL)),
        _ => match world.namespaces.pick(src) {
            Some(namespace) if world.budget.has_detail() => {
                world.budget.spend_detail();
                Kind::Unknown(unknown(src, namespace))
            }
            _ => Kind::Container,
        },
    })
}

/// Adds a relation. Given a subtree, it touches that, as those of a removed subtree do.
pub(super) fn relation(
    src: &mut Source,
    world: &mut World,
    subtree: Option<&[EntityId]>,
) -> Option<Relation> {
    let is_inside = |id: &EntityId| subtree.is_none_or(|members| members.contains(id));
    let source = *world.entities.pick(src)?;
    let target = *world.entities.pick_where(src, |id| is_inside(&source) || is_inside(id))?;
    let relation = Relation::new(identifier(src), source, target);
    world.relate(relation.clone());
    Some(relation)
}
