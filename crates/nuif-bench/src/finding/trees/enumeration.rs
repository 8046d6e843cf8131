//! Tries every small input, to show that the catalogue is right and the correct code passes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::catalogue::{BST, BST_UNION, Catalogue, RBT};
use super::laws::{Arguments, Arity, Law, MapLaw};
use super::maps::rbt::Colour;
use super::maps::{Bst, Bug, Map, Rbt};

trait Enumerable: Map {
    /// The valid trees of `size` nodes, with this value under every key.
    fn all(size: usize, value: i32) -> Vec<Self>;

    /// The keys that are worth trying on them.
    fn probes(size: usize) -> Range<i32>;
}

impl Enumerable for Bst {
    fn all(size: usize, value: i32) -> Vec<Self> {
        ordered(size, Self::probes(size), value)
    }

    fn probes(_: usize) -> Range<i32> {
        0..5
    }
}

impl Enumerable for Rbt {
    fn all(size: usize, value: i32) -> Vec<Self> {
        balanced(size, 0, value).into_iter().filter(Self::is_valid).collect()
    }

    fn probes(size: usize) -> Range<i32> {
        -2..3 * size as i32
    }
}

fn ordered(size: usize, keys: Range<i32>, value: i32) -> Vec<Bst> {
    let mut trees = if size == 0 { vec![Bst::Leaf] } else { Vec::new() };
    for (key, before) in keys.clone().flat_map(|key| (0..size).map(move |before| (key, before))) {
        for left in ordered(before, keys.start..key, value) {
            let rights = ordered(size - 1 - before, key + 1..keys.end, value).into_iter();
            trees.extend(rights.map(|right| Bst::node(left.clone(), (key, value), right)));
        }
    }
    trees
}

/// Keys are three apart from `least` on, so that two new ones fit between any neighbours.
fn balanced(size: usize, least: i32, value: i32) -> Vec<Rbt> {
    let mut trees = if size == 0 { vec![Rbt::Leaf] } else { Vec::new() };
    for before in 0..size {
        let key = least + 3 * before as i32;
        let rights = balanced(size - 1 - before, key + 3, value);
        for left in balanced(before, least, value) {
            for right in &rights {
                let node = |colour| Rbt::node(colour, left.clone(), (key, value), right.clone());
                trees.extend([Colour::Red, Colour::Black].map(node));
            }
        }
    }
    trees.retain(|tree| tree.black_height().is_some());
    trees
}

/// Every list of `count` trees that have `size` nodes in all. No two of them share a value.
fn forests<T: Enumerable>(count: usize, size: usize) -> Vec<Vec<T>> {
    if count == 1 {
        return T::all(size, 1).into_iter().map(|tree| vec![tree]).collect();
    }
    let mut all = Vec::new();
    for own in 0..=size {
        let lasts = T::all(own, count as i32);
        for forest in forests::<T>(count - 1, size - own) {
            all.extend(lasts.iter().map(|last| forest.iter().chain([last]).cloned().collect()));
        }
    }
    all
}

/// Every list of keys, followed by values that are in no tree.
fn numbers(Arity { keys, values, .. }: Arity, probes: &Range<i32>) -> Vec<Vec<i32>> {
    (0..keys).fold(vec![(7..).take(values).collect()], |tails, _| {
        let prepend = |key| tails.iter().map(move |tail: &Vec<i32>| [&[key], &tail[..]].concat());
        probes.clone().flat_map(prepend).collect()
    })
}

fn assert_is_exact<T: Enumerable, L: Law<T>>(catalogue: &Catalogue<L>, nodes: fn(L) -> usize) {
    let lists = BST.iter().chain(RBT).map(|it| it.1).chain(BST_UNION.iter().map(|it| it.1));
    let bugs: BTreeSet<Bug> = lists.flatten().copied().collect();
    for &(law, listed) in catalogue {
        let mut unseen = bugs.clone();
        for size in 0..=nodes(law) {
            for trees in forests::<T>(law.arity().trees, size) {
                for numbers in numbers(law.arity(), &T::probes(size)) {
                    let arguments = Arguments { trees: trees.clone(), numbers };
                    assert!(law.holds(None, &arguments), "{law:?} fails on {arguments:?}");
                    unseen.retain(|bug| law.holds(Some(*bug), &arguments));
                }
            }
        }
        assert_eq!(Vec::from_iter(&bugs - &unseen), listed, "{law:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_catalogue_lists_the_bugs_that_break_each_law() {
    assert_is_exact::<Bst, _>(BST, |_| 4);
    assert_is_exact::<Bst, _>(BST_UNION, |_| 4);
    assert_is_exact::<Rbt, _>(RBT, |law| if law == MapLaw::DeleteValid { 12 } else { 9 });
}
