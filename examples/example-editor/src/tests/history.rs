//! Undo and redo, and the defects that inverse patches bring.

use nuif_document::{Anchor, Document, Entity, Kind, Operation, Patch, Relation};

use super::{A, B, C, forest, remove};
use crate::{Editor, Error, Undo};

/// What inverse patches make of undoing the edit. Asserts that snapshots undo and redo it exactly.
fn undone_by_inverse(document: &Document, operations: &[Operation]) -> Result<Document, Error> {
    let patch = Patch::new(operations.to_vec());
    let mut edited = document.clone();
    edited.apply(&patch).unwrap();

    let mut editor = Editor::open(document, Undo::Snapshots);
    editor.apply(&patch).unwrap();
    editor.undo().unwrap();
    assert_eq!(editor.export(), *document);
    editor.redo().unwrap();
    assert_eq!(editor.export(), edited);

    let mut editor = Editor::open(document, Undo::InversePatches);
    editor.apply(&patch).unwrap();
    editor.undo().map(|()| editor.export())
}

fn insert_at_start(entity: Entity) -> Operation {
    Operation::Insert { parent: None, anchor: Anchor::Start, entity }
}

#[test]
fn inverse_patches_undo_inserts_at_one_anchor() {
    let document = forest(&[(A, None)]);
    let inserts = [B, C].map(|id| insert_at_start(Entity::new(id, Kind::Text)));
    assert_eq!(undone_by_inverse(&document, &inserts), Ok(document));
}

#[test]
fn inverse_patches_swap_siblings() {
    let document = forest(&[(A, None), (B, None)]);
    assert_eq!(undone_by_inverse(&document, &[remove(A), remove(B)]).unwrap().roots, [B, A]);
}

#[test]
fn inverse_patches_swap_relations() {
    let mut document = forest(&[(A, None), (B, None)]);
    let [first, second] = [A, B].map(|id| Relation::new("a", id, id));
    document.relations = vec![first.clone(), second.clone()];
    assert_eq!(undone_by_inverse(&document, &[remove(A)]).unwrap().relations, [second, first]);
}

#[test]
fn inverse_patches_lose_an_anchor() {
    let stay = Operation::Move { entity: A, new_parent: None, anchor: Anchor::Start };
    let undone = undone_by_inverse(&forest(&[(A, None)]), &[stay, remove(A)]);
    assert_eq!(undone, Err(Error::NoPlace(Anchor::After(A))));
}

#[test]
fn a_new_edit_ends_the_redo_history() {
    let mut editor = Editor::open(&forest(&[(A, None), (B, None)]), Undo::InversePatches);
    assert_eq!(editor.undo(), Err(Error::EndOfHistory));
    editor.apply(&Patch::new([remove(A)])).unwrap();
    editor.undo().unwrap();
    editor.redo().unwrap();
    assert_eq!(editor.export().roots, [B]);

    editor.undo().unwrap();
    editor.apply(&Patch::new([remove(B)])).unwrap();
    assert_eq!(editor.redo(), Err(Error::EndOfHistory));
}

#[test]
fn a_refused_patch_changes_nothing() {
    let document = forest(&[(A, None)]);
    let mut editor = Editor::open(&document, Undo::Snapshots);
    assert_eq!(editor.apply(&Patch::new([remove(A), remove(B)])), Err(Error::NoLayer(B)));

    let orphan = insert_at_start(Entity::new(B, Kind::Instance { component: C }));
    assert!(matches!(editor.apply(&Patch::new([orphan])), Err(Error::Invalid(_))));

    let mut thief = Entity::new(B, Kind::Container);
    thief.children.push(A);
    assert_eq!(editor.apply(&Patch::new([insert_at_start(thief)])), Err(Error::Placed(A)));

    let mut stale = Patch::new([remove(A)]);
    stale.base_revision = Document::default().canonical_hash().ok();
    assert_eq!(editor.apply(&stale), Err(Error::Stale));
    assert_eq!(editor.export(), document);
}
