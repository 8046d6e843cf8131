//! From values back to choices: every built-in generator, and what `Runner::shrink` makes of that.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{CString, OsString};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use nuif_property::fixture::Serde;
use nuif_property::prelude::*;

use crate::sample;

/// What the test is first given when `value` is to be shrunk.
fn replayed<G: Generator<Value: Debug>, T>(
    generator: G,
    value: G::Value,
    read: impl Fn(&G::Value) -> T,
) -> T {
    let mut seen = None;
    let shrunk = Runner::new().shrink(generator, value, |value| {
        seen = Some(read(value));
        false
    });
    assert!(shrunk.is_none());
    seen.unwrap()
}

/// By text, so that NaN equals itself and the two zeros differ.
#[track_caller]
pub(crate) fn assert_inverts<G: Generator<Value: Debug>>(generator: G) {
    for value in sample(&generator, 60) {
        let text = format!("{value:?}");
        assert_eq!(replayed(&generator, value, |it| format!("{it:?}")), text);
    }
}

#[track_caller]
fn assert_inverts_unordered<G: Generator<Value: Debug + Clone + PartialEq>>(generator: G) {
    for value in sample(&generator, 60) {
        assert_eq!(replayed(&generator, value.clone(), Clone::clone), value);
    }
}

#[track_caller]
fn assert_refuses<G: Generator<Value: Debug>>(generator: G, value: G::Value, reason: &str) {
    let shrink = AssertUnwindSafe(|| drop(Runner::new().shrink(generator, value, |_| true)));
    let message = *catch_unwind(shrink).unwrap_err().downcast::<String>().unwrap();
    assert!(message.starts_with(concat!("usage error in `shrink` at ", file!())), "{message}");
    assert!(message.contains(reason), "{message}");
}

#[test]
fn numbers_and_text() {
    assert_inverts((ints(-5..=5i8), any::<i128>(), any::<u128>(), ints(1000..usize::MAX)));
    assert_inverts((any::<f64>(), any::<f32>(), floats(-1.0..0.5), durations(..Duration::MAX)));
    assert_inverts((
        any::<char>(),
        chars(['é'..='ü']),
        strings(),
        strings().alphabet("xy").len(2..9),
    ));
    let nan = f32::from_bits(0xff80_0123);
    assert_eq!(replayed(any(), nan, |it: &f32| it.to_bits()), nan.to_bits());
}

#[test]
fn collections() {
    assert_inverts((vecs(bytes().len(1..4)), arrays::<3, _>(options(any::<bool>()))));
    assert_inverts((vecs(any::<u8>()).unique(), vecs(any::<i8>()).unique_by(|it| it / 2).len(3..)));
    assert_inverts((btree_sets(any::<i8>()).len(2..), btree_maps(strings(), any::<f32>())));
    assert_inverts_unordered(hash_maps(any::<(u8, bool)>(), hash_sets(any::<char>())));
}

#[test]
fn standard_types() {
    assert_inverts(any::<((), Box<u8>, Rc<str>, Arc<[u8]>, Cow<str>, Cow<[i8]>, PhantomData<u8>)>());
    assert_inverts(any::<(Cell<u8>, RefCell<String>, Mutex<i8>, RwLock<bool>)>());
    assert_inverts(any::<(Reverse<u8>, Wrapping<i8>, Saturating<u8>, NonZero<i16>, Ordering)>());
    assert_inverts(any::<(Result<u8, char>, Bound<u8>, Range<i8>, RangeInclusive<f32>, [u8; 2])>());
    assert_inverts(any::<(VecDeque<u8>, LinkedList<u8>, BinaryHeap<u8>, Option<Duration>)>());
    assert_inverts(any::<(BTreeSet<u8>, BTreeMap<u8, Ordering>)>());
    assert_inverts(any::<(CString, OsString, PathBuf, IpAddr, SocketAddr)>());
    assert_inverts_unordered(any::<HashMap<u8, HashSet<i8>>>());
}

