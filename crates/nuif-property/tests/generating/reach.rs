//! Runs come near every bound that a generator states.

use std::collections::BTreeSet;

use nuif_property::prelude::*;

use crate::{assert_met, sample, share};

/// A list of steps that make no choices, as its length.
fn lengths(min: usize, max: usize) -> impl Generator<Value = usize> {
    vecs(just(())).len(min..=max).map(|list| list.len())
}

#[test]
fn lengths_of_any_size_are_approached() {
    assert_met(
        256,
        lengths(5_000, 50_000),
        &[|n| *n == 5_000, |n| *n == 50_000, |n| *n == 49_999 || *n == 49_998 || *n == 49_997],
    );
    assert_met(256, lengths(0, 1_000_000), &[|n| (100..5_000).contains(n), |n| *n > 500_000]);
    assert_met(100, regex("[ab]{0,2000}"), &[|text| text.len() == 2000]);
    assert_met(100, btree_sets(any::<u64>()).len(..=1500), &[|set| set.len() == 1500]);
}

#[test]
fn a_huge_maximum_gives_long_lists_at_a_small_cost() {
    let lengths = sample(lengths(0, u32::MAX as usize / 8), 500);
    assert!(share(&lengths, |n| *n > 10_000) > 0.01);
    assert!(lengths.iter().sum::<usize>() / lengths.len() < 10_000);
}

#[test]
fn huge_maximums_inside_each_other_keep_to_the_size_limit() {
    let tables = vecs(lengths(0, 1_000_000)).len(..=20_000);
    let cells = sample(tables.map(|rows| rows.iter().sum::<usize>()), 100);
    assert!(cells.iter().all(|cells| *cells < 1 << 21));
}

#[test]
fn lengths_fall_at_and_beside_powers_of_two() {
    assert_met(2000, lengths(100, 3000), &[|n| *n == 255, |n| *n == 1024, |n| *n == 2049]);
}

#[test]
fn an_unbounded_list_keeps_to_its_default() {
    let lengths = sample(vecs(just(())).len(7..).map(|list| list.len()), 3000);
    assert_eq!(lengths.iter().max(), Some(&107));
    let after_a_long_one = (bytes().len(150..=150), bytes()).map(|lists| lists.1.len());
    assert!(sample(after_a_long_one, 300).iter().all(|length| *length <= 100));
}

#[test]
fn nested_lists_are_full_together() {
    let cubes = vecs(vecs(lengths(0, 12)).len(..=12)).len(..=12);
    let cells = cubes.map(|cube| cube.concat().iter().sum::<usize>());
    assert_met(
        256,
        cells,
        &[|n| *n == 12 * 12 * 12, |n| (600..1500).contains(n), |n| (1..20).contains(n)],
    );
    let pages = vecs(strings().len(..=80)).len(..=30);
    assert_met(256, pages, &[|page| page.concat().chars().count() > 2000]);
}

#[test]
fn a_filter_for_short_lists_inside_full_ones_rejects_no_case() {
    let mut attempts = 0;
    let rows = vecs(lengths(0, 50).filter(|n| *n < 10)).len(..=10);
    Runner::new().seed(1).cases(200).check(|src| {
        attempts += 1;
        src.draw(&rows);
    });
    assert_eq!(attempts, 200);
}

/// The depth of a tree, and how many nodes it has.
type Shape = (u32, u32);

fn parent(children: impl IntoIterator<Item = Shape>) -> Shape {
    children
        .into_iter()
        .fold((1, 1), |(depth, nodes), child| (depth.max(child.0 + 1), nodes + child.1))
}

#[test]
fn trees_reach_their_stated_depth_and_stay_small() {
    let leaf = just((0, 1));
    for trees in [
        recursive(leaf, |tree| tree.map(|child| parent([child]))),
        recursive(leaf, |tree| options(tree).map(parent)),
        recursive(leaf, |tree| (tree.clone(), tree).map(|(one, other)| parent([one, other]))),
        recursive(leaf, |tree| vecs(tree).map(parent)),
    ] {
        let trees = trees.max_depth(150);
        assert_met(256, &trees, &[|tree| tree.0 == 150, |tree| (65..150).contains(&tree.0)]);
        assert!(sample(&trees, 500).iter().all(|tree| tree.0 <= 150 && tree.1 < 5_000));
    }
}

