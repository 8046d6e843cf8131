//! A second patch, a refusal and a package are reduced, and come back in the fixture.

use std::fmt::Debug;
use std::fs;

use nuif_document::fixture::{Expected, Fixture};
use nuif_document::package::{Derivation, Mode, Role};
use nuif_document::{
    Anchor, ApplyError, Asset, AssetId, AssetKind, Document, EntityId, ImageAsset, Operation,
    Package, Patch, Portability,
};
use nuif_generate::{merges, packages, refused_edits};
use nuif_property::prelude::*;
use nuif_reduce::Oracle;
use nuif_reduce::nuif::{Case, ReducedCase, Settings, isolate, reduce};

use crate::{rename, tree};

fn stored(reduced: &ReducedCase) -> Fixture {
    let files = reduced.fixture("test").to_files().unwrap();
    let fixture = Fixture::from_files(|name| files.get(name)).unwrap();
    assert_eq!(Case::from(fixture.clone()), reduced.case);
    fixture
}

fn on(document: &Document, operations: impl IntoIterator<Item = Operation>) -> Patch {
    let mut patch = Patch::new(operations);
    patch.base_revision = document.canonical_hash().ok();
    patch
}

#[test]
fn both_patches_of_a_merge_are_reduced() {
    let into = |entity, parent| Operation::Move {
        entity: EntityId(entity),
        new_parent: Some(EntityId(parent)),
        anchor: Anchor::Start,
    };
    let base = tree(30);
    let mut case = Case::new(base.clone(), on(&base, [rename(9, "a"), into(4, 7), rename(3, "b")]));
    case.theirs = Some(on(&base, [rename(20, "c"), into(7, 4), into(11, 1)]));
    let reduced = reduce(case, |case| {
        let (mut merged, mut theirs) = (case.document.clone(), case.theirs.clone().unwrap());
        case.document.clone().apply(&theirs).unwrap();
        merged.apply(&case.patch).unwrap();
        theirs.base_revision = None;
        matches!(merged.apply(&theirs), Err(ApplyError::CycleRejected { .. }))
    });
    // Each patch applies alone, so a cycle takes two entities and a move on either side.
    let Fixture { document, patch, theirs, .. } = stored(&reduced.unwrap());
    let moves = [patch, theirs.unwrap()].map(|patch| patch.operations().count());
    assert_eq!((document.entities.len(), moves), (2, [1, 1]));
}

#[test]
fn a_refused_patch_makes_a_fixture_that_expects_it() {
    let missing = Patch::new([rename(2, "a"), rename(99, "b"), rename(3, "c")]);
    let stale = on(&tree(2), [rename(2, "a")]);
    for (patch, operations) in [(missing, 1), (stale, 0)] {
        let settings = Settings::new().keep_refusal();
        let reduced = settings.reduce(Case::new(tree(7), patch), Oracle::new(|_: &Case| true));
        let Fixture { document, patch, expected, .. } = stored(&reduced.unwrap());
        assert_eq!(expected, Expected::Refused);
        assert_eq!((document.entities.len(), patch.operations().count()), (0, operations));
    }
}

/// Its bytes are its width, and that is also its id.
fn image(package: &mut Package, width: u8) -> Asset {
    let mut asset = Asset::new(AssetId(width.into()), kind_of(width));
    asset.resource = Some(package.embed("image/png", vec![width]).digest.clone());
    asset.portability = Portability::Portable;
    asset
}

fn kind_of(width: u8) -> AssetKind {
    AssetKind::Image(ImageAsset::new(width.into(), 5, "png-rgba8"))
}

fn gallery(widths: &[u8]) -> Package {
    let mut package = Package::new(tree(5));
    for &width in widths {
        let asset = image(&mut package, width);
        package.document.assets.insert(asset.id, asset);
    }
    package
}

/// The widths of the images after the patch. Each asset must agree with its bytes.
fn widths(case: &Case) -> Vec<u8> {
    let mut package = Package::read(&case.package().unwrap().to_bytes().unwrap()).unwrap();
    package.document.apply(&case.patch).unwrap();
    let width = |asset: &Asset| {
        let width = package.blobs[asset.resource.as_ref()?][0];
        assert_eq!(asset.kind, kind_of(width));
        Some(width)
    };
    package.document.assets.values().filter_map(width).collect()
}

fn blobs(case: &Case) -> Vec<Vec<u8>> {
    let mut blobs = Vec::from_iter(case.package().unwrap().blobs.into_values());
    blobs.sort();
    blobs
}

