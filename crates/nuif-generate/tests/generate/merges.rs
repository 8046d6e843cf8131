//! A base and two concurrent patches.

use std::collections::BTreeSet;

use nuif_generate::nuif_document::{ApplyError, EntityId, Operation};
use nuif_generate::{Edit, Merge, OperationKind, Patch, merges, screens};
use nuif_property::Runner;

use crate::{assert_valid, for_all_sorts, minimum, percent, sample};

fn assert_both_valid(Merge { base, ours, theirs }: &Merge) {
    [ours, theirs]
        .iter()
        .for_each(|patch| assert_valid(&Edit::new(base.clone(), (*patch).clone())));
}

#[test]
fn each_patch_applies_to_the_base() {
    for_all_sorts(merges().entities(0..=10), assert_both_valid);
    for_all_sorts(merges().on(screens()), assert_both_valid);
}

#[test]
fn new_ids_mostly_differ() {
    let inserted = |patch: &Patch| match patch.operations().next() {
        Some(Operation::Insert { entity, .. }) => entity.id,
        other => panic!("{other:?}"),
    };
    let inserts = sample(merges().only([OperationKind::Insert]).operations(1..=1), 500);
    let shared = percent(&inserts, |merge| inserted(&merge.ours) == inserted(&merge.theirs));
    assert!((2..=15).contains(&shared), "{shared}%");
}

#[test]
fn the_patches_often_meet_in_a_large_document() {
    let changed = |merge: &Merge, patch: &Patch| -> BTreeSet<EntityId> {
        let mut after = merge.base.clone();
        after.apply(patch).unwrap();
        let before = merge.base.entities.iter();
        before.filter(|(id, it)| after.entities.get(id) != Some(it)).map(|it| *it.0).collect()
    };
    let large = sample(merges().entities(100..=100).operations(1..), 100);
    let meet = percent(&large, |it| !changed(it, &it.ours).is_disjoint(&changed(it, &it.theirs)));
    assert!(meet >= 35, "{meet}%");
}

/// A cycle needs two entities, and each patch must move one of them into the other.
#[test]
#[ignore = "slow"]
fn two_moves_that_make_a_cycle_end_at_two_entities() {
    let makes_a_cycle = |Merge { base, ours, theirs }: &Merge| {
        let (mut merged, mut theirs) = (base.clone(), theirs.clone());
        theirs.base_revision = None;
        merged.apply(ours).unwrap();
        matches!(merged.apply(&theirs), Err(ApplyError::CycleRejected { .. }))
    };
    for seed in 0..20 {
        let merge = Runner::new().seed(seed).cases(3_000).find(merges(), makes_a_cycle).unwrap();
        let sizes = [&merge.ours, &merge.theirs].map(|patch| patch.operations().count());
        assert_eq!((merge.base.entities.len(), sizes), (2, [1, 1]), "seed {seed}: {merge:?}");
    }
}

#[test]
fn a_merge_shows_whose_patch_is_whose() {
    let removes = |patch: &Patch| patch.operations().any(|it| it.kind() == OperationKind::Remove);
    let (merge, _) = minimum(merges(), 1, |merge| removes(&merge.ours) && removes(&merge.theirs));
    let expected = "document\n  #1 container\nour patch\n  remove #1\ntheir patch\n  remove #1";
    assert_eq!(format!("{merge:?}"), expected);
}
