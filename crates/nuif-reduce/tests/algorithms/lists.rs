use std::collections::HashSet;

use nuif_property::prelude::*;
use nuif_reduce::{Oracle, Outcome, Reducer, Refusal, Selection, ddmin, isolate, shortlex};

use crate::{Erratic, runner};

fn numbers(len: usize) -> Vec<usize> {
    (0..len).collect()
}

fn without(list: &[usize], item: usize) -> Vec<usize> {
    list.iter().copied().filter(|&other| other != item).collect()
}

#[test]
fn ddmin_is_one_minimal_within_its_bound() {
    runner().check_with((ints(0..40usize), any::<Erratic>()), |(n, erratic)| {
        let test = erratic.failing_on(numbers(n));
        let reduced = ddmin(numbers(n), Oracle::new(&test)).unwrap();
        assert_eq!(test(&reduced.value), Outcome::Fail);
        for &item in &reduced.value {
            assert_ne!(test(&without(&reduced.value, item)), Outcome::Fail);
        }
        assert!(reduced.counts.tests as usize - 1 <= n * n + 3 * n);
    });
}

#[test]
fn the_test_sees_no_invalid_input_and_none_twice() {
    runner().check_with((any::<Erratic>(), any::<Erratic>()), |(erratic, validity)| {
        let (test, validity) = (erratic.failing_on(numbers(30)), validity.failing_on(numbers(30)));
        let is_valid = |list: &Vec<usize>| validity(list) == Outcome::Fail;
        let mut seen = HashSet::new();
        let oracle = Oracle::new(|list: &Vec<usize>| {
            assert!(is_valid(list) && seen.insert(list.clone()));
            test(list)
        });
        let oracle = oracle.valid_if(|list| is_valid(list).then_some(()).ok_or("invalid"));
        let tests = ddmin(numbers(30), oracle).unwrap().counts.tests;
        assert_eq!(tests, seen.len() as u64);
    });
}

#[test]
fn an_unfit_input_is_refused_with_the_reason() {
    let refusal = |oracle| ddmin(numbers(3), oracle).unwrap_err();
    assert_eq!(refusal(Oracle::new(|_| false)), Refusal::DoesNotFail);
    assert_eq!(refusal(Oracle::new(|_| Outcome::Unresolved)), Refusal::DoesNotFail);
    let invalid = Oracle::new(|_| true).valid_if(|_| Err("too short"));
    assert_eq!(refusal(invalid).to_string(), "the input is not valid: too short");
    let always = isolate(3, Selection::len, Oracle::new(|_| true));
    assert_eq!(always.unwrap_err(), Refusal::DoesNotPass);
}

#[test]
fn a_sweep_finds_what_matters_in_logarithmic_tests() {
    runner().check_with(btree_sets(ints(0..1000usize)).len(0..=6), |needed| {
        let reducer = Reducer::new(shortlex).first_pass("sweep", |reduction| {
            reduction.sweep(1000, |kept| Some(kept.runs().flatten().collect()));
        });
        let test = |list: &Vec<usize>| needed.iter().all(|item| list.binary_search(item).is_ok());
        let reduced = reducer.run(numbers(1000), Oracle::new(test)).unwrap();
        assert!(reduced.value.iter().eq(&needed));
        assert!(reduced.counts.tests as usize <= 2 + 2 * needed.len() * 10);
    });
}

fn chosen(selection: &Selection) -> Vec<usize> {
    selection.runs().flatten().collect()
}

fn between(n: usize, erratic: Erratic) -> impl Fn(&Vec<usize>) -> Outcome {
    let test = erratic.failing_on(numbers(n));
    move |list| if list.is_empty() { Outcome::Pass } else { test(list) }
}

#[test]
fn dd_leaves_a_one_minimal_difference() {
    runner().check_with((ints(1..40usize), any::<Erratic>()), |(n, erratic)| {
        let test = between(n, erratic);
        let isolated = isolate(n, chosen, Oracle::new(&test)).unwrap();
        let (passing, failing) = (&isolated.passing, &isolated.failing);
        assert_eq!((test(passing), test(failing)), (Outcome::Pass, Outcome::Fail));
        let with = |items: &[usize]| {
            numbers(n).into_iter().filter(|it| passing.contains(it) || items.contains(it)).collect()
        };
        let difference = chosen(&isolated.difference);
        assert_eq!(*failing, with(&difference));
        for &item in &difference {
            assert_ne!(test(&with(&[item])), Outcome::Pass);
            assert_ne!(test(&without(failing, item)), Outcome::Fail);
        }
        assert!(isolated.counts.tests as usize - 2 <= n * n + 7 * n);
    });
}

#[test]
fn dd_is_a_binary_search_when_every_test_resolves() {
    runner().check_with((ints(1..500usize), any::<Erratic>()), |(n, erratic)| {
        let test = between(n, Erratic { unresolved_share: 0, ..erratic });
        let isolated = isolate(n, chosen, Oracle::new(test)).unwrap();
        assert_eq!(isolated.difference.len(), 1);
        assert!(isolated.counts.tests - 2 <= n.next_power_of_two().ilog2().into());
    });
}
