//! Whole values, and parts of them, come twice in one case.

use std::collections::BTreeSet;
use std::time::Duration;

use nuif_property::prelude::*;

use crate::{assert_met, sample, share};

#[derive(Debug, PartialEq, Generate)]
struct Account {
    id: u64,
    name: String,
    balance: f64,
}

#[derive(Debug, PartialEq, Generate)]
enum Key {
    Number(u64),
    Bytes([u8; 12]),
}

#[test]
fn values_of_every_sort_repeat() {
    assert_met(
        256,
        any::<(String, u8, String)>(),
        &[|(one, _, other)| one.len() > 4 && one == other],
    );
    assert_met(256, any::<(Vec<u64>, Vec<u64>)>(), &[|(one, other)| one.len() > 2 && one == other]);
    assert_met(
        256,
        any::<(Key, Key)>(),
        &[|(one, other)| matches!(one, Key::Bytes(bytes) if bytes[0] != bytes[1]) && one == other],
    );
    assert_met(
        256,
        any::<(Account, Account)>(),
        &[|(one, other)| one.name.len() > 2 && one == other],
    );
    assert_met(256, any::<[BTreeSet<u32>; 2]>(), &[|[one, other]| one.len() > 2 && one == other]);
    let address = || regex("[a-z]{3,9}@[a-z]{4}\\.(com|org)");
    assert_met(256, (vecs(address()), address()), &[|(book, address)| book.contains(address)]);
}

#[test]
fn parts_of_values_repeat() {
    fn is_part(whole: &str, part: &str) -> bool {
        BTreeSet::from_iter(part.chars()).len() > 2 && whole != part && whole.contains(part)
    }
    assert_met(
        2000,
        any::<(String, String)>(),
        &[
            |(whole, part)| is_part(whole, part) && whole.starts_with(part),
            |(whole, part)| is_part(whole, part) && whole.ends_with(part),
            |(whole, part)| {
                is_part(whole, part) && !whole.starts_with(part) && !whole.ends_with(part)
            },
            |(part, whole)| is_part(whole, part),
        ],
    );
    assert_met(
        2000,
        any::<[Vec<(u64, bool)>; 2]>(),
        &[|[whole, part]| {
            part.len() > 2 && part[0] != part[1] && whole != part && whole.ends_with(part)
        }],
    );
    assert_met(
        2000,
        any::<(Account, Account)>(),
        &[|(one, other)| {
            one.name.len() > 2
                && (one.id, &one.name) == (other.id, &other.name)
                && one.balance != other.balance
        }],
    );
}

#[test]
fn a_repeat_keeps_to_its_own_generator() {
    let first = (strings(), ints(0..1000), from_fn(|src| src.chance(0.9)));
    let second =
        (strings().alphabet("ab").len(2..=5), ints(0..10), from_fn(|src| src.chance(0.01)));
    let values = sample((first, second).map(|pair| pair.1), 5000);
    for (text, number, _) in &values {
        assert!(
            (2..=5).contains(&text.len())
                && text.trim_matches(['a', 'b']).is_empty()
                && *number < 10
        );
    }
    assert!(share(&values, |value| value.2) < 0.02);
}

/// A fresh case writes no tape, and runs again from its seed if it fails.
#[test]
fn a_failure_is_the_same_when_it_is_recorded() {
    let trees =
        recursive(strings(), |tree| vecs(tree).len(..=3).map(|parts| parts.concat())).max_depth(40);
    let generator =
        (any::<Vec<(Key, BTreeSet<u8>)>>(), trees, vecs(regex(r"\b[a-c ]{1,9}")).len(..=9));
    for seed in 0..40 {
        let mut seen = Vec::new();
        let report =
            Runner::new().seed(seed).shrink_time(Duration::ZERO).run_with(&generator, |value| {
                let text = format!("{value:?}");
                let fails = seen.len() == 30 || seen.get(30) == Some(&text);
                seen.push(text);
                assert!(!fails);
            });
        assert!(!report.passed() && seen[30] == seen[31], "seed {seed}");
    }
}
