//! What can be drawn, and what is refused.

use std::fs;
use std::path::{Path, PathBuf};

use nuif_document::{EntityId, Operation, Package, Patch};
use nuif_generate::{documents, viewports};
use nuif_property::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::build::{container, document};
use crate::drawing::{Drawing, file, show};

#[track_caller]
fn assert_refused(paths: &[&Path], options: &[&str], reason: &str) {
    let output = show(paths, options);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
}

fn fixture_of(store: &TempDir, property: fn(&mut Source)) -> PathBuf {
    let report = Runner::new().seed(1).name("subject").store(store.path()).run(property);
    report.failures()[0].paths().last().unwrap().clone()
}

#[test]
fn every_encoding_gives_the_same_picture() {
    let directory = tempdir().unwrap();
    let mut package = Package::default();
    package.document = document([container(1).fixed(30.0, 20.0).named("Card")]);
    let expected = Drawing::of(&package.document, &[], &[]).svg;
    let with_bom = format!("\u{feff}{}", package.document.to_text().unwrap().replace('\n', "\r\n"));
    for bytes in [with_bom.into(), package.document.to_cbor().unwrap(), package.to_bytes().unwrap()]
    {
        assert_eq!(Drawing::of_paths(&[file(&directory, "input", bytes)], &[]).svg, expected);
    }
}

#[test]
fn a_fixture_is_drawn_with_its_patches() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../nuif-document/tests/extras");
    let drawing = |name| Drawing::of_paths(&[samples.join(name)], &[]);
    assert_eq!(drawing("merge.fixture").titles(), ["base", "ours", "theirs"]);
    assert_eq!(drawing("package.fixture").titles(), ["document"]);
    assert!(drawing("refused.fixture").text.contains("The patch is refused: "));

    let files =
        ["input.nuif.json", "operations.json"].map(|it| samples.join("merge.fixture").join(it));
    assert_eq!(Drawing::of_paths(&files, &[]).titles(), ["before", "after"]);
}

#[test]
fn a_fixtures_viewport_holds_unless_another_is_given() {
    let store = tempdir().unwrap();
    let fixture = fixture_of(&store, |src| {
        let (first, viewport) = (src.draw(documents()), src.draw(viewports()));
        src.draw(documents());
        assert!(first.entities.is_empty() || viewport.width < 768.0);
    });
    let drawing = Drawing::of_paths(&[&fixture], &[]);
    assert_eq!(Vec::from_iter(drawing.panels.iter().map(|it| it.entities.len())), [1, 0]);
    assert!(drawing.text.ends_with("at 768×1"), "{}", drawing.text);

    let viewport = r#"{"schema_version": 1, "width": 1e308, "height": -1, "theme": "dark"}"#;
    fs::write(fixture.join("2/viewport.json"), viewport).unwrap();
    Drawing::of_paths(&[&fixture], &[]);
    let text = Drawing::of_paths(&[&fixture], &["--viewport=30x40"]).text;
    assert!(text.ends_with(r#"at 30×40 in the theme "dark""#), "{text}");

    fs::write(fixture.join("2/viewport.json"), r#"{"schema_version": 2}"#).unwrap();
    assert_refused(&[&fixture], &[], "2/viewport.json: schema_version 2 is newer");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_reason() {
    let directory = tempdir().unwrap();
    let empty = file(&directory, "empty.json", document([]).to_text().unwrap());
    let patch = Patch::new([Operation::Remove { entity: EntityId(1) }]);
    let patch = file(&directory, "patch.json", patch.to_json().unwrap());
    let broken = file(&directory, "broken.json", "{");
    let case = fixture_of(&directory, |src| assert!(src.draw(any::<bool>())));

    assert_refused(&[&patch], &[], "patch.json: a patch is drawn on its document");
    assert_refused(&[&case], &[], "a stored case holds no document");
    assert_refused(&[directory.path()], &[], "it holds no NUIF fixture");
    assert_refused(&[&broken], &[], "broken.json: ");
    assert_refused(&[&empty, &broken], &[], "broken.json: ");
    assert_refused(&[&empty, &patch, &patch, &patch], &[], "at most two patches");
    for size in ["360", "0x10", "NaNx10", "10xinf", "1x2x3"] {
        assert_refused(&[&empty], &["--viewport", size], "expected WIDTHxHEIGHT");
    }
}
