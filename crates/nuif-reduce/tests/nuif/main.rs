//! What the NUIF reducer promises.

mod fixtures;
mod guarantees;
mod isolating;
mod minima;
mod settings;
mod vectors;

use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};
use nuif_generate::{Edit, edits};
use nuif_property::prelude::*;
use nuif_reduce::nuif::Case;

fn cases() -> impl Generator<Value = Case> {
    edits().entities(..=10).operations(..=8).map(|edit: Edit| Case::new(edit.document, edit.patch))
}

fn is_sound(case: &Case) -> bool {
    case.document.is_valid() && case.document.clone().apply(&case.patch).is_ok()
}

fn has_trigger(case: &Case) -> bool {
    case.document.entities.values().any(|entity| entity.name.as_deref() == Some("trigger"))
}

fn insert(id: u128, parent: Option<u128>, kind: Kind) -> Operation {
    let entity = Entity::new(EntityId(id), kind);
    Operation::Insert { parent: parent.map(EntityId), anchor: Anchor::Start, entity }
}

fn rename(id: u128, name: &str) -> Operation {
    Operation::Rename { entity: EntityId(id), name: Some(name.to_owned()) }
}

fn built(operations: impl IntoIterator<Item = Operation>) -> Document {
    let mut document = Document::default();
    document.apply(&Patch::new(operations)).unwrap();
    document
}

/// A binary tree of containers, in which the parent of `n` is `n / 2`.
fn tree(entities: u128) -> Document {
    built((1..=entities).map(|id| insert(id, (id > 1).then_some(id / 2), Kind::Container)))
}

/// The lines of a document's outline below its heading, less their common indent.
fn outline(document: &Document) -> Vec<String> {
    document.to_string().lines().skip(1).map(|line| line[2..].to_owned()).collect()
}
