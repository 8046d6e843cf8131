//! What merges, and what conflicts.

use nuif_document::{Anchor, Axis, Document, Entity, EntityId, Kind, Operation, Patch, Size};

use super::{A, B, C, entity, forest, remove};
use crate::{Editor, Error, Undo};

/// Asserts that the base comes back: at once after a refusal, or else by one undo.
fn merged(base: &Document, ours: Operation, theirs: Operation) -> Result<Document, Error> {
    let mut editor = Editor::open(base, Undo::Snapshots);
    let result = editor.merge(&Patch::new([ours]), &Patch::new([theirs])).map(|()| editor.export());
    assert_eq!(editor.undo().is_ok(), result.is_ok());
    assert_eq!(editor.export(), *base);
    result
}

fn rename(entity: EntityId, name: &str) -> Operation {
    Operation::Rename { entity, name: Some(name.into()) }
}

fn insert_after(sibling: EntityId, id: EntityId) -> Operation {
    let entity = Entity::new(id, Kind::Container);
    Operation::Insert { parent: None, anchor: Anchor::After(sibling), entity }
}

#[test]
fn changes_to_different_fields_of_a_layer_both_stay() {
    let base = forest(&[(A, None)]);
    let mut expected = base.clone();
    entity(&mut expected, A).name = Some("a".into());
    entity(&mut expected, A).authored.width = Size::Fill;
    let resize = Operation::SetSize { entity: A, axis: Axis::Horizontal, value: Size::Fill };
    assert_eq!(merged(&base, rename(A, "a"), resize), Ok(expected));
}

#[test]
fn both_sides_may_add_to_a_stack_and_take_from_it() {
    let (one, two) = (forest(&[(A, None)]), forest(&[(A, None), (B, None)]));
    assert_eq!(merged(&one, insert_after(A, B), insert_after(A, C)).unwrap().roots, [A, C, B]);
    assert_eq!(merged(&two, remove(A), insert_after(A, C)).unwrap().roots, [C, B]);
    assert_eq!(merged(&two, remove(A), remove(B)), Ok(Document::default()));
}

#[test]
fn changes_to_one_thing_must_agree() {
    let base = forest(&[(A, None)]);
    assert!(merged(&base, rename(A, "a"), rename(A, "a")).is_ok());
    assert_eq!(merged(&base, rename(A, "a"), rename(A, "b")), Err(Error::Conflict));
    assert_eq!(merged(&base, rename(A, "a"), remove(A)), Err(Error::Conflict));
}

#[test]
fn crossed_moves_are_refused() {
    let nest = |entity, parent| Operation::Move {
        entity,
        new_parent: Some(parent),
        anchor: Anchor::Start,
    };
    let result = merged(&forest(&[(A, None), (B, None)]), nest(A, B), nest(B, A));
    assert!(matches!(result, Err(Error::Invalid(_))), "{result:?}");
}
