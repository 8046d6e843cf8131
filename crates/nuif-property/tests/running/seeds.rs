//! Stored cases that pass are varied by the search.

use nuif_property::prelude::*;

use crate::seeded;

/// Stores a case that no fresh one comes near, and gives the cases of a later run.
fn cases_after_a_fix(seed: u64) -> Vec<Vec<u32>> {
    let store = tempfile::tempdir().unwrap();
    let narrow = vecs(ints(48_271..=48_271u32)).len(6..=6);
    assert!(!seeded().store(store.path()).run_with(narrow, |_| Err::<(), _>("bug")).passed());
    let mut cases = Vec::new();
    seeded().seed(seed).store(store.path()).check_with(any::<Vec<u32>>(), |it| cases.push(it));
    cases
}

#[test]
fn a_share_of_the_cases_vary_a_stored_one_and_none_repeats() {
    let cases = cases_after_a_fix(1);
    let near = cases[1..].iter().filter(|case| case.contains(&48_271)).count();
    assert!((40..=64).contains(&near), "{near}");
    assert_eq!(std::collections::BTreeSet::from_iter(&cases[1..]).len(), 256);
    assert_eq!(cases, cases_after_a_fix(1));
}
