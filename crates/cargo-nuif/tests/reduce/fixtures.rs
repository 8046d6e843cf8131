//! `check`, `show` and `reduce` take every fixture and file that we write, and none over its limit.

use std::fs::{self, File};
use std::path::Path;

use nuif_document::fixture::{Expected, Fixture, Reduction, Snapshot};
use nuif_document::{
    Asset, AssetId, AssetKind, EntityId, ImageAsset, Operation, Package, Patch, Portability,
};
use nuif_generate::{Edit, edits, viewports};
use nuif_property::prelude::*;

use crate::nuif::{card, rename};
use crate::scratch::{BINARY, Ran, Scratch};

fn edit() -> Fixture {
    let patch = Patch::new([rename(1, "a"), rename(2, "renamed"), rename(4, "b")]);
    let reduction = Reduction::new(Snapshot::of(&card()).unwrap());
    let mut fixture = Fixture::new("sample", card(), patch, reduction);
    fixture.seed = Some(7);
    fixture
}

fn merge() -> Fixture {
    let mut fixture = edit();
    fixture.theirs = Some(Patch::new([rename(3, "c"), Operation::Remove { entity: EntityId(4) }]));
    fixture
}

fn refused() -> Fixture {
    let mut fixture = edit();
    fixture.patch.transactions[0].operations.push(rename(9, "missing"));
    fixture.expected = Expected::Refused;
    fixture
}

fn photo() -> AssetKind {
    AssetKind::Image(ImageAsset::new(64, 48, "png-rgba8"))
}

fn packaged() -> Fixture {
    let mut package = Package::new(card());
    let mut asset = Asset::new(AssetId(5), photo());
    asset.resource = Some(package.embed("image/png", b"pixels".into()).digest.clone());
    asset.portability = Portability::Portable;
    package.document.assets.insert(asset.id, asset);
    package.embed("text/plain", b"licence".into());
    let reduction = Reduction::new(Snapshot::of(&package.document).unwrap());
    Fixture::of_package("sample", package, reduction)
}

/// With the fixture in the directory `bug`.
fn holding(fixture: &Fixture, script: &str) -> Scratch {
    let scratch = Scratch::new(script);
    fs::create_dir(scratch.path("bug")).unwrap();
    let files = fixture.to_files().unwrap().into_iter();
    files.fold(scratch, |scratch, (name, content)| scratch.with(&format!("bug/{name}"), content))
}

fn read(directory: &Path) -> Fixture {
    Fixture::from_files(|name| fs::read(directory.join(name)).ok()).unwrap()
}

