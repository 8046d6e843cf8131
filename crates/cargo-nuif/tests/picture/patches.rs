//! Panels and marks.

use nuif_document::{Anchor, Document, EntityId, Operation, Patch};
use nuif_generate::{Edit, edits, viewports};
use nuif_property::Runner;

use crate::build::{container, document};
use crate::drawing::Drawing;

fn base() -> Document {
    document([container(1).holding([container(2)]), container(3), container(4), container(5)])
}

fn remove(id: u128) -> Operation {
    Operation::Remove { entity: EntityId(id) }
}

fn rename(id: u128, name: Option<&str>) -> Operation {
    Operation::Rename { entity: EntityId(id), name: name.map(str::to_owned) }
}

fn move_into(id: u128, parent: u128) -> Operation {
    let new_parent = Some(EntityId(parent));
    Operation::Move { entity: EntityId(id), new_parent, anchor: Anchor::Start }
}

#[test]
fn what_a_patch_does_is_marked_before_and_after() {
    let insert =
        Operation::Insert { parent: None, anchor: Anchor::Start, entity: container(6).root() };
    let operations = [remove(1), insert, move_into(3, 4), rename(3, Some("a")), rename(5, None)];
    let drawing = Drawing::of(&base(), &[Patch::new(operations)], &[]);
    assert_eq!(drawing.titles(), ["before", "after"]);
    let [before, after] = [0, 1].map(|index| drawing.panels[index].marks());
    assert_eq!(before, ["#1 removed", "#2 removed", "#3 moved, changed", "#5 named"]);
    assert_eq!(after, ["#6 added", "#3 moved, changed", "#5 named"]);
    assert!(drawing.text.contains("2 removed, 1 added, 1 moved, 1 changed, 1 named"));
}

#[test]
fn concurrent_patches_both_start_from_the_base() {
    let patches = [Patch::new([remove(3)]), Patch::new([rename(3, Some("a"))])];
    let drawing = Drawing::of(&base(), &patches, &[]);
    assert_eq!(drawing.titles(), ["base", "ours", "theirs"]);
    let marks = Vec::from_iter(drawing.panels.iter().map(|panel| panel.marks().join("; ")));
    assert_eq!(marks, ["#3 removed, changed", "", "#3 changed"]);
}

#[test]
fn a_refused_patch_changes_nothing_and_is_explained() {
    let drawing = Drawing::of(&base(), &[Patch::new([remove(4), move_into(1, 2), remove(9)])], &[]);
    assert_eq!(drawing.titles(), ["document"]);
    assert_eq!(drawing.panels[0].marks(), ["#1 named", "#2 named", "#4 named"]);
    let text = drawing.text.replace('\n', " ");
    assert!(text.starts_with("document 3 named"), "{text}");
    assert!(text.contains("refused: moving #1 into #2 would put it inside itself"), "{text}");
}

#[test]
fn any_edit_is_drawn_with_all_its_entities() {
    Runner::new().seed(1).cases(100).check_with((edits(), viewports()), |(edit, viewport)| {
        let Edit { mut document, patch, .. } = edit;
        let size = format!("--viewport={}x{}", viewport.width, viewport.height);
        let drawing = Drawing::of(&document, std::slice::from_ref(&patch), &[&size]);
        drawing.panels[0].assert_lists(&document);
        document.apply(&patch).unwrap();
        drawing.panels[1].assert_lists(&document);
    });
}
