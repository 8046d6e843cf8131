//! Documents, patches, packages and fixtures.

use std::fs;

use nuif_document::fixture::Fixture;
use nuif_document::{
    Anchor, Asset, AssetId, AssetKind, Document, Encoding, Entity, EntityId, ImageAsset, Kind,
    Operation, Package, Patch, Portability,
};

use crate::flaky::COUNT;
use crate::scratch::{BINARY, Scratch};

const HAS_TRIGGER: &str = r#"grep -aq trigger "$1""#;
const BOTH_MATTER: &str = r#"grep -q trigger "$1" && grep -q renamed "$2""#;

/// Containers with these names, each inside the one before it.
pub(crate) fn nested(names: &[&str]) -> Document {
    let insertions = (1..).zip(names).map(|(id, name)| {
        let mut entity = Entity::new(EntityId(id), Kind::Container);
        entity.name = Some((*name).to_owned());
        let parent = (id > 1).then(|| EntityId(id - 1));
        Operation::Insert { parent, anchor: Anchor::Start, entity }
    });
    let mut document = Document::default();
    document.apply(&Patch::new(insertions)).unwrap();
    document
}

pub(crate) fn card() -> Document {
    nested(&["outer", "trigger", "inner", "leaf"])
}

pub(crate) fn rename(entity: u128, name: &str) -> Operation {
    Operation::Rename { entity: EntityId(entity), name: Some(name.to_owned()) }
}

fn pair(script: &str) -> Scratch {
    let mut patch = Patch::new([rename(1, "a"), rename(2, "renamed"), rename(4, "b")]);
    patch.base_revision = card().canonical_hash().ok();
    Scratch::new(script).with("doc", card().to_text().unwrap()).with("p", patch.to_json().unwrap())
}

fn entities(scratch: &Scratch, name: &str) -> usize {
    Document::read(&scratch.bytes(name)).unwrap().entities.len()
}

fn operations(scratch: &Scratch, name: &str) -> usize {
    Patch::read(&scratch.bytes(name)).unwrap().operations().count()
}

