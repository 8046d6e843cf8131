//! Failing values are stored as themselves and outlive their generators.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use nuif_generate::nuif_document::fixture::Fixture;
use nuif_generate::{
    Document, Edit, OperationKind, Viewport, documents, edits, patches, viewports,
};
use nuif_generate::{merges, packages, parts_of, refused_edits, screens};
use nuif_property::prelude::*;
use tempfile::TempDir;

const PROPERTY: &str = "keeps_its_entities";
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1/edit.fixture");
const SAMPLE_EDIT: &str = "\
document
  #1 container
patch
  transaction 0
    remove #1
  transaction 1
    set_extension_declarations {used=[\"a\"]}";

fn runner(store: &TempDir) -> Runner {
    Runner::new().name(PROPERTY).seed(1).store(store.path())
}

/// Runs a property that fails, and gives a store with nothing but its fixture.
fn fixture_of<G: Generator<Value: Debug>>(
    generator: G,
    fails: impl Fn(&G::Value) -> bool,
) -> (TempDir, PathBuf) {
    let store = TempDir::new().unwrap();
    let report = runner(&store).cases(5_000).run_with(generator, |value| assert!(!fails(&value)));
    store_of(report.failures()[0].paths().iter().find(|path| path.is_dir()).unwrap())
}

fn read(directory: &Path) -> Fixture {
    Fixture::from_files(|name| fs::read(directory.join(name)).ok()).unwrap()
}

/// A store that holds a copy of a fixture, and that copy's path.
fn store_of(fixture: impl AsRef<Path>) -> (TempDir, PathBuf) {
    let store = TempDir::new().unwrap();
    let copy = store.path().join(PROPERTY).join("copy.fixture");
    copy_directory(fixture.as_ref(), &copy);
    (store, copy)
}

fn copy_directory(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_directory(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

/// The first value that a run sees, which must come from the store without a complaint.
fn replayed<G: Generator<Value: Debug>>(store: &TempDir, generator: G) -> G::Value {
    let mut first = None;
    let report = runner(store).cases(1).run_with(generator, |value| _ = first.get_or_insert(value));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    first.unwrap()
}

/// A failing value must come back from its fixture as it was reported.
fn assert_kept<G: Generator<Value: Debug + PartialEq>>(generator: G, fails: fn(&G::Value) -> bool) {
    let (store, _) = fixture_of(&generator, fails);
    let minimal = Runner::new().seed(1).cases(5_000).find(&generator, fails).unwrap();
    assert!(replayed(&store, &generator) == minimal, "{minimal:?}");
}

#[test]
fn every_sort_of_value_is_kept_whole() {
    assert_kept(merges(), |merge| {
        merge.theirs.operations().count() > merge.ours.operations().count()
    });
    assert_kept(refused_edits(), |edit| edit.patch.operations().count() > 1);
    assert_kept(refused_edits(), |edit| edit.patch.operations().count() == 0);
    assert_kept(edits().invalid_halfway(), |edit| edit.document.entities.len() > 1);
    assert_kept(packages(), |package| package.blobs.len() > 1);
    assert_kept(screens(), |screen| !screen.tokens.is_empty());
    let mine = Runner::new().seed(1).find(screens(), |screen| screen.entities.len() > 5).unwrap();
    assert_kept(edits().on(parts_of(&mine)), |edit| edit.document.entities.len() > 1);
}

#[test]
fn an_edit_is_stored_with_the_document_that_was_mapped() {
    let renamed = documents().map(|mut document| {
        document.id.0 = 7;
        document
    });
    let (_store, path) = fixture_of(edits().on(renamed), |_| true);
    assert_eq!(read(&path).document.id.0, 7);
}

#[test]
fn a_fixture_of_another_sort_fails_the_test() {
    let (store, _) = fixture_of(merges(), |merge| merge.theirs.operations().count() > 0);
    let report = runner(&store).cases(1).run_with(edits(), |_| {});
    let cause = "it holds a merge, but the test takes a document or an edit";
    assert!(!report.passed() && report.to_string().contains(cause), "{report}");
}

fn removes_and_goes_on(edit: &Edit) -> bool {
    let mut operations = edit.patch.transactions.iter().map(|group| group.operations.first());
    let removes = operations.next().flatten().is_some_and(|op| op.kind() == OperationKind::Remove);
    removes && operations.next().flatten().is_some()
}

#[test]
fn a_failing_edit_is_stored_with_its_history() {
    // The first failure must have entities to lose.
    let has_failed = std::cell::Cell::new(false);
    let (_store, path) = fixture_of(edits(), |edit| {
        let fails =
            removes_and_goes_on(edit) && (has_failed.get() || edit.document.entities.len() > 2);
        has_failed.set(has_failed.get() || fails);
        fails
    });
    let Fixture { predicate, seed, document, patch, reduction, .. } = read(&path);

    assert_eq!((predicate.as_str(), seed), (PROPERTY, Some(1)));
    assert_eq!(reduction.minimized_hash, document.canonical_hash().unwrap().as_str());
    assert!(reduction.original_entities > reduction.minimized_entities);
    assert!(reduction.predicate_evaluations > reduction.steps.len() as u64);
    assert_eq!(reduction.steps[0].before_hash, reduction.original_hash);
    assert!(removes_and_goes_on(&Edit::new(document, patch)));
}

#[test]
fn an_edit_and_its_viewport_outlive_their_generators() {
    let (store, _) = fixture_of((edits(), viewports(), ints(0..9)), |(edit, viewport, number)| {
        removes_and_goes_on(edit) && viewport.width >= 600.0 && *number >= 3
    });

    // This can no longer make the stored edit.
    let renames = edits().entities(5..).only([OperationKind::Rename]);
    let (edit, viewport, number) = replayed(&store, (renames, viewports(), ints(0..9)));
    assert!(removes_and_goes_on(&edit) && edit.document.entities.len() <= 1);
    assert_eq!((viewport, number), (Viewport::new(600.0, 1.0), 3));
}

#[test]
fn a_document_outlives_its_generator() {
    let (store, _) = fixture_of(documents(), |document| !document.relations.is_empty());
    let document = replayed(&store, documents().entities(0..=0));
    assert_eq!(document.to_string(), "document\n  #1 container\n  relation #1 -> #1 \"a\"");
}

#[test]
fn a_patch_is_replayed_for_as_long_as_it_applies() {
    let Fixture { document, .. } = read(Path::new(SAMPLE));
    let removals = patches(&document).only([OperationKind::Remove]);
    let (store, _) = fixture_of(removals, |patch| patch.operations().count() > 0);
    let inserts = patches(&document).only([OperationKind::Insert]);
    assert_eq!(replayed(&store, inserts).to_string(), "patch\n  remove #1");

    let report = runner(&store).cases(1).run_with(patches(&Document::default()), drop);
    assert!(report.to_string().contains("no longer applies to the test's document"), "{report}");
}

#[test]
fn the_committed_sample_reads_and_is_written_byte_for_byte() {
    assert_eq!(format!("{:?}", replayed(&store_of(SAMPLE).0, edits())), SAMPLE_EDIT);
    for (name, content) in read(Path::new(SAMPLE)).to_files().unwrap() {
        let committed = fs::read_to_string(Path::new(SAMPLE).join(name)).unwrap();
        assert_eq!(String::from_utf8(content).unwrap(), committed.replace("\r\n", "\n"), "{name}");
    }
}

#[test]
fn a_fixture_that_could_not_be_read_back_is_not_written() {
    let mut fixture = read(Path::new(SAMPLE));
    fixture.document = Document::default();
    let error = fixture.to_files().unwrap_err().to_string();
    assert!(error.starts_with("operations.json: the patch does not apply"), "{error}");
}

#[test]
fn a_file_over_the_limit_is_refused_by_name() {
    for file in ["fixture.json", "input.nuif.json", "operations.json", "reduction.json"] {
        let (store, copy) = store_of(SAMPLE);
        fs::File::options().append(true).open(copy.join(file)).unwrap().set_len(17 << 20).unwrap();
        let text = runner(&store).cases(1).run_with(edits(), drop).to_string();
        assert!(text.contains(&format!("{file}: over the limit of 16777216")), "{text}");
    }
}

#[test]
fn four_files_from_another_tool_and_system_are_enough() {
    let (store, copy) = store_of(SAMPLE);
    fs::remove_file(copy.join("inputs.case")).unwrap();
    fs::remove_file(copy.join("transactions.json")).unwrap();
    for path in fs::read_dir(&copy).unwrap().map(|entry| entry.unwrap().path()) {
        let lines = Vec::from_iter(fs::read_to_string(&path).unwrap().lines().map(str::to_owned));
        fs::write(path, format!("\u{feff}{}", lines.join("\r\n"))).unwrap();
    }
    let edit = replayed(&store, edits());
    assert_eq!((edit.patch.transactions.len(), edit.patch.operations().count()), (1, 2));
}

#[test]
fn a_damaged_fixture_is_refused_by_name_and_kept() {
    let version = "\"schema_version\": 1,";
    let newer = "\"schema_version\": 9, \"novelty\": 0,";
    let id = "00000000000000000000000000000001";
    let absent = "00000000000000000000000000000009";
    for (file, old, new, cause) in [
        ("fixture.json", version, newer, "fixture.json: schema_version 9 is newer than 1"),
        ("transactions.json", version, newer, "transactions.json: schema_version 9 is newer"),
        ("fixture.json", "\"seed\"", "\"sead\"", "fixture.json: unknown field `sead`"),
        ("fixture.json", "\"input.nuif.json", "\"../input", "../input: the file is missing"),
        ("fixture.json", "count\": 2", "count\": 3", "operations.json: its length is 2, but"),
        ("reduction.json", "[", "", "reduction.json: expected strict JSON"),
        ("operations.json", "\"remove\",", "\"remove\"", "at line 4 column 5"),
        ("operations.json", id, absent, "operations.json: the patch does not apply"),
        ("transactions.json", "count\": 1", "count\": 2", "its counts add up to 3"),
        ("transactions.json", "null", "\"other\"", "base_revision is not the document's"),
        ("input.nuif.json", "container", "surface", "input.nuif.json: its hash is"),
        ("input.nuif.json", id, absent, "input.nuif.json: the document is invalid"),
    ] {
        let (store, copy) = store_of(SAMPLE);
        let damaged = fs::read_to_string(copy.join(file)).unwrap().replacen(old, new, 1);
        fs::write(copy.join(file), &damaged).unwrap();

        let report = runner(&store).cases(1).run_with(edits(), drop);
        let text = report.to_string();
        assert!(!report.passed() && report.failures().is_empty(), "{cause}: {text}");
        assert!(text.contains("copy.fixture") && text.contains(cause), "{cause}: {text}");
        assert_eq!(fs::read_to_string(copy.join(file)).unwrap(), damaged);
    }
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn the_reference_fixture_replays_and_is_written_byte_for_byte() {
    let vectors = std::env::var_os("NUIF_VECTORS").expect("NUIF_VECTORS names a directory");
    let reference = Path::new(&vectors).join("reduced-fixture");
    let edit = replayed(&store_of(&reference).0, edits());
    assert_eq!(edit.patch.to_string(), "patch\n  rename #22 \"trigger\"");

    let written = read(&reference).to_files().unwrap();
    for name in ["input.nuif.json", "operations.json", "fixture.json", "reduction.json"] {
        assert!(written[name] == fs::read(reference.join(name)).unwrap(), "{name} differs");
    }
}

fn has_entities(edit: &Edit, count: usize) -> bool {
    edit.document.entities.len() >= count
}

#[test]
fn a_failing_fixture_is_reduced_on_request_and_the_original_stays() {
    let (store, large) = fixture_of(edits().operations(3..), |edit| has_entities(edit, 6));
    let before = read(&large);
    let run = || {
        let property = |edit: Edit| assert!(!has_entities(&edit, 2));
        runner(&store).reduce_fixtures().run_with(edits(), property)
    };
    let report = run();
    let [failure] = report.failures() else { panic!("{report}") };
    let [small, original] = failure.paths() else { panic!("{report}") };
    assert_eq!((original, read(original)), (&large, before));
    // Two entities are all that the failure needs.
    assert!(failure.inputs().eq(["document\n  #1 container\n  #2 container\npatch"]), "{report}");
    let small = read(small);
    assert_eq!((small.document.entities.len(), small.patch.operations().count()), (2, 0));
    assert_eq!(run().failures()[0].paths().len(), 2);
}

#[test]
fn reducing_a_stored_patch_leaves_the_document_alone() {
    let document = Runner::new().find(documents().entities(3..), |_| true).unwrap();
    let (store, _) = fixture_of(patches(&document).operations(4..), |_| true);
    let property = |patch: nuif_generate::Patch| assert_eq!(patch.operations().count(), 0);
    let report = runner(&store).reduce_fixtures().run_with(patches(&document), property);
    let small = read(&report.failures()[0].paths()[0]);
    assert_eq!((small.patch.operations().count(), &small.document), (1, &document));
}

#[test]
fn a_fixture_without_a_reducer_earns_a_warning() {
    let (store, _) = fixture_of(viewports(), |_| true);
    let report = runner(&store).reduce_fixtures().run_with(viewports(), |_| panic!());
    assert!(report.warnings()[0].ends_with("copy.fixture: its format has no reducer"), "{report}");
}
