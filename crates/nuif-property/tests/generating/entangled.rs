//! Choices that can only shrink together. Each test pins the minimum and a budget of evaluations.

use std::fmt::Debug;

use nuif_property::prelude::*;

#[track_caller]
fn assert_shrinks<G: Generator<Value: Debug + PartialEq>>(
    budget: u64,
    generator: G,
    fails: impl Fn(&G::Value) -> bool,
    minimum: G::Value,
) {
    for seed in 0..4 {
        let mut evaluations = 0;
        let found = Runner::new().seed(seed).cases(200_000).find(&generator, |value| {
            let fails = fails(value);
            evaluations += u64::from(fails || evaluations > 0);
            fails
        });
        assert_eq!(found.as_ref(), Some(&minimum), "seed {seed}");
        assert!(evaluations <= budget, "seed {seed}: {evaluations} evaluations");
    }
}

#[test]
fn numbers_keep_a_gap_or_a_ratio() {
    let (whole, real) = (ints(0..=500_000u32), floats(0.0..500_000.0f64));
    let is_apart = |(a, b): &(u32, u32)| *a >= 700 && (30..=90).contains(&a.abs_diff(*b));
    assert_shrinks(1000, (whole, whole), is_apart, (700, 610));
    let is_thrice = |(a, b): &(u32, u32)| *b >= 50 && a.abs_diff(3 * b) <= 20;
    assert_shrinks(1000, (whole, whole), is_thrice, (130, 50));
    let is_apart = |(a, b): &(f64, f64)| *a >= 700.0 && (30.0..=90.0).contains(&(a - b));
    assert_shrinks(1000, (real, real), is_apart, (700.0, 610.0));
}

#[test]
fn numbers_trade_by_weight() {
    // Of the ways to make 60, the one with no first number has 12 of the second.
    let amounts = (ints(0..=40u32), ints(0..=40u32));
    assert_shrinks(1000, amounts, |(a, b)| 3 * a + 5 * b == 60, (0, 12));
}

#[test]
fn sums_stay_equal_across_lists() {
    let (coins, total) = (vecs(ints(1..=50u32)), |list: &[u32]| list.iter().sum::<u32>());
    let balances = |(a, b): &(Vec<u32>, Vec<u32>)| total(a) >= 30 && total(a) == total(b);
    assert_shrinks(1000, (coins, coins), balances, (vec![30], vec![30]));
}

#[test]
fn a_choice_takes_what_it_governs_with_it() {
    let cells = (ints(1..=6usize), ints(1..=6usize)).flat_map(|(a, b)| bytes().len(a * b..=a * b));
    assert_shrinks(1000, cells, |cells| cells.iter().any(|cell| *cell > 240), vec![241]);
    let squares = ints(1..=6usize).flat_map(|n| vecs(bytes().len(n..=n)).len(n..=n));
    assert_shrinks(1000, squares, |rows| rows.concat().contains(&255), vec![vec![255]]);
    let gated = from_fn(|src| {
        let level = src.draw(ints(0..10u8));
        (level, (level < 7).then(|| src.draw(any::<(u8, u8)>())), src.draw(any::<u8>()))
    });
    assert_shrinks(1000, gated, |value| value.2 > 3, (7, None, 4));
}

#[test]
fn scattered_failures_are_searched_for_the_least() {
    let is_bad = |number: &u32| number.wrapping_mul(2_654_435_761) >> 27 == 21;
    assert_shrinks(1000, ints(0..1_000_000), is_bad, (0..).find(is_bad).unwrap());
}

#[test]
fn long_lists_cost_few_more_evaluations_than_short_ones() {
    let last_two_swapped = (0..298).chain([299, 298]).collect();
    assert_shrinks(100, permutations(0..300), |order| !order.is_sorted(), last_two_swapped);
    let ids = vecs(any::<u16>()).unique().len(100..=100);
    assert_shrinks(500, ids, |_| true, (0..100).collect());
}

#[test]
fn numbers_of_other_kinds_or_on_a_curve_go_down_together() {
    fn shrunk<T: Generate + Debug>(value: T, fails: impl Fn(&T) -> bool) -> T {
        let mut evaluations = 0;
        let smaller = Runner::new().shrink(any(), value, |value| {
            evaluations += 1;
            fails(value)
        });
        assert!(evaluations < 3000, "{evaluations} evaluations");
        smaller.unwrap()
    }
    let is_later = |(a, b): &(u64, u128)| (20..100).contains(&b.wrapping_sub((*a).into()));
    assert_eq!(shrunk((1_700_000_000, 1_700_000_050), is_later), (0, 20));
    let is_later = |(s, ms): &(u64, u64)| (20..100).contains(&(ms / 1000).wrapping_sub(*s));
    assert_eq!(shrunk((1_700_000_000, 1_700_000_050_000), is_later), (0, 20_000));
    let is_near = |(a, b): &(u64, u64)| {
        *a >= 100 && (30 * *a as u128..=31 * *a as u128).contains(&(10 * *b as u128))
    };
    assert_eq!(shrunk((1_000_003, 3_050_000), is_near), (100, 300));
}

#[test]
fn digits_and_bits_move_down() {
    let digit_sum = |number: &u32| number.to_string().bytes().map(|it| it - b'0').sum::<u8>();
    assert_shrinks(3000, any::<u32>(), |number| digit_sum(number) >= 30, 3999);
    assert_shrinks(5000, any::<u64>(), |number| number.count_ones() >= 20, (1 << 20) - 1);
}

#[test]
fn distinct_pairs_count_up() {
    let pairs = vecs(any::<(u8, u8)>()).unique().len(300..=300);
    let least = (0..300u16).map(|count| count.to_be_bytes().into()).collect();
    assert_shrinks(1500, pairs, |_| true, least);
}

#[test]
fn a_range_that_ends_at_one_is_no_flag() {
    let triples = (any::<i64>(), ints(i128::MIN..=1), any::<i64>());
    assert_shrinks(1000, triples, |it| it.1 == i128::MIN && it.2 >= 50, (0, i128::MIN, 50));
}
