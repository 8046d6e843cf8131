//! The editor's history, checked against a list of documents.

use example_editor::{Editor, Error, Undo};
use nuif_document::{Anchor, Entity, EntityId, Kind, Operation, Patch};
use nuif_generate::{Document, documents, patches};
use nuif_property::prelude::*;

/// The editor and its model: every document that undo and redo can reach.
struct State {
    editor: Editor,
    history: Vec<Document>,
    position: usize,
}

impl State {
    fn current(&self) -> &Document {
        &self.history[self.position]
    }

    fn apply(&mut self, src: &mut Source) {
        let patch = src.draw(patches(self.current()).operations(1..=4));
        let mut next = self.current().clone();
        next.apply(&patch).unwrap();
        assert_eq!(self.editor.apply(&patch), Ok(()));
        self.position += 1;
        self.history.splice(self.position.., [next]);
    }

    /// Takes the editor and the model to `target`. Beyond either end, the editor must refuse.
    fn travel(&mut self, command: fn(&mut Editor) -> Result<(), Error>, target: Option<usize>) {
        let target = target.filter(|target| *target < self.history.len());
        assert_eq!(command(&mut self.editor), target.map(drop).ok_or(Error::EndOfHistory));
        self.position = target.unwrap_or(self.position);
    }
}

fn follows_its_model(src: &mut Source, document: Document, undo: Undo) {
    let mut machine = Machine::<State>::new();
    machine.rule("apply", State::apply);
    machine.rule("undo", |state, _| state.travel(Editor::undo, state.position.checked_sub(1)));
    machine.rule("redo", |state, _| state.travel(Editor::redo, Some(state.position + 1)));
    machine.invariant(|state| assert_eq!(&state.editor.export(), state.current())).steps(..=20);

    let editor = Editor::open(&document, undo);
    machine.run(src, &mut State { editor, history: vec![document], position: 0 });
}

#[test]
fn snapshots_follow_the_model() {
    Runner::new().seed(1).cases(100).check(|src| {
        let document = src.draw_as("document", documents().entities(..=6));
        follows_its_model(src, document, Undo::Snapshots);
    });
}

fn two_siblings() -> Document {
    let insert = |id| {
        let entity = Entity::new(EntityId(id), Kind::Container);
        Operation::Insert { parent: None, anchor: Anchor::Start, entity }
    };
    let mut document = Document::default();
    document.apply(&Patch::new([1, 2].map(insert))).unwrap();
    document
}

/// Only going back can fail, so it takes an `apply` and an `undo`. Without relations one operation is
/// always undone, so the patch takes two. The simplest are removals, which come back in the wrong
/// order.
#[test]
fn inverse_patches_fail_to_undo_two_removals() {
    for seed in 1..=5 {
        let runner = Runner::new().seed(seed).cases(2_000);
        let report = runner.run(|src| follows_its_model(src, two_siblings(), Undo::InversePatches));
        let minimum = ["apply(patch\n  remove #1\n  remove #2)", "undo()"];
        assert!(report.failures().iter().any(|it| it.inputs().eq(minimum)), "{report}");
    }
}
