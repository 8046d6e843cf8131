//! Looks for an edit that the editor cannot undo, and shows the smallest one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use example_editor::{Editor, Undo};
use nuif_generate::{Edit, edits};
use nuif_property::Runner;

fn undo_restores_the_document(edit: Edit) {
    let mut editor = Editor::open(&edit.document, Undo::InversePatches);
    editor.apply(&edit.patch).expect("a generated patch applies");
    if let Err(error) = editor.undo() {
        panic!("undo failed: {error}");
    }
    let restored = editor.export();
    assert!(restored == edit.document, "undo gave another {restored}");
}

fn target_directory() -> PathBuf {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let configured = std::env::var_os("CARGO_TARGET_DIR").filter(|path| !path.is_empty());
    configured.map_or_else(|| workspace.unwrap_or(Path::new(".")).join("target"), PathBuf::from)
}

fn main() -> ExitCode {
    let store = target_directory().join("example-editor");
    println!("Checking that undo by NUIF's inverse patches restores any document after any edit.");
    println!("A case that an earlier run stored in {} runs first.\n", store.display());

    let runner = Runner::new().name("undo_restores_the_document").cases(10_000).store(store);
    let report = runner.run_with(edits(), undo_restores_the_document);
    println!("{report}");
    // The defects are in the format, so finding one is this program's success.
    if report.failures().is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