#[test]
fn combinators() {
    let even = ints(0..500u32).map_with_inverse(|n| n * 2, |n| (n % 2 == 0).then_some(n / 2));
    assert_inverts((even.filter(|n| n % 3 > 0).boxed(), vecs(even).stored_as(Serde)));
    assert_inverts(one_of((even, ints(5..2000), ints(..3))).weights([1, 2, 0]));
    assert_inverts((one_of([ints(0..5), ints(9..20)]), one_of(vec![even.boxed(), any().boxed()])));
}

#[test]
fn values_that_cannot_be_compared() {
    let words = || select(["a", "bb", "c, d", "}"]);
    assert_inverts((just(7), words(), vecs(options(words())).len(..20)));
    assert_inverts(vecs(select([(1, 2), (2, 2), (1, 3), (2, 3)])).len(..12));
    assert_inverts(vecs(one_of((just(1), select([2, 3]), select([4, 5]), ints(9..12)))).len(..20));
    assert_inverts(one_of(((just(1), select([1, 2])), (select([2, 3]), select([3, 4, 5])))));
    assert_inverts(vecs(select([vec![], vec![1], vec![1, 2], vec![3]])).len(..8));
    assert_inverts((permutations(0..8), subsequences('a'..='j'), vecs(words()).unique()));
    assert_inverts(permutations([None, Some(1), Some(2), None, Some(1)]));
}

#[test]
fn members_that_cannot_be_compared() {
    let words = || select(["a", "bb", "c, d", "}"]);
    assert_inverts(btree_maps(words(), words()));
    assert_inverts(btree_maps(select(0..12), any::<u8>()));
    assert_inverts_unordered((hash_sets(select(0..9)), hash_maps(words(), (words(), any::<u8>()))));
}

#[test]
fn patterns() {
    for pattern in [
        r"[a-z]+@[a-z]+\.(com|org)",
        r"(a*)*b?(a|ab|c){2,5}",
        r"(a?){3,9}(|x)+",
        r"(?i)\bstraße\b \w{1,3}",
        r"(?m)(^[ab]*$\n){0,3}",
        r"((ab?){1,3}c?){2,4}",
    ] {
        assert_inverts(regex(pattern));
    }
    assert_refuses(regex("(a+)+(a|aa)*b"), "a".repeat(2_000), "does not match");
    assert_eq!(replayed(regex("(a|b)*c"), "ab".repeat(10_000) + "c", String::len), 20_001);
}

#[derive(Clone, Debug, PartialEq, Generate)]
enum Tree<T> {
    #[generate(weight = 0)]
    Hole,
    Leaf(T),
    Named {
        #[generate(from = select(["x", "y", "z"]))]
        name: &'static str,
        #[generate(from = ints(1..=9))]
        rank: u8,
    },
    Node(Vec<Self>),
}

fn trees() -> impl Generator<Value = Tree<u8>> {
    let leaf = |tree: &Tree<u8>| if let Tree::Leaf(it) = tree { Some(*it) } else { None };
    let node = |tree: &Tree<u8>| if let Tree::Node(it) = tree { Some(it.clone()) } else { None };
    let leaves = one_of((just(Tree::Hole), any().map_with_inverse(Tree::Leaf, leaf)));
    recursive(leaves, |inner| vecs(inner).map_with_inverse(Tree::Node, node)).max_depth(4)
}

#[test]
fn recursive_and_derived_types() {
    assert_inverts(trees());
    assert_inverts(any::<Tree<(bool, String)>>());
}

