//! Drives the built binary's `show` subcommand.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Package, Patch};
use nuif_generate::{edits, viewports};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Serde};
use nuif_property::prelude::*;
use tempfile::{TempDir, tempdir};

fn show(path: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-nuif"));
    command.args(["nuif", "show"]).arg(path);
    command
}

#[track_caller]
fn shown(path: &Path) -> String {
    let output = show(path).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The error, after the name of the file.
#[track_caller]
fn refusal(path: &Path) -> String {
    let output = show(path).output().unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    let error = String::from_utf8(output.stderr).unwrap();
    error.strip_prefix(&format!("error: {}: ", path.display())).expect(&error).to_owned()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// The fixture of a failure, or its case if it has none.
    fn failure<G: Generator<Value: Debug>>(&self, of: G, passes: fn(&G::Value) -> bool) -> PathBuf {
        let runner = Runner::new().seed(1).name("subject").store(self.0.path());
        let report = runner.run(|src| {
            let value = src.draw_as("value", &of);
            src.note("a note");
            assert!(passes(&value), "it broke");
        });
        report.failures()[0].paths().last().unwrap().clone()
    }

    fn edit(&self) -> PathBuf {
        let removes = edits().only([nuif_document::OperationKind::Remove]);
        self.failure(removes, |edit| edit.patch.operations().count() == 0)
    }
}

fn insertion(name: &str) -> Patch {
    let mut entity = Entity::new(EntityId(1), Kind::Surface);
    entity.name = Some(name.to_owned());
    Patch::new([Operation::Insert { parent: None, anchor: Anchor::Start, entity }])
}

fn card(name: &str) -> Document {
    let mut document = Document::default();
    document.apply(&insertion(name)).unwrap();
    document
}

#[test]
fn a_case_reads_like_its_report_under_any_name() {
    let scratch = Scratch::new();
    let case = scratch.failure(any::<Vec<u8>>(), |list| list.is_sorted());
    let text = fs::read_to_string(&case).unwrap();
    let token = text.split_once("choices: ").unwrap().1;
    let expected = format!(
        "property `subject`\n\nstored case:\n    value = [1, 0]\n    a note\n\n\
         failed with:\n    it broke\n\nreplay: NUIF_REPLAY={token}"
    );
    assert_eq!(shown(&case), expected);
    let pasted = format!("\u{feff}# from CI\r\n{}", text.replace('\n', "\r\n"));
    assert_eq!(shown(&scratch.file("pasted.txt", pasted)), expected);
    let unshrunk = scratch.file("early.case", text + "stage: unshrunk");
    assert_has(&shown(&unshrunk), "failing case, not fully shrunk:\n");
}

#[test]
fn a_document_reads_the_same_in_every_encoding() {
    let (scratch, document) = (Scratch::new(), card("transactions"));
    let hash = document.canonical_hash().unwrap();
    let expected = format!("document\n  #1 surface \"transactions\"\n\nhash: {hash}\n");
    assert_eq!(shown(&scratch.file("text", document.to_text().unwrap())), expected);
    assert_eq!(shown(&scratch.file("cbor", document.to_cbor().unwrap())), expected);

    let mut package = Package::new(document);
    let digest = package.embed("text/plain", b"licence".to_vec()).digest.clone();
    let contents = format!("mode portable\n    {digest} \"text/plain\" size=7 source embedded\n");
    let file = scratch.file("package", package.to_bytes().unwrap());
    assert_eq!(shown(&file), format!("{expected}\npackage:\n    {contents}"));
}

#[test]
fn an_invalid_document_is_shown_with_its_diagnostics() {
    let mut document = card("Card");
    document.roots.push(EntityId(2));
    let text = shown(&Scratch::new().file("invalid", serde_json::to_vec(&document).unwrap()));
    assert_has(&text, "#2 (missing)");
    assert!(text.ends_with(&format!("{}\n", document.validate().last().unwrap())), "{text}");
}

#[test]
fn a_patch_has_a_line_for_each_operation() {
    let patch = insertion("roots");
    let text = shown(&Scratch::new().file("patch", patch.to_json().unwrap()));
    assert_eq!(text, format!("{patch}\n"));
}

#[test]
fn an_edit_is_shown_once_from_our_fixture_or_the_four_files() {
    let scratch = Scratch::new();
    let fixture = scratch.edit();
    let ours = shown(&fixture);
    assert_has(&ours, "stored case:\n    value = (stored below)\n    a note\n");

    for ours_alone in ["inputs.case", "transactions.json"] {
        fs::remove_file(fixture.join(ours_alone)).unwrap();
    }
    let renamed = scratch.0.path().join("from-elsewhere");
    fs::rename(fixture, &renamed).unwrap();
    let theirs = shown(&renamed);
    assert!(theirs.starts_with("document\n  #1 container\n\nhash: ") && ours.ends_with(&theirs));
    assert_has(&theirs, "\n\npatch\n  remove #1\n\ntest: subject\nseed: 1\nreduced: entities ");
}

#[test]
fn a_serde_value_is_shown_without_its_type() {
    let value = (BTreeMap::from([((1, true), f64::NAN)]), u128::MAX, i128::MIN, None::<u8>, 'é');
    let scratch = Scratch::new();
    let text = shown(&scratch.failure(just(value).stored_as(Serde), |_| false));
    let (max, min) = (u128::MAX, i128::MIN);
    let items = format!("{{[1, true]: NaN}},\n{max},\n{min},\nnull,\n\"é\",");
    let items = items.replace('\n', "\n      ");
    assert_has(&text, &format!("value.cbor:\n    [\n      {items}\n    ]\n"));
}

struct Raw;

impl Format<Vec<u8>> for Raw {
    fn save(&self, bytes: &Vec<u8>, _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new().with("raw", bytes.as_slice()))
    }

    fn load(&self, files: &Files) -> Result<Vec<u8>, FormatError> {
        Ok(files.read("raw")?.to_vec())
    }
}

