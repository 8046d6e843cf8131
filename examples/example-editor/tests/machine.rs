//! The editor's history, checked against a list of documents.

use example_editor::{Editor, Error, Undo};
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

fn follows_its_model(src: &mut Source, undo: Undo) {
    let mut machine = Machine::<State>::new();
    machine.rule("apply", State::apply);
    machine.rule("undo", |state, _| state.travel(Editor::undo, state.position.checked_sub(1)));
    machine.rule("redo", |state, _| state.travel(Editor::redo, Some(state.position + 1)));
    machine.invariant(|state| assert_eq!(&state.editor.export(), state.current())).steps(..=20);

    let document = src.draw_as("document", documents().entities(..=6));
    let editor = Editor::open(&document, undo);
    machine.run(src, &mut State { editor, history: vec![document], position: 0 });
}

#[test]
fn snapshots_follow_the_model() {
    Runner::new().seed(1).cases(100).check(|src| follows_its_model(src, Undo::Snapshots));
}

#[test]
fn inverse_patches_lose_their_way() {
    for seed in 1..=8 {
    let report = Runner::new().seed(seed).cases(2000).run(|src| follows_its_model(src, Undo::InversePatches));
    println!("{report}");
    }
}
