use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use nuif_property::prelude::*;

use crate::{assert_minimum, assert_misuse, sample};

#[test]
fn lengths_cover_their_range() {
    let lengths: BTreeSet<_> = sample(bytes().len(3..=20), 1000).iter().map(Vec::len).collect();
    assert_eq!(lengths, (3..=20).collect());
    assert!(sample(vecs(just(())).len(..=5000), 256).iter().any(|list| list.len() == 5000));
    assert!(sample(vecs(bytes().len(..=40)), 256).concat().iter().any(|inner| inner.len() == 40));
}

#[test]
fn a_size_drawn_first_shrinks_with_its_elements() {
    let has_large = |list: &Vec<u32>| list.iter().any(|n| *n >= 500);
    assert_minimum(
        ints(1..50usize).flat_map(|n| vecs(ints(0..1000)).len(n..=n)),
        has_large,
        vec![500],
    );
    let by_loop =
        from_fn(|src| (0..src.draw(ints(1..50))).map(|_| src.draw(ints(0..1000))).collect());
    assert_minimum(by_loop, has_large, vec![500]);
}

#[test]
fn sets_and_maps_keep_their_sizes_also_while_shrinking() {
    let is_large = |set: &BTreeSet<u8>| {
        assert!((3..=6).contains(&set.len()));
        set.last() >= Some(&100)
    };
    assert_minimum(btree_sets(any()).len(3..=6), is_large, [0, 1, 100].into());
    let has_true = |map: &BTreeMap<u8, bool>| map.values().any(|value| *value);
    assert_minimum(btree_maps(any(), any()).len(2..), has_true, [(0, false), (1, true)].into());
    assert_minimum(
        any::<HashMap<String, u8>>(),
        |map| !map.is_empty(),
        [(String::new(), 0)].into(),
    );
}

#[test]
fn a_set_can_fill_its_domain_but_not_exceed_it() {
    assert!(sample(hash_sets(any::<u8>()).len(256..), 5).iter().all(|set| set.len() == 256));
    assert!(sample(any::<HashSet<bool>>(), 100).iter().any(|set| set.len() == 2));
    assert_misuse("len", |src| src.draw(hash_sets(any::<bool>()).len(3..)));
    assert_misuse("len", |src| src.draw(vecs(ints(0..4)).len(5..).unique()));
    assert_misuse("subsequences(..).len", |src| src.draw(subsequences([1, 2]).len(3..)));
}

#[test]
fn unique_lists_differ_by_key() {
    let pairs = vecs(any::<(u8, u8)>()).unique_by(|pair| pair.1);
    assert_minimum(pairs, |pairs| pairs.len() > 1, vec![(0, 0), (0, 1)]);
}

#[test]
fn every_permutation_and_subsequence_comes() {
    assert_eq!(BTreeSet::from_iter(sample(permutations(0..4), 1000)).len(), 24);
    let subsequences = BTreeSet::from_iter(sample(subsequences(0..4), 1000));
    assert_eq!(subsequences.len(), 16);
    assert!(subsequences.iter().all(|values| values.is_sorted()));
}

#[test]
fn standard_types_shrink_through_their_parts() {
    assert_minimum(any::<Result<u8, Rc<str>>>(), |result| result.is_err(), Err("".into()));
    assert_minimum(
        any::<[Option<Box<u8>>; 2]>(),
        |pair| pair[0].is_some(),
        [Some(Box::new(0)), None],
    );
    assert_minimum(any::<VecDeque<bool>>(), |deque| deque.back() == Some(&true), [true].into());
    assert_minimum(any::<Range<u8>>(), |range| range.len() > 3, 0..4);
}

#[derive(Debug)]
enum Tree {
    Leaf(u8),
    Node(Vec<Tree>),
}

impl Tree {
    fn depth(&self) -> usize {
        match self {
            Self::Leaf(_) => 0,
            Self::Node(children) => 1 + children.iter().map(Self::depth).max().unwrap_or(0),
        }
    }

    fn largest(&self) -> u8 {
        match self {
            Self::Leaf(value) => *value,
            Self::Node(children) => children.iter().map(Self::largest).max().unwrap_or(0),
        }
    }
}

#[test]
fn recursive_values_vary_end_and_shrink_to_a_leaf() {
    let trees = recursive(any().map(Tree::Leaf), |inner| vecs(inner).map(Tree::Node)).max_depth(4);
    assert_eq!(BTreeSet::from_iter(sample(&trees, 500).iter().map(Tree::depth)), (0..=4).collect());
    assert_minimum(trees, |tree| tree.largest() > 200, Tree::Leaf(201));
}

#[test]
fn an_early_return_leaves_shrinking_intact() {
    let rows = from_fn(|src| {
        let mut row = Vec::new();
        src.try_repeat(.., |src| {
            row.push(src.draw(options(any::<u8>()))?);
            Some(())
        });
        row
    });
    assert_minimum((rows, any::<u8>()), |(row, last)| row.len() > 1 && *last > 4, (vec![0, 0], 5));
}

#[cfg(feature = "arbitrary")]
#[test]
fn arbitrary_types_shrink_through_their_bytes() {
    assert_minimum(
        nuif_property::from_arbitrary::<Vec<bool>>(),
        |list| list.len() > 1,
        vec![false, false],
    );
}

#[test]
fn a_number_is_an_exact_length() {
    Runner::new().seed(1).check(|src| {
        let lengths = [
            src.draw(bytes().len(4)).len(),
            src.draw(bytes().unique().len(4)).len(),
            src.draw(strings().len(4)).chars().count(),
            src.draw(hash_sets(any::<u8>()).len(4)).len(),
            src.draw(btree_maps(any::<u8>(), just(())).len(4)).len(),
            src.draw(subsequences(0..9).len(4)).len(),
        ];
        assert_eq!(lengths, [4; 6]);
    });
}

#[test]
fn a_length_may_be_any_range() {
    use std::ops::{Bound, RangeBounds};

    fn shortest(lengths: impl RangeBounds<usize>) -> usize {
        Runner::new().seed(1).find(bytes().len(lengths), |_| true).unwrap().len()
    }
    assert_eq!(
        [shortest(..), shortest(&1..&5), shortest((Bound::Excluded(1), Bound::Unbounded))],
        [0, 1, 2]
    );
    // The range alone says that these are `usize`.
    let (least, most) = ("3".parse().unwrap(), 2u8.into());
    let _ = (bytes().len(least..=3), bytes().len(1..most));
}

#[test]
fn one_of_reaches_each_of_32_different_generators() {
    macro_rules! constants {
        ($($number:literal)*) => { one_of(($(just(()).map(|()| $number),)*)) };
    }
    let numbers = constants!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    );
    for least in 0..32 {
        assert_eq!(Runner::new().seed(1).find(&numbers, |number| *number >= least), Some(least));
    }
}
