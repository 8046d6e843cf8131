//! What the editor gets right, tested as its author would.

use example_editor::{Editor, Error, Undo};
use nuif_generate::{Document, Edit, OperationKind, documents, edits, patches};
use nuif_property::prelude::*;

#[nuif_property]
fn opening_loses_nothing(#[from(documents())] document: Document) {
    assert_eq!(Editor::open(&document, Undo::Snapshots).export(), document);
}

#[nuif_property(cases = 1_000)]
fn the_editor_agrees_with_the_format(mut edit: Edit) -> Result<(), Error> {
    let mut editor = Editor::open(&edit.document, Undo::Snapshots);
    editor.apply(&edit.patch)?;
    edit.document.apply(&edit.patch)?;
    assert_eq!(editor.export(), edit.document);
    Ok(())
}

#[nuif_property]
fn inverse_patches_undo_all_but_moves_and_removals(
    #[from(edits().without([OperationKind::Move, OperationKind::Remove]))] edit: Edit,
) -> Result<(), Error> {
    let mut editor = Editor::open(&edit.document, Undo::InversePatches);
    editor.apply(&edit.patch)?;
    editor.undo()?;
    assert_eq!(editor.export(), edit.document);
    Ok(())
}

#[nuif_property(cases = 100)]
fn snapshots_undo_a_whole_history(src: &mut Source) -> Result<(), Error> {
    let original = src.draw(documents().entities(0..=8));
    let mut editor = Editor::open(&original, Undo::Snapshots);
    let mut applied = 0;
    src.try_repeat(1..=4, |src| {
        applied += 1;
        editor.apply(&src.draw(patches(&editor.export()).operations(1..=4)))
    })?;
    (0..applied).try_for_each(|_| editor.undo())?;
    assert_eq!(editor.export(), original);
    Ok(())
}
