//! A document, built so that everything refers to what came before.

use nuif_document::DocumentId;
use nuif_property::{Source, Step};

use super::entity::{Home, new_entity, relation};
use super::operation::operation;
use super::scalar::{other_version, payload, wide};
use super::{asset, namespace, value};
use crate::settings::{Counts, Kinds};
use crate::world::World;

const NAMESPACES: usize = 3;
const ASSETS: usize = 4;
const TOKENS: usize = 4;
const PAST_OPERATIONS: usize = 6;

pub(crate) fn world(src: &mut Source, entities: Counts) -> World {
    let mut world = World::empty(entities);
    world.details(src, NAMESPACES, namespace::declare);
    world.details(src, ASSETS, asset::new_asset);
    world.details(src, TOKENS, value::new_token);
    src.steps(entities.range(), |src| {
        let added = world.apart(|world| new_entity(src, world, Home::Document));
        added.map_or(Step::Skipped, |_| Step::Taken)
    });
    world.details(src, 4 + entities.max / 4, |src, world| relation(src, world, None).map(drop));
    // A past gives what the order above cannot, such as a cycle of tokens or a component inside
    // its own instance. It is also where shrinking can put any operation that only prepares.
    world.details(src, PAST_OPERATIONS, |src, world| {
        world.apart(|world| operation(src, world, Kinds::ALL)).map(drop)
    });
    world.details(src, 2, change_header);
    world
}

fn change_header(src: &mut Source, world: &mut World) -> Option<()> {
    src.variant(&[4, 3, 1], |src, index| {
        match index {
            0 => {
                let namespace = world.namespaces.pick(src)?.clone();
                world.document_mut().extensions.insert(namespace, payload(src));
            }
            1 => world.document_mut().id = DocumentId(wide(src)),
            _ => world.document_mut().schema_version = other_version(src, false),
        }
        Some(())
    })
}
