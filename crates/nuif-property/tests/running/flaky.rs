//! Failures that do not always recur, and runs that always do.

use std::collections::HashSet;

use nuif_property::prelude::*;

use crate::{assert_says, below_1000, inputs, seeded};

#[test]
fn a_failure_that_never_recurs_still_fails_and_shows_its_input() {
    let mut seen = Vec::new();
    let report = seeded().run_with(any::<u64>(), |number| {
        seen.push(number);
        assert!(seen.len() != 9, "once");
    });
    assert_eq!(inputs(&report), [seen[8].to_string()]);
    assert_says(&report, "once\n\nflaky: the failure recurred in 0 of 20 replays");
}

#[test]
fn a_failure_that_sometimes_recurs_says_how_often() {
    let mut runs = 0;
    let report = seeded().run(|_| {
        runs += 1;
        assert!(runs % 4 != 0);
    });
    assert_says(&report, "recurred in 5 of 20 replays");
}

#[test]
fn shrinking_does_not_trade_a_reliable_failure_for_a_rare_one() {
    for period in 2..8 {
        let (mut runs, mut has_failed) = (0, false);
        let report = seeded().run_with(ints(0..1_000_000), |number| {
            runs += 1;
            has_failed |= number >= 1000;
            let is_unlucky = has_failed && runs % period == 0;
            assert!(number < 1000 && !is_unlucky);
        });
        assert_eq!(inputs(&report), ["1000"], "period {period}");
        assert!(!report.to_string().contains("\nflaky: "), "{report}");
    }
}

#[test]
fn a_passing_replay_does_not_discard_a_stored_case() {
    let store = tempfile::tempdir().unwrap();
    let runner = seeded().store(store.path());
    assert!(!runner.run_with(any(), below_1000).passed());
    assert!(runner.run_with(any::<u32>(), drop).passed());
    assert_eq!(inputs(&runner.cases(0).run_with(any(), below_1000)), ["1000"]);
}

#[test]
fn the_same_seed_gives_the_same_run_whatever_the_hash_order() {
    let trace = |seed| {
        let mut seen = Vec::new();
        let _ = seeded().seed(seed).run_with(any(), |(set, text): (HashSet<u16>, String)| {
            let mut members = Vec::from_iter(set);
            members.sort_unstable();
            let is_small = members.len() < 5;
            seen.push((members, text));
            assert!(is_small);
        });
        seen
    };
    assert_eq!(trace(7), trace(7));
    assert_ne!(trace(7), trace(8));
}