#[test]
fn trees_grow_deep_on_either_side() {
    let sides = recursive(just((0, 0)), |tree| {
        (tree.clone(), tree).map(|(left, right)| (left.0 + 1, right.1 + 1))
    });
    assert_met(500, sides.max_depth(100), &[|sides| sides.0 > 80, |sides| sides.1 > 80]);
}

#[test]
fn a_huge_depth_keeps_to_the_depth_limit() {
    let chains = recursive(just(0), |chain| chain.map(|depth| depth + 1)).max_depth(u32::MAX);
    let trees = recursive(just((0, 1)), |tree| vecs(tree).map(parent)).max_depth(u32::MAX);
    let (mut attempts, mut deepest) = (0, (0, 0));
    Runner::new().seed(1).cases(200).check(|src| {
        attempts += 1;
        deepest = (deepest.0.max(src.draw(&chains)), deepest.1.max(src.draw(&trees).0));
    });
    assert!(attempts == 200 && deepest.0 >= 1000 && deepest.1 >= 300, "{attempts}, {deepest:?}");
}

#[test]
fn integers_fall_just_inside_their_bounds() {
    assert_met(
        500,
        ints(-777_777_777..=555_555_555),
        &[|n| (-777_777_775..-777_777_760).contains(n), |n| (555_555_540..555_555_554).contains(n)],
    );
}

#[test]
fn powers_of_two_come_in_any_range() {
    assert_met(
        2000,
        ints(70_000..=9_000_000u32),
        &[|n| *n == 1 << 20, |n| (n + 1).is_power_of_two(), |n| (n - 1).is_power_of_two()],
    );
    assert_met(500, ints(-9_000_000_000..=-70_000i64), &[|n| n.unsigned_abs().is_power_of_two()]);
    assert_met(500, ints(3 << 70..=3u128 << 100), &[|n| n.is_power_of_two()]);
}

#[test]
fn the_fiftieth_number_is_at_times_small() {
    let last = arrays::<50, _>(any::<i64>()).map(|numbers| numbers[49]);
    assert_met(300, last, &[|n| *n == 0, |n| *n == 1, |n| *n == 2]);
}

#[test]
fn floats_cover_every_band_of_magnitude() {
    let bands = |values: Vec<f64>| {
        BTreeSet::from_iter(values.iter().map(|x| (x.abs().log10() / 5.0).floor() as i32))
    };
    let wide = bands(sample(floats(-1e200..=1e200), 2000));
    assert!((-6..6).chain(38..40).all(|band| wide.contains(&band)), "{wide:?}");
    assert_met(
        256,
        floats(0.0..1.0f64),
        &[|x| (1e-8..1e-5).contains(x), |x| (1e-200..1e-100).contains(x)],
    );
    assert_met(256, floats(..=-1e3f32), &[|x| (-1e15..-1e12).contains(x)]);
}

#[cfg(feature = "arbitrary")]
#[test]
fn arbitrary_collections_are_as_large_as_our_own() {
    use nuif_property::from_arbitrary;

    let lists = sample(from_arbitrary::<Vec<u32>>(), 500);
    assert!(share(&lists, |list| list.len() >= 4) > 0.5);
    assert!(share(&lists, |list| list.len() > 50) > 0.05);
    assert!(lists.iter().any(|list| list.iter().filter(|n| *n % 2 == 0).count() > 10));
    let texts = sample(from_arbitrary::<String>(), 500);
    assert!(share(&texts, |text| text.len() >= 4) > 0.5);
    assert_met(
        256,
        from_arbitrary::<(Vec<u8>, Vec<Vec<bool>>)>(),
        &[|(one, other)| one.len() > 5 && other.len() > 2],
    );
}
