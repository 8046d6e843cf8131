//! Tests of the public API that need no outside data.

mod codec;
mod fixture;
mod outline;
mod package;
mod patch;
mod validate;

use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};

const A: EntityId = EntityId(1);
const B: EntityId = EntityId(2);
const C: EntityId = EntityId(3);

/// A valid document with every kind of record in it.
const SAMPLE: &str = include_str!("sample.nuif.json5");

fn sample() -> Document {
    Document::read(SAMPLE.as_bytes()).unwrap()
}

fn insert(id: EntityId, parent: Option<EntityId>) -> Operation {
    Operation::Insert { parent, anchor: Anchor::Start, entity: Entity::new(id, Kind::Container) }
}

fn built(operations: impl IntoIterator<Item = Operation>) -> Document {
    let mut document = Document::default();
    document.apply(&Patch::new(operations)).unwrap();
    document
}

/// Entities 1 to `length`, each inside the one before.
fn chain(length: u128) -> Document {
    let mut document = built([insert(A, None)]);
    for id in 2..=length {
        entity(&mut document, EntityId(id - 1)).children.push(EntityId(id));
        document.entities.insert(EntityId(id), Entity::new(EntityId(id), Kind::Container));
    }
    document
}

fn entity(document: &mut Document, id: EntityId) -> &mut Entity {
    document.entities.get_mut(&id).unwrap()
}
