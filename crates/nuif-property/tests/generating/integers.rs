use std::num::NonZero;
use std::time::Duration;

use nuif_property::prelude::*;

use crate::{assert_minimum, assert_misuse, sample, share};

#[test]
fn any_range_holds_its_values_also_while_shrinking() {
    Runner::new().seed(1).cases(60).check_with(
        any::<(std::ops::RangeInclusive<i128>, u64)>(),
        |(range, seed)| {
            let found = Runner::new().seed(seed).cases(30).find(ints(range.clone()), |n| {
                assert!(range.contains(n));
                true
            });
            assert_eq!(found, Some(0.clamp(*range.start(), *range.end())));
        },
    );
}

#[test]
fn wide_ranges_reach_both_ends() {
    let bytes = sample(ints(1..=u8::MAX), 500);
    assert_eq!((bytes.iter().min(), bytes.iter().max()), (Some(&1), Some(&255)));
    let nearly_all = sample(ints(i32::MIN + 1..i32::MAX), 500);
    assert_eq!(nearly_all.iter().min(), Some(&(i32::MIN + 1)));
    assert_eq!(nearly_all.iter().max(), Some(&(i32::MAX - 1)));
    let huge = sample(any::<u128>(), 500);
    assert!([0, 1, u128::MAX].iter().all(|edge| huge.contains(edge)));
}

#[test]
fn extremes_shrink_to_themselves() {
    assert_minimum(any::<i8>(), |n| n.checked_abs().is_none(), i8::MIN);
    assert_minimum(any::<i64>(), |n| n.checked_neg().is_none(), i64::MIN);
    assert_minimum(any::<i128>(), |n| n.checked_neg().is_none(), i128::MIN);
    assert_minimum(any::<u128>(), |n| *n > u128::MAX / 2, 1 << 127);
}

#[test]
fn a_range_without_zero_shrinks_to_its_nearer_bound() {
    assert_minimum(ints(17..900), |_| true, 17);
    assert_minimum(ints(-900..-17), |_| true, -18);
}

#[test]
fn positive_comes_before_negative() {
    assert_minimum(any::<i32>(), |n| n.unsigned_abs() > 1000, 1001);
    assert_minimum(ints(-100..=5), |n: &i32| n.abs() > 9, -10);
}

#[test]
fn edges_and_ordinary_values_are_both_common() {
    // Alone, an edge would come only once.
    let values = sample(any::<(i64, u128)>().map(|(number, _)| number), 10_000);
    for edge in [i64::MIN, -1, 0, 1, i64::MAX] {
        assert!(share(&values, |n| *n == edge) > 0.005, "{edge}");
    }
    let is_ordinary = |n: &i64| (1 << 32..i64::MAX as u64 - (1 << 32)).contains(&n.unsigned_abs());
    assert!(share(&values, is_ordinary) > 0.5);
    let digits = sample(ints(0..10), 10_000);
    assert!((0..10).all(|digit| (0.05..0.2).contains(&share(&digits, |n| *n == digit))));
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn empty_ranges_and_lists_are_usage_errors() {
    assert_misuse("ints", |src| src.draw(ints(5..5)));
    assert_misuse("ints", |src| src.draw(ints(..0u8)));
    assert_misuse("ints", |src| src.draw(ints(..0u128)));
    assert_misuse("durations", |src| src.draw(durations(..Duration::ZERO)));
    assert_misuse("select", |src| src.draw(select(Vec::<u8>::new())));
    assert_misuse("branch", |src| src.branch(0));
    assert_misuse("weighted_branch", |src| src.weighted_branch(&[0, 0]));
    assert_misuse("weights", |src| src.draw(one_of((just(1), just(2))).weights([1])));
    assert_misuse("chance", |src| src.chance(1.5));
    assert_misuse("repeat", |src| src.repeat(3..2, |_| ()));
    assert_misuse("vecs(..).len", |src| src.draw(bytes().len(0..0)));
}

#[test]
#[should_panic(expected = "the range 5..5 is empty")]
fn a_usage_error_outside_a_property_panics() {
    ints(5..5);
}

#[test]
fn weights_hold_over_many_cases() {
    let values = sample(one_of((just(0), just(1), just(2))).weights([9, 0, 1]), 10_000);
    assert!((0.88..0.92).contains(&share(&values, |n| *n == 0)));
    assert!(!values.contains(&1));
    assert_minimum(one_of((just(0), just(1), just(2))).weights([0, 1, 1]), |_| true, 1);
}

#[test]
fn non_zero_shrinks_to_one() {
    assert_minimum(any::<NonZero<i16>>(), |_| true, NonZero::new(1).unwrap());
    assert_minimum(any::<NonZero<i16>>(), |n| n.get() < 0, NonZero::new(-1).unwrap());
}

#[test]
fn durations_reach_their_maximum() {
    assert_minimum(
        any::<Duration>(),
        |time| time.checked_add(Duration::from_nanos(1)).is_none(),
        Duration::MAX,
    );
}

#[test]
fn extremes_of_one_kind_do_not_upset_the_next() {
    // Draws echo earlier ones and shrinking pairs them up, whatever their kinds.
    let mixed = any::<Vec<(i128, f64, u128, f32, i8, char)>>();
    for seed in 0..40 {
        let sum = |list: &Vec<_>| format!("{list:?}").bytes().map(u64::from).sum::<u64>();
        let is_rare = |list: &Vec<_>| list.len() > 1 && sum(list) % 5 == seed % 5;
        assert!(Runner::new().seed(seed).find(mixed, is_rare).is_some());
    }
    assert_eq!(sample(mixed, 1000).len(), 1000);
}
