//! A bridge ends where its tool would. Each minimum is the least value that fails.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::rc::Rc;

use nuif_property::prelude::*;
use nuif_property::{from_proptest, from_quickcheck};
use proptest::collection::vec;
use proptest::strategy::{LazyJust, Strategy};

#[track_caller]
fn assert_ends_at<G>(generator: G, fails: fn(&G::Value) -> bool, minimum: G::Value)
where
    G: Generator<Value: Debug + PartialEq>,
{
    for seed in 0..10 {
        let found = Runner::new().seed(seed).find(&generator, fails);
        assert_eq!(found.as_ref(), Some(&minimum), "seed {seed}");
    }
}

#[test]
fn strategies_shrink() {
    assert_ends_at(from_proptest(0..u64::MAX), |n| *n > 1000, 1001);
    assert_ends_at(from_proptest("[a-z]{0,20}"), |text| text.len() > 3, "aaaa".to_owned());
    assert_ends_at(from_proptest((0..1000, 0..1000)), |(a, b)| *a > 9 && *b > 99, (10, 100));
    assert_ends_at(from_proptest((0..1000).prop_filter("", |n| *n > 99)), |_| true, 100);
    let tables = proptest::collection::btree_map(0..100u8, 0..100u8, 0..20);
    assert_ends_at(from_proptest(tables), |it| !it.is_empty(), BTreeMap::from([(0, 0)]));
}

#[test]
fn a_flat_map_shrinks() {
    let lists = (1..30usize).prop_flat_map(|len| vec(0..=100u8, len));
    assert_ends_at(from_proptest(lists), |list| list[0] >= 50, vec![50]);
}

/// proptest stops after 1,024 attempts, and each of these numbers needs about 64.
#[test]
fn a_strategy_shrinks_past_the_limit_of_its_own_runner() {
    let lists = from_proptest(vec(0..u64::MAX, 20));
    let found = Runner::new().seed(1).find(lists, |list| list.iter().all(|n| *n > 0));
    assert_eq!(found, Some(vec![1; 20]));
}

#[test]
fn arbitrary_types_shrink() {
    assert_ends_at(from_quickcheck::<u32>(), |n| *n > 1000, 1001);
    assert_ends_at(from_quickcheck::<Vec<u8>>(), |list| list.iter().any(|n| *n > 99), vec![100]);
    assert_ends_at(from_quickcheck::<(bool, Option<i8>)>(), |it| it.1.is_some(), (false, Some(0)));
}

#[test]
fn a_binary_search_costs_one_evaluation_for_each_candidate() {
    let evaluations = Cell::new(0);
    let fails = |n: &u32| {
        evaluations.set(evaluations.get() + 1);
        *n >= 5
    };
    assert_eq!(Runner::new().seed(1).find(from_proptest(0..1u32 << 20), fails), Some(5));
    assert!(evaluations.get() <= 30, "{evaluations:?}");
}

/// To go each path from its start would take a tree for every candidate.
#[test]
fn a_long_walk_makes_its_value_only_a_few_times() {
    let made = Rc::new(Cell::new(0));
    let counter = Rc::clone(&made);
    let lists = LazyJust::new(move || counter.set(counter.get() + 1))
        .prop_ind_flat_map(|()| vec(0..u64::MAX, 5));
    let found =
        Runner::new().seed(1).find(from_proptest(lists), |list| list.iter().all(|n| *n > 0));
    assert_eq!(found, Some(vec![1; 5]));
    assert!(made.get() <= 30, "{made:?}");
}

#[test]
fn an_assumption_holds_while_the_tool_shrinks() {
    let report = Runner::new().seed(1).run_with(from_quickcheck::<u8>(), |n| {
        assume(n >= 10);
        assert!(n < 10);
    });
    assert_eq!(Vec::from_iter(report.failures()[0].inputs()), ["10"]);
}

#[test]
fn runs_with_different_seeds_share_no_values() {
    let mut values = HashSet::new();
    for seed in 0..4 {
        let numbers = from_proptest(proptest::num::u64::ANY);
        Runner::new().seed(seed).check_with(numbers, |number| _ = values.insert(number));
    }
    assert!(values.len() > 900, "{}", values.len());
}

#[test]
fn a_strategy_that_gives_up_fails_the_run_and_is_named() {
    let nothing = from_proptest(proptest::strategy::Just(0).prop_filter("never", |_| false));
    let report = Runner::new().seed(1).cases(1).run_with(nothing, |_| {});
    assert!(!report.passed() && report.to_string().contains("shrinking.rs"), "{report}");
}