#[test]
fn a_value_that_cannot_be_made_is_a_usage_error_with_its_reason() {
    assert_refuses(vecs(ints(0..10)), vec![1, 10], "10 is outside the range 0..=9");
    assert_refuses(floats(0.0..), -0.0, "-0.0 is outside");
    assert_refuses(strings().len(..2), "ab".into(), "a length of 2 is above 1");
    assert_refuses(strings().alphabet("a"), "\x1b".into(), r"'\u{1b}' is not in the alphabet");
    assert_refuses(bytes().unique(), vec![1, 1], "two elements with one key");
    assert_refuses(any::<u8>().filter(|n| *n > 0), 0, concat!("the filter at ", file!()));
    assert_refuses(one_of((any::<u8>().map(|n| n / 2), ints(0..3))), 9, "has no inverse");
    assert_refuses(any::<u8>().map_with_inverse(|n| n / 2, |n| Some(*n)), 9, "another value");
    assert_refuses(select([1, 2]), 3, "no choice among");
    assert_refuses(permutations([1, 2, 3]), vec![1, 1, 2], "no choice among");
    assert_refuses(subsequences([1, 2]), vec![1, 2, 3], "none of the values");
    assert_refuses(any::<Tree<u8>>(), Tree::Hole, "`Hole` has a weight of 0");
    let nested = |depth| (0..depth).fold(Tree::Leaf(0), |tree, _| Tree::Node(vec![tree]));
    assert_refuses(trees(), nested(5), "deeper than its `max_depth`");
    assert_refuses(any::<Tree<u8>>(), nested(1_400), "the depth limit");
}

#[test]
fn a_given_value_shrinks_within_its_generator() {
    let runner = Runner::new();
    assert_eq!(runner.shrink(ints(50..100), 99, |_| true), Some(50));
    assert_eq!(runner.shrink(ints(50..100), 60, |n| *n > 60), None);
    let panics = |n: &u32| {
        assert!(*n < 70);
        true
    };
    assert_eq!(runner.shrink(any(), 99, panics), Some(70));
}

#[test]
fn large_values_shrink() {
    let list = Vec::from_iter(0..100_000u32);
    assert_eq!(Runner::new().shrink(any(), list, |it| it.contains(&77_777)), Some(vec![77_777]));
    let words = Vec::from_iter((0..3_000).map(|n| ["a", "b", "c"][n * n % 7 % 3]));
    let shrunk = Runner::new().shrink(vecs(select(["a", "b", "c"])), words, |it| it.contains(&"c"));
    assert_eq!(shrunk, Some(vec!["c"]));
}

#[test]
fn hash_order_does_not_reach_the_shrinker() {
    let tried = || {
        let mut tried = Vec::new();
        Runner::new().shrink(any(), HashSet::<u8>::from_iter(0..40), |set| {
            tried.push(BTreeSet::from_iter(set.clone()));
            set.len() > 3
        });
        tried
    };
    assert_eq!(tried(), tried());
}

#[test]
fn a_value_moves_to_a_simpler_branch_that_makes_it() {
    for seed in 0..5 {
        let token = |first| {
            let numbers =
                one_of((ints(0..1000), ints(0..1500).map(|n| n + 500))).weights([first, 1000]);
            let report = Runner::new().seed(seed).cases(9_000).run(|src| {
                assert_ne!(src.draw(&numbers), 777);
            });
            report.failures()[0].token().unwrap().to_owned()
        };
        assert_eq!(token(1), token(1_000_000), "seed {seed}");
    }
}

#[test]
fn a_value_goes_on_shrinking_in_its_new_branch() {
    let late = one_of((ints(0..1000), ints(0..=0).map(|n| n + 777))).weights([1, 1_000_000]);
    assert_eq!(Runner::new().seed(1).find(late, |n| (700..=777).contains(n)), Some(700));
    let texts = regex("[a-z][a-z][a-z]|[pq]r{1,2}k");
    let found = Runner::new().seed(1).find(texts, |text| text.ends_with("rk"));
    assert_eq!(found.unwrap(), "ark");
}

#[test]
fn looking_for_another_branch_runs_no_test() {
    let mut tried = Vec::new();
    Runner::new().shrink(one_of((ints(0..5), ints(10..1000))), 77, |n| {
        tried.push(*n);
        *n == 77
    });
    assert_eq!(tried.iter().filter(|n| **n == 77).count(), 1, "{tried:?}");
}