#[test]
fn a_pair_is_reduced_in_place_and_the_script_sees_only_sound_pairs() {
    let check = format!(r#"'{BINARY}' check "$1" --patch "$2"; [ $? = 1 ] && : >"$SCRATCH/bad""#);
    let remember = r#"cat "$1" "$2" >"$SCRATCH/tmp/last""#;
    let scratch = pair(&format!("{check}\n{BOTH_MATTER} && {remember}"));
    let originals = ["doc", "p"].map(|name| scratch.bytes(name));
    scratch.reduce("test.sh doc --patch p -j1").exits(0).says("doc.orig");
    assert_eq!(scratch.text("tmp/last"), scratch.text("doc") + &scratch.text("p"));
    scratch.run("check doc --patch p").exits(0);
    assert_eq!(operations(&scratch, "p"), 1);
    assert_eq!(["doc.orig", "p.orig"].map(|name| scratch.bytes(name)), originals);
    assert_eq!(scratch.list(""), ["doc", "doc.orig", "p", "p.orig", "test.sh", "tmp"]);
}

#[test]
fn outputs_and_a_fixture_go_elsewhere() {
    let scratch = pair(BOTH_MATTER);
    scratch.reduce("test.sh doc --patch p -o out --patch-out q --fixture new/bug").exits(0);
    assert_eq!((entities(&scratch, "doc"), operations(&scratch, "p")), (4, 3));
    let file = |name: &str| fs::read(scratch.path("new/bug").join(name)).ok();
    let fixture = Fixture::from_files(file).unwrap();
    assert_eq!(fixture.document.to_text().unwrap(), scratch.text("out"));
    assert_eq!(fixture.patch.to_json().unwrap(), scratch.text("q"));
    assert_eq!((fixture.reduction.original_entities, operations(&scratch, "q")), (4, 1));

    scratch.reduce("test.sh doc --patch p --fixture new/bug").exits(2).says("already exists");
    scratch.reduce("test.sh doc --patch p -o p").exits(2).says("for something else");
    scratch.reduce("test.sh doc --patch p -o out").exits(0);
    assert_eq!((operations(&scratch, "p"), operations(&scratch, "out.patch.json")), (3, 1));
}

#[test]
fn each_encoding_is_kept() {
    let text = format!("\u{feff}{}", card().to_text().unwrap().replace('\n', "\r\n"));
    let package = Package::new(card()).to_bytes().unwrap();
    for bytes in [text.into_bytes(), card().to_cbor().unwrap(), package] {
        let scratch = Scratch::new(HAS_TRIGGER).with("doc", &bytes);
        scratch.reduce("test.sh doc -o out").exits(0);
        assert_eq!(Encoding::detect(&scratch.bytes("out")), Encoding::detect(&bytes));
        assert_eq!(entities(&scratch, "out"), 1);
    }
}

#[test]
fn without_lifting_the_ancestors_stay() {
    let scratch = pair(HAS_TRIGGER);
    scratch.reduce("test.sh doc --no-lift").exits(0);
    assert_eq!(entities(&scratch, "doc"), 2);
}

#[test]
fn a_package_keeps_the_resources_of_its_surviving_assets() {
    let mut package = Package::new(card());
    for (id, pixels) in [(1, "wanted pixels"), (2, "other pixels")] {
        let mut asset = Asset::new(AssetId(id), AssetKind::Image(ImageAsset::new(1, 1, "png")));
        asset.resource = Some(package.embed("image/png", pixels.into()).digest.clone());
        asset.portability = Portability::Portable;
        package.document.assets.insert(asset.id, asset);
    }
    let scratch = Scratch::new("grep -aq 'wanted pixels'").with("a", package.to_bytes().unwrap());
    scratch.reduce("test.sh a").exits(0);
    let reduced = Package::read(&scratch.bytes("a")).unwrap();
    assert_eq!(Vec::from_iter(reduced.blobs.into_values()), [b"wanted pixels"]);
    assert_eq!(reduced.document.assets.len(), 1);
}

#[test]
fn a_refused_patch_is_kept_only_when_asked() {
    let patch = Patch::new([rename(1, "a"), rename(9, "b")]).to_json().unwrap();
    let scratch = pair("true").with("p", patch);
    scratch.reduce("test.sh doc --patch p").exits(1).says("p: the patch does not apply");
    scratch.reduce("test.sh doc --patch p --keep-refusal").exits(0);
    scratch.run("check doc --patch p --json").exits(1).says("entity_missing");
    assert_eq!((entities(&scratch, "doc"), operations(&scratch, "p")), (0, 1));
}

#[test]
fn a_base_must_pass() {
    let scratch = pair(HAS_TRIGGER).with("base", nested(&["outer", "other"]).to_cbor().unwrap());
    scratch.reduce("test.sh doc --base doc -o out").exits(2).says("doc does not pass");
    scratch.reduce("test.sh doc --base base -o out").exits(0);
    assert_eq!(entities(&scratch, "out"), 1);
}

#[test]
fn unusable_input_is_refused_with_the_reason() {
    let mut invalid = card();
    invalid.roots.push(EntityId(9));
    let scratch = pair(r#"echo "no luck" >&2; grep -q '// a comment' "$1""#)
        .with("invalid", serde_json::to_vec(&invalid).unwrap())
        .with("cut.nuif.json", "{\n\"roots\": [")
        .with("commented", format!("// a comment\n{}", card().to_text().unwrap()));
    let before = scratch.list("");
    scratch.reduce("test.sh invalid").exits(1).says("invalid: ").says("MODEL_ROOT_MISSING");
    scratch.reduce("test.sh cut.nuif.json").exits(2).says("cut.nuif.json: ").says("line 2");
    scratch.reduce("test.sh doc --patch doc").exits(2).says("doc: unknown field");
    scratch.reduce("test.sh doc -o out").exits(2).says("doc is not interesting").says("no luck");
    scratch.reduce("test.sh commented").exits(2).says("depends on its formatting");
    assert_eq!(scratch.list(""), before);
}

#[test]
fn only_a_document_is_reduced_as_one() {
    let scratch = pair(HAS_TRIGGER).with("data.json", r#"{"roots": ["trigger"]}"#);
    scratch.reduce("test.sh data.json").exits(0);
    scratch.reduce("test.sh doc --bytes").exits(0);
    assert_eq!([scratch.text("data.json"), scratch.text("doc")], ["trigger"; 2]);
    scratch.reduce("test.sh doc --bytes --patch p").exits(2).says("cannot be used with");
}

#[test]
fn a_damaged_document_of_any_other_name_is_not_silently_taken_as_bytes() {
    let scratch = pair(HAS_TRIGGER).with("doc", card().to_text().unwrap().replace("kind", "kin"));
    scratch.reduce("test.sh doc").exits(0).says("doc is taken as plain bytes").says("`kin`");
}

#[test]
fn a_command_and_any_number_of_jobs_give_the_same_pair() {
    let scratch = pair(&format!("{BOTH_MATTER} && exit 3"));
    scratch.reduce("doc --patch p -o one -j1 -- ./test.sh {} {patch}").exits(0);
    scratch.reduce("doc --patch p -o four -j4 -- ./test.sh doc p").exits(0);
    assert_eq!(scratch.text("one"), scratch.text("four"));
    assert_eq!(scratch.text("one.patch.json"), scratch.text("four.patch.json"));
    assert_eq!(operations(&scratch, "one.patch.json"), 1);
}

#[test]
fn a_score_holds_for_documents_too() {
    let scratch = pair(&format!("{HAS_TRIGGER} || exit 1; grep -q leaf doc; echo $?"));
    scratch.reduce("test.sh doc --score").exits(0).says("score: 0 -> 0");
    assert_eq!(entities(&scratch, "doc"), 2);
}

#[test]
fn the_fixture_of_a_flaky_reduction_spans_all_rounds() {
    let scratch = pair(&format!("{COUNT}; [ $((run % 2)) = 1 ] && {HAS_TRIGGER}"));
    scratch.reduce("test.sh doc -j1 --fixture bug").exits(0).says("flaky");
    let fixture = Fixture::from_files(|name| fs::read(scratch.path("bug").join(name)).ok());
    let reduction = fixture.unwrap().reduction;
    assert_eq!((reduction.original_entities, reduction.minimized_entities), (4, 1));
}