#[test]
fn other_formats_are_shown_file_by_file() {
    let scratch = Scratch::new();
    let values = (viewports(), just(vec![0xff, 0]).stored_as(Raw));
    let text = shown(&scratch.failure(values, |_| false));
    assert_has(&text, "==== value 1 of 2 ====\n\nviewport.json:\n    {\n");
    assert_has(&text, "==== value 2 of 2 ====\n\nraw, of length 2:\n    ff 00\n");
}

#[test]
fn a_damaged_file_gives_its_place_and_cause() {
    let scratch = Scratch::new();
    let (patch, document) = (insertion("Card").to_json().unwrap(), card("Card").to_text().unwrap());
    for (name, content, parts) in [
        ("empty.case", "", ["line 1", "empty"]),
        ("newer", "nuif-property case 9", ["line 1", "newer"]),
        ("cut.case", "nuif-property case 1\n\nchoices: hAEA", ["line 3", ": "]),
        ("patch", &patch.replace("insert", "insort"), ["line ", "insort"]),
        ("document", &document.replace("surface", "surfice"), ["line ", "surfice"]),
    ] {
        let error = refusal(&scratch.file(name, content));
        parts.iter().for_each(|part| assert_has(&error, part));
    }
    assert_has(&refusal(&scratch.0.path().join("absent")), "os error");
    assert_has(&refusal(scratch.0.path()), "not a fixture");
}

#[test]
fn a_damaged_fixture_names_the_file_within_it() {
    let scratch = Scratch::new();
    let fixture = scratch.edit();
    fs::write(fixture.join("operations.json"), "[\n{").unwrap();
    let error = refusal(&fixture);
    assert!(error.starts_with("operations.json: ") && error.contains("line 2"), "{error}");
    fs::remove_file(fixture.join("fixture.json")).unwrap();
    assert_eq!(refusal(&fixture), "fixture.json: the file is missing\n");

    let scratch = Scratch::new();
    let pair = scratch.failure((just(1).stored_as(Serde), just(2).stored_as(Serde)), |_| false);
    fs::write(pair.join("2/value.cbor"), [1]).unwrap();
    assert_eq!(refusal(&pair), "2/value.cbor: byte 1: the file is cut short\n");
}

#[test]
fn one_bad_path_does_not_hide_the_others() {
    let scratch = Scratch::new();
    let patch = scratch.file("patch", insertion("Card").to_json().unwrap());
    let output = show(&scratch.0.path().join("absent")).arg(&patch).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stdout.starts_with(format!("==> {} <==\npatch\n", patch.display()).as_bytes()));
}

#[test]
fn no_text_can_steer_the_terminal() {
    const CONTROLS: &str = "\x1b[2J\u{9b}\u{202e}\x07";
    let scratch = Scratch::new();
    let fixture = scratch.failure(just(Vec::from(CONTROLS)).stored_as(Raw), |_| false);
    let case = fs::read_to_string(fixture.join("inputs.case")).unwrap();
    for text in [
        shown(&fixture),
        shown(&scratch.file("case", case.replace("subject", CONTROLS))),
        shown(&scratch.file("document", card(CONTROLS).to_cbor().unwrap())),
        refusal(&scratch.file("field.case", format!("{case}{CONTROLS}: 1"))),
        String::from_utf8(show(Path::new(CONTROLS)).output().unwrap().stderr).unwrap(),
    ] {
        assert_has(&text, r"\u{1b}[2J\u{9b}\u{202e}\u{7}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = show(&scratch.file("document", card("Card").to_cbor().unwrap()));
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
