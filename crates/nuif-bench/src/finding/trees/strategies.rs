//! The trees in proptest.

use proptest::collection::vec;
use proptest::prelude::*;

use super::Regime;
use super::laws::{Arguments, Arity};
use super::maps::rbt::Colour;
use super::maps::{Bst, Map, Rbt, keys, with_keys};
use crate::finding::task::counted;
use crate::finding::tester::Subject;

const DEPTH: u32 = 5;
const DESIRED_SIZE: u32 = 16;

pub(super) fn arguments<T: Map + Subject>(
    regime: Regime,
    arity: Arity,
) -> impl Strategy<Value = Arguments<T>> {
    let mut tree = with_keys(regime.keys(), T::strategy);
    if regime == Regime::Filtered {
        tree = tree.prop_filter("the tree is not valid", |tree| counted(tree.is_valid())).boxed();
    }
    (vec(tree, arity.trees), vec(regime.keys(), arity.keys + arity.values))
        .prop_map(|(trees, numbers)| Arguments { trees, numbers })
}

pub(super) fn bsts() -> BoxedStrategy<Bst> {
    let entry = (keys(), keys());
    let nodes = move |inner: BoxedStrategy<Bst>| {
        (inner.clone(), entry.clone(), inner)
            .prop_map(|(left, entry, right)| Bst::node(left, entry, right))
    };
    Just(Bst::Leaf).prop_recursive(DEPTH, DESIRED_SIZE, 2, nodes).boxed()
}

pub(super) fn rbts() -> BoxedStrategy<Rbt> {
    let entry = (keys(), keys());
    let nodes = move |inner: BoxedStrategy<Rbt>| {
        (prop_oneof![Just(Colour::Red), Just(Colour::Black)], inner.clone(), entry.clone(), inner)
            .prop_map(|(colour, left, entry, right)| Rbt::node(colour, left, entry, right))
    };
    Just(Rbt::Leaf).prop_recursive(DEPTH, DESIRED_SIZE, 2, nodes).boxed()
}