#[test]
fn an_image_stays_true_to_its_bytes_and_other_resources_go() {
    let mut package = gallery(&[3, 40, 7]);
    package.embed("text/plain", b"unused".to_vec());
    package.required_capabilities.insert("images".into());
    let reduced = reduce(package.into(), |case| widths(case).contains(&40)).unwrap();
    assert_eq!((widths(&reduced.case), blobs(&reduced.case)), (vec![40], vec![vec![40]]));
    let package = stored(&reduced).package().unwrap();
    assert_eq!((package.document.entities.len(), package.required_capabilities.len()), (0, 1));
}

#[test]
fn so_does_an_image_that_the_patch_binds() {
    let mut package = gallery(&[3]);
    let mut asset = image(&mut package, 40);
    let bind = Operation::BindAssetResource { asset: asset.id, digest: asset.resource.take() };
    asset.portability = Portability::PrivateAuthoring;
    package.mode = Mode::Authoring;
    package.document.assets.insert(asset.id, asset);
    let mut case = Case::from(package);
    case.patch = Patch::new([bind]);
    let fails = |case: &Case| !widths(case).is_empty() && case.patch.operations().count() > 0;
    assert_eq!(widths(&reduce(case, fails).unwrap().case), [40]);
}

#[test]
fn a_resource_keeps_those_that_it_was_derived_from() {
    let mut package = gallery(&[3, 40]);
    let origin = package.embed("image/png", vec![99]).digest.clone();
    let derived = package.embed("image/png", vec![40]);
    (derived.role, derived.derivation) = (Role::Derived, Some(Derivation::new("a", vec![origin])));
    let reduced = reduce(package.into(), |case| widths(case).contains(&40)).unwrap();
    assert_eq!(blobs(&reduced.case), [[40], [99]]);
}

#[test]
fn a_passing_package_lends_its_resources() {
    let (passing, failing) = (gallery(&[3, 7]), Case::from(gallery(&[7, 40])));
    let fails = |case: &Case| widths(case).contains(&40);
    let isolated = isolate(&passing.clone().into(), &failing, Oracle::new(fails)).unwrap();
    assert_eq!(isolated.changes.len(), 1);
    let reduced = Settings::new().base_package(passing).reduce(failing, Oracle::new(fails));
    assert_eq!(blobs(&reduced.unwrap().case), [[40]]);
}

/// Stores a value that `is_large`, and has it reduced by a property that `fails` for less.
fn reduced_by_its_property<G: Generator<Value: Debug>>(
    generator: fn() -> G,
    is_large: fn(&G::Value) -> bool,
    fails: fn(&G::Value) -> bool,
) -> Fixture {
    let store = tempfile::tempdir().unwrap();
    let runner = || Runner::new().name("subject").seed(1).store(store.path());
    let is_both = |value: &G::Value| is_large(value) && fails(value);
    assert!(!runner().run_with(generator(), |value| assert!(!is_both(&value))).passed());
    let report = runner().reduce_fixtures().run_with(generator(), |value| assert!(!fails(&value)));
    let small = &report.failures()[0].paths()[0];
    Fixture::from_files(|name| fs::read(small.join(name)).ok()).unwrap()
}

#[test]
fn a_property_reduces_its_stored_merge() {
    let Fixture { patch, theirs, .. } = reduced_by_its_property(
        merges,
        |merge| merge.ours.operations().count() > 1 && merge.theirs.operations().count() > 1,
        |merge| merge.theirs.operations().count() > 0,
    );
    assert_eq!([patch, theirs.unwrap()].map(|patch| patch.operations().count()), [0, 1]);
}

#[test]
fn a_property_reduces_its_stored_refusal() {
    let Fixture { patch, expected, .. } = reduced_by_its_property(
        refused_edits,
        |edit| edit.patch.operations().count() > 2,
        |edit| {
            matches!(
                edit.document.clone().apply(&edit.patch),
                Err(ApplyError::EntityMissing { .. })
            )
        },
    );
    assert_eq!((patch.operations().count(), expected), (1, Expected::Refused));
}

#[test]
fn a_property_reduces_its_stored_package() {
    let fixture = reduced_by_its_property(
        packages,
        |package| package.document.entities.len() > 1,
        |package| !package.blobs.is_empty(),
    );
    assert_eq!((fixture.document.entities.len(), fixture.package().unwrap().blobs.len()), (0, 1));
}
