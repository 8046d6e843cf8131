//! Parts of a document that the user has.

use std::sync::Arc;

use nuif_document::Document;
use nuif_property::{Generator, Source, from_fn};

use crate::documents::DocumentFormat;
use crate::draw::Whole;
use crate::world::Budget;

/// Your document: mostly whole, and sometimes a valid part of it. It shrinks towards nothing, so a
/// failure keeps only the entities and fields that it needs.
///
/// ```
/// use nuif_generate::nuif_document::{Anchor, Entity, EntityId, Kind, Operation};
/// use nuif_generate::{Document, Edit, Patch, edits, parts_of};
/// use nuif_property::Runner;
///
/// let insert = |id| {
///     let entity = Entity::new(EntityId(id), Kind::Text);
///     Operation::Insert { parent: None, anchor: Anchor::Start, entity }
/// };
/// let mut mine = Document::default();
/// mine.apply(&Patch::new((1..=50).map(insert))).unwrap();
///
/// let loses_one = |edit: &Edit| {
///     let mut after = edit.document.clone();
///     after.apply(&edit.patch).is_ok() && after.entities.len() < edit.document.entities.len()
/// };
/// let smallest = Runner::new().seed(1).find(edits().on(parts_of(&mine)), loses_one).unwrap();
/// assert_eq!(smallest.document.entities.len(), 1);
/// ```
///
/// An entity whose parent is left out takes that parent's place. An instance without its component
/// becomes a container, and a grid that can no longer hold its children loses its layout. An invalid
/// document is a usage error.
#[track_caller]
pub fn parts_of(document: &Document) -> Parts {
    Budget::of("parts_of", document);
    Parts(Arc::new(Whole::new(document.clone())))
}

/// See [`parts_of`]. Clones share the document.
#[derive(Clone, Debug)]
#[must_use]
pub struct Parts(Arc<Whole>);

impl Generator for Parts {
    type Value = Document;

    fn generate(&self, src: &mut Source) -> Document {
        from_fn(|src| self.0.part(src)).stored_as(DocumentFormat).generate(src)
    }
}