fn shows(part: &str) -> String {
    format!(r#"'{BINARY}' show "$1" | grep -q '{part}'"#)
}

#[test]
fn every_kind_is_checked_and_shown_whole_and_file_by_file() {
    for (fixture, part) in [
        (edit(), "rename #2 \"renamed\""),
        (merge(), "their patch\n  rename #3 \"c\"\n  remove #4"),
        (refused(), "refused, as expected:\n    entity #9 does not exist"),
        (packaged(), "\"text/plain\" size=7 source embedded"),
    ] {
        let scratch = holding(&fixture, "");
        scratch.run("show bug").exits(0).says(part);
        for name in scratch.list("bug") {
            scratch.run(&format!("show bug/{name}")).exits(0);
        }
        let mut result = fixture.document.clone();
        _ = result.apply(&fixture.patch);
        scratch.run("check bug").exits(0).says(result.canonical_hash().unwrap().as_str());
    }
}

#[test]
fn a_fixtures_patches_serve_as_patches() {
    let (fixture, scratch) = (merge(), holding(&merge(), r#"grep -q renamed "$2""#));
    for (name, patch) in [("operations", &fixture.patch), ("theirs", &fixture.theirs.unwrap())] {
        let mut result = card();
        result.apply(patch).unwrap();
        for document in ["bug", "bug/input.nuif.json"] {
            let ran = scratch.run(&format!("check {document} --patch bug/{name}.json"));
            ran.exits(0).says(result.canonical_hash().unwrap().as_str());
        }
        scratch.run(&format!("show bug/{name}.json")).exits(0).says(&patch.to_string());
    }
    let pair = "test.sh bug/input.nuif.json --patch bug/operations.json";
    scratch.reduce(&format!("{pair} -o out")).exits(0);
    let operations: Vec<Operation> = serde_json::from_str(&scratch.text("out.patch.json")).unwrap();
    assert_eq!(operations, [rename(1, "renamed")]);
    scratch.reduce(pair).exits(0).says("bug/operations.json lies in a fixture");
}

#[test]
fn a_damaged_fixture_is_refused_by_file() {
    let scratch = holding(&merge(), "true");
    fs::remove_file(scratch.path("bug/theirs.json")).unwrap();
    for command in ["check bug", "show bug", "reduce test.sh bug"] {
        scratch.run(command).exits(2).says("bug: theirs.json: the file is missing");
    }
    assert_eq!(scratch.run("check bug --json").json()["error"]["file"], "theirs.json");
    scratch.run("check tmp").exits(2).says("nor a fixture");
}

#[test]
fn a_merge_is_reduced_in_place_with_both_patches() {
    let scratch = holding(&merge(), &format!("{} && {}", shows("renamed"), shows("remove")));
    scratch.reduce("test.sh bug/").exits(0).says("bug.orig");
    assert_eq!(read(&scratch.path("bug.orig")), merge());
    assert_eq!(scratch.list(""), ["bug", "bug.orig", "test.sh", "tmp"]);

    // One entity can serve both, and the rename can be folded into the document.
    let Fixture { document, patch, theirs, seed, reduction, .. } = read(&scratch.path("bug"));
    let operations = [patch, theirs.unwrap()].map(|patch| patch.operations().count());
    assert_eq!((document.entities.len(), seed), (1, Some(7)));
    assert_eq!(operations, [0, 1]);
    assert_eq!(reduction.minimized_hash, document.canonical_hash().unwrap().as_str());
}

#[test]
fn a_result_replaces_no_other_directory() {
    let scratch = holding(&edit(), "true");
    scratch.reduce("test.sh bug -o tmp").exits(2).says("cannot write tmp: it already exists");
    scratch.reduce("test.sh bug --patch bug/operations.json").exits(2).says("its own patch");
    let within = scratch.after("cd bug", "reduce ../test.sh .").output().unwrap();
    Ran::from(within).exits(2).says("it is the working directory");
    assert_eq!(read(&scratch.path("bug")), edit());
}

#[test]
fn a_refused_patch_is_kept_as_a_fixture_and_reduced_again() {
    let scratch = holding(&refused(), "true");
    let pair = "bug/input.nuif.json --patch bug/operations.json --keep-refusal";
    scratch.reduce(&format!("test.sh {pair} -o out --fixture kept")).exits(0);
    scratch.reduce("test.sh bug -o small").exits(0);
    for name in ["kept", "small"] {
        let Fixture { document, patch, expected, .. } = read(&scratch.path(name));
        assert_eq!((document.entities.len(), expected), (0, Expected::Refused));
        assert_eq!(patch.to_string(), "patch\n  rename #9 none");
    }
}

#[test]
fn a_package_keeps_its_resources_and_what_its_assets_say_of_them() {
    let has_pixels = r#"p=$1; [ -d "$p" ] && p=$p/input.nuif; grep -aq pixels "$p""#;
    let scratch = holding(&packaged(), has_pixels);
    scratch.reduce("test.sh bug/input.nuif -o out --fixture kept").exits(0);
    scratch.reduce("test.sh bug -o small").exits(0);
    let reduced = Package::read(&scratch.bytes("out")).unwrap();
    assert_eq!(Vec::from_iter(reduced.blobs.values()), [b"pixels"]);
    assert_eq!(Vec::from_iter(reduced.document.assets.values().map(|it| &it.kind)), [&photo()]);
    for name in ["kept", "small"] {
        assert_eq!(read(&scratch.path(name)).package().as_ref(), Some(&reduced));
    }
}

#[test]
fn a_resource_that_no_asset_uses_stays_if_the_failure_needs_it() {
    let scratch = holding(&packaged(), "grep -aq licence");
    scratch.reduce("test.sh bug/input.nuif -o out").exits(0);
    let reduced = Package::read(&scratch.bytes("out")).unwrap();
    assert_eq!(Vec::from_iter(reduced.blobs.values()), [b"licence"]);
}

#[test]
fn a_propertys_later_value_is_reduced_and_still_replays() {
    let scratch = Scratch::new(&shows("#1 "));
    let runner = || Runner::new().name("subject").seed(1).store(scratch.path("store"));
    let inputs = || (viewports(), edits(), viewports(), ints(0..9));
    let entities = |edit: &Edit| edit.document.entities.len();
    let report =
        runner().run_with(inputs(), |(_, edit, _, n)| assert!(entities(&edit) < 3 || n < 4));
    let stored = report.failures()[0].paths().iter().find(|path| path.is_dir()).unwrap();
    fs::rename(stored, scratch.path("bug")).unwrap();
    fs::remove_dir_all(scratch.path("store")).unwrap();

    for command in
        ["check bug", "check bug/2", "show bug/2", "show bug/3", "show bug/viewport.json"]
    {
        scratch.run(command).exits(0);
    }
    scratch.reduce("test.sh bug").exits(2).says("but bug/2 has");
    scratch.reduce("test.sh bug/2").exits(0);
    fs::create_dir_all(scratch.path("store/subject")).unwrap();
    fs::rename(scratch.path("bug"), scratch.path("store/subject/bug.fixture")).unwrap();
    let mut first = None;
    let report =
        runner().cases(0).run_with(inputs(), |(_, edit, _, n)| first = Some((entities(&edit), n)));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    assert_eq!(first, Some((1, 4)));
}

#[test]
fn a_reduced_fixture_has_not_drifted_once_its_bug_is_fixed() {
    let scratch = Scratch::new(&shows("#1 "));
    let runner = || Runner::new().name("subject").seed(1).store(scratch.path("store"));
    let report = runner().run_with(edits(), |edit| assert!(edit.document.entities.len() < 3));
    let stored = report.failures()[0].paths().iter().find(|path| path.is_dir()).unwrap();
    let name = stored.file_name().unwrap().to_str().unwrap();
    scratch.reduce(&format!("test.sh store/subject/{name}")).exits(0);

    let mut sizes = Vec::new();
    let report = runner().cases(0).run_with(edits(), |it| sizes.push(it.document.entities.len()));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    assert!(sizes.contains(&1), "{sizes:?}");
}

#[test]
fn the_other_files_of_a_fixture_go_along() {
    let scratch =
        holding(&edit(), r#"[ -f "$1/2/viewport.json" ] && grep -q trigger "$1"/input.*"#);
    fs::create_dir(scratch.path("bug/2")).unwrap();
    let scratch = scratch.with("bug/2/viewport.json", "{}").with("bug/.gitattributes", "* -text");
    scratch.reduce("bug -- sh -c false").exits(0);
    scratch.reduce("test.sh bug.orig -o out").exits(0);
    assert_eq!(read(&scratch.path("out")).document.entities.len(), 1);
    for name in ["bug", "out"] {
        assert_eq!(scratch.list(name), scratch.list("bug.orig"));
        assert_eq!(scratch.text(&format!("{name}/2/viewport.json")), "{}");
    }
}

/// The files are sparse, and the command may not use the memory that it would take to read one.
#[cfg(target_os = "linux")]
#[test]
fn an_input_over_its_limit_is_refused_unread() {
    let scratch = holding(&packaged(), "true").with("doc", card().to_text().unwrap());
    let scratch = scratch.with("big.nuif", b"PK\x03\x04").with("big.nuif.json", "{");
    for name in ["big.nuif", "big.nuif.json", "bug/input.nuif"] {
        File::options().append(true).open(scratch.path(name)).unwrap().set_len(600 << 20).unwrap();
    }
    for command in [
        "check big.nuif",
        "check doc --patch big.nuif.json",
        "check bug",
        "show big.nuif",
        "show bug",
        "reduce test.sh big.nuif",
        "reduce test.sh big.nuif.json",
        "reduce test.sh bug",
        "reduce test.sh doc --patch big.nuif.json",
        "reduce test.sh doc --base big.nuif",
        "isolate test.sh doc big.nuif",
    ] {
        let output = scratch.after("ulimit -d 40000", command).output().unwrap();
        Ran::from(output).exits(2).says(" the limit of ");
    }
}
