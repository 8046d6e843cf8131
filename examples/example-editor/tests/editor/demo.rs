//! The program, run as `cargo run` runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use nuif_document::fixture::Fixture;

fn run(target: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-editor"));
    let output = command.env("CARGO_TARGET_DIR", target).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_finds_a_defect_and_then_replays_its_fixture() {
    let target = tempfile::tempdir().unwrap();
    assert!(run(target.path()).contains("minimal case"));

    let store = target.path().join("example-editor/undo_restores_the_document");
    let mut paths = fs::read_dir(store).unwrap().map(|entry| entry.unwrap().path());
    let directory = paths.find(|path| path.is_dir()).unwrap();
    let fixture = Fixture::from_files(|name| fs::read(directory.join(name)).ok()).unwrap();
    assert_eq!(fixture.predicate, "undo_restores_the_document");

    assert!(run(target.path()).contains("stored case"));
}
