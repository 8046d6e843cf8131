//! Cases built by hand.

mod faults;
mod history;
mod layout;
mod merging;

use nuif_document::{Document, Entity, EntityId, Kind, Operation};

const A: EntityId = EntityId(1);
const B: EntityId = EntityId(2);
const C: EntityId = EntityId(3);

/// Containers, each given with its parent.
fn forest(entities: &[(EntityId, Option<EntityId>)]) -> Document {
    let mut document = Document::default();
    for &(id, parent) in entities {
        document.entities.insert(id, Entity::new(id, Kind::Container));
        match parent {
            Some(parent) => entity(&mut document, parent).children.push(id),
            None => document.roots.push(id),
        }
    }
    document
}

fn entity(document: &mut Document, id: EntityId) -> &mut Entity {
    document.entities.get_mut(&id).unwrap()
}

fn remove(entity: EntityId) -> Operation {
    Operation::Remove { entity }
}
