//! Binary search trees and red-black trees with planted bugs.
//!
//! The workloads are after ETNA (Shi et al., ICFP 2023), and their properties after Hughes, "How to
//! Specify It!".

mod catalogue;
#[cfg(test)]
mod enumeration;
mod laws;
pub(super) mod maps;
#[cfg(feature = "peers")]
mod strategies;

use std::ops::RangeInclusive;

use nuif_property::prelude::*;

use self::catalogue::{BST, BST_UNION, Catalogue, RBT};
use self::laws::{Arguments, Arity, Law};
use self::maps::{ANY_KEY, Bst, Map, Rbt, with_keys};
use super::task::{Task, counted};
use super::tester::{self, Subject, Tester};
use crate::{Input, Verdict};

/// Which numbers the trees hold, and how invalid trees are discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regime {
    /// Any `i32`, and the property assumes that its trees are valid.
    Assumed,
    /// Any `i32`, and each tree goes through a filter.
    Filtered,
    /// Keys and values from -10 to 10, with the assumption.
    SmallKeys,
}

impl Regime {
    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assumed => "Any `i32`, `assume`",
            Self::Filtered => "Any `i32`, `filter`",
            Self::SmallKeys => "Small keys, `assume`",
        }
    }

    fn keys(self) -> RangeInclusive<i32> {
        if self == Self::SmallKeys { -10..=10 } else { ANY_KEY }
    }
}

/// Each pair of a law and a bug that can break it.
pub fn tasks(tester: Tester, regime: Regime) -> Vec<Task> {
    let mut tasks = listed::<Bst, _>(BST, tester, regime);
    tasks.extend(listed::<Bst, _>(BST_UNION, tester, regime));
    tasks.extend(listed::<Rbt, _>(RBT, tester, regime));
    tasks
}

fn listed<T: Map + Subject, L: Law<T>>(
    catalogue: &Catalogue<L>,
    tester: Tester,
    regime: Regime,
) -> Vec<Task> {
    let pairs = catalogue.iter().flat_map(|(law, bugs)| bugs.iter().map(|bug| (*law, *bug)));
    let task = |(law, bug): (L, _)| {
        let judge = move |arguments: &Arguments<T>| {
            if !arguments.trees.iter().all(T::is_valid) {
                return Verdict::Reject;
            }
            Verdict::of(law.holds(Some(bug), arguments))
        };
        let input = match tester {
            Tester::Ours => ours(regime, law.arity()),
            #[cfg(feature = "peers")]
            Tester::Proptest => tester::from_strategy(strategies::arguments(regime, law.arity())),
        };
        Task::new(format!("{} {bug:?} {law:?}", T::NAME), input, judge)
    };
    pairs.map(task).collect()
}

fn ours<T: Map>(regime: Regime, arity: Arity) -> Input<Arguments<T>> {
    let tree = move |src: &mut Source| match regime {
        Regime::Filtered => src.draw(any::<T>().filter(|tree| counted(tree.is_valid()))),
        Regime::Assumed | Regime::SmallKeys => src.draw(any::<T>()),
    };
    let input = tester::from_generator(from_fn(move |src| Arguments {
        trees: (0..arity.trees).map(|_| tree(src)).collect(),
        numbers: (0..arity.keys + arity.values).map(|_| src.draw(ints(regime.keys()))).collect(),
    }));
    Input::new(move |run, property| {
        with_keys(regime.keys(), || input.check(run, move |arguments| property(arguments)));
    })
}

impl Subject for Bst {
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
        strategies::bsts()
    }
}

impl Subject for Rbt {
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
        strategies::rbts()
    }
}
