//! Reduces the NUIF test vectors in the directory that `NUIF_VECTORS` names.

use std::path::Path;
use std::{env, fs};

use nuif_document::fixture::Fixture;
use nuif_document::{Document, EntityId, Patch};
use nuif_reduce::Oracle;
use nuif_reduce::nuif::{Case, ReducedCase, Settings, reduce};

use crate::{has_trigger, outline, rename};

/// The text of the responsive card, inside the card, inside the surface.
const CARD_TEXT: EntityId = EntityId(0x22);

fn vector(name: &str) -> Document {
    let directory = env::var_os("NUIF_VECTORS").expect("NUIF_VECTORS names a directory");
    Document::read(
        &fs::read(Path::new(&directory).join(format!("valid/{name}.nuif.cbor"))).unwrap(),
    )
    .unwrap()
}

fn with_trigger(mut document: Document, target: EntityId) -> Case {
    document.apply(&Patch::new([rename(target.0, "trigger")])).unwrap();
    document.into()
}

/// NUIF's own reduction profile. Prints what it measured.
fn card_profile(settings: Settings) -> ReducedCase {
    let is_trigger = Oracle::new(|case: &Case| {
        case.document
            .entities
            .get(&CARD_TEXT)
            .is_some_and(|it| it.name.as_deref() == Some("trigger"))
    });
    let reduced =
        settings.reduce(with_trigger(vector("responsive-card"), CARD_TEXT), is_trigger).unwrap();
    let document = &reduced.case.document;
    let (entities, bytes) = (document.entities.len(), document.to_text().unwrap().len());
    println!("responsive card: {entities} entities, {bytes} bytes, {} tests", reduced.counts.tests);
    reduced
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn the_card_keeps_only_the_ancestor_path_without_lifting() {
    let document = card_profile(Settings::new().keep_ancestors()).case.document;
    assert_eq!(
        outline(&document),
        ["#1 container", "  #2 container", "    #22 container \"trigger\""]
    );
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn the_card_ends_at_one_entity_and_emits_its_fixture() {
    let reduced = card_profile(Settings::new());
    assert_eq!(outline(&reduced.case.document), ["#22 container \"trigger\""]);

    let (fixture, directory) = (reduced.fixture("named-trigger"), tempfile::tempdir().unwrap());
    for (name, bytes) in fixture.to_files().unwrap() {
        fs::write(directory.path().join(name), bytes).unwrap();
    }
    let stored = Fixture::from_files(|name| fs::read(directory.path().join(name)).ok()).unwrap();
    assert_eq!(stored, fixture);
    assert_eq!((stored.reduction.original_entities, stored.reduction.minimized_entities), (8, 1));
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn any_target_of_random_320_ends_alone_within_45_tests() {
    let document = vector("random-320");
    let tests = document.entities.keys().map(|&target| {
        let reduced = reduce(with_trigger(document.clone(), target), has_trigger).unwrap();
        assert_eq!(outline(&reduced.case.document), ["#1 container \"trigger\""], "{target}");
        reduced.counts.tests
    });
    let mut tests: Vec<u64> = tests.collect();
    tests.sort_unstable();
    let (fewest, median, most) = (tests[0], tests[tests.len() / 2], tests[tests.len() - 1]);
    println!("random-320: {fewest} to {most} tests, {median} at the median");
    assert!(most <= 45);
}
