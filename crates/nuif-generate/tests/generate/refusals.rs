//! Patches that are refused, and patches that are invalid only halfway.

use std::collections::BTreeSet;

use nuif_generate::nuif_document::Stepper;
use nuif_generate::{Document, Edit, Patch, RefusedEdit, edits, refused_edits, screens};

use crate::{for_all_sorts, minimum, percent, sample};

/// Each error, with the fewest entities and operations that give it. An operation can be refused in an
/// empty document unless its error is about an entity that is there.
const ERRORS: [(&str, usize, usize); 10] = [
    ("base_revision_mismatch", 0, 0),
    ("entity_missing", 0, 1),
    ("entity_exists", 1, 1),
    ("referenced_entity", 1, 1),
    ("not_unknown", 1, 1),
    ("asset_missing", 0, 1),
    ("parent_missing", 0, 1),
    ("anchor_missing", 0, 1),
    ("cycle_rejected", 1, 1),
    ("invalid_result", 0, 1),
];

fn code(edit: &RefusedEdit) -> String {
    let error = serde_json::to_value(&edit.error).unwrap();
    error["code"].as_str().unwrap().to_owned()
}

/// How many operations run before one fails or leaves the document invalid.
fn sound_start(document: &Document, patch: &Patch) -> usize {
    let (mut document, mut stepper) = (document.clone(), Stepper::new());
    let is_sound = |it: &&_| stepper.apply(&mut document, it).is_ok() && document.is_valid();
    patch.operations().take_while(is_sound).count()
}

#[test]
fn every_patch_is_refused_with_its_error() {
    let check = |edit: &RefusedEdit| {
        assert!(edit.document.is_valid());
        assert_eq!(edit.document.clone().apply(&edit.patch).as_ref(), Err(&edit.error));
        assert_eq!(Patch::read(edit.patch.to_json().unwrap().as_bytes()).unwrap(), edit.patch);
    };
    for_all_sorts(refused_edits(), check);
    for_all_sorts(refused_edits().on(screens()), check);
}

#[test]
fn every_error_comes_first_and_after_operations_that_work() {
    let edits = sample(refused_edits(), 2_000);
    let starts_well = |edit: &RefusedEdit| sound_start(&edit.document, &edit.patch) > 0;
    let seen = BTreeSet::from_iter(edits.iter().map(|edit| (code(edit), starts_well(edit))));
    for (error, ..) in ERRORS {
        assert!([false, true].iter().all(|late| seen.contains(&(error.into(), *late))), "{error}");
    }
    let late = percent(&edits, starts_well);
    assert!((50..=90).contains(&late), "{late}%");
}

#[test]
fn a_default_run_finds_each_error_and_ends_at_its_minimum() {
    for (error, entities, operations) in ERRORS {
        for seed in 0..3 {
            let (edit, _) = minimum(refused_edits(), seed, |edit| code(edit) == error);
            let size = (edit.document.entities.len(), edit.patch.operations().count());
            assert_eq!(size, (entities, operations), "seed {seed}: {edit:?}");
        }
    }
}

#[test]
fn a_patch_that_is_invalid_halfway_applies() {
    let check = |Edit { document, patch, .. }: &Edit| {
        assert!(sound_start(document, patch) < patch.operations().count());
        document.clone().apply(patch).unwrap();
    };
    for_all_sorts(edits().invalid_halfway(), check);
    for_all_sorts(edits().on(screens()).invalid_halfway(), check);
}

#[test]
fn the_count_of_operations_is_of_the_sound_ones() {
    let edits = sample(edits().operations(3..=4).invalid_halfway(), 100);
    let counts = BTreeSet::from_iter(edits.iter().map(|edit| edit.patch.operations().count()));
    assert_eq!(counts, BTreeSet::from([5, 6]));
}

#[test]
fn a_result_can_be_too_large_to_have_a_revision() {
    for edit in sample(refused_edits().too_large(), 10) {
        assert_eq!(code(&edit), "base_revision_unavailable");
        assert!(edit.document.is_valid() && edit.patch.to_json().is_ok());
    }
}
