//! proptest's strategies.

use std::panic::Location;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::Generator;
use crate::source::walk::{Walker, walk};
use crate::source::{Rejection, Source};

/// The values of a proptest strategy. They shrink as they do in proptest, with no limit on the number of
/// attempts, and are stored and replayed like any others.
///
/// ```
/// # use nuif_property::{from_proptest, prelude::*};
/// let lists = from_proptest(proptest::collection::vec(0..1000u32, 0..50));
/// let found = Runner::new().find(lists, |list| list.iter().any(|n| *n >= 900));
/// assert_eq!(found, Some(vec![900]));
/// ```
///
/// If the strategy gives up, as a filter does after 65,536 misses, the case is rejected.
#[track_caller]
pub fn from_proptest<S: Strategy>(strategy: S) -> FromProptest<S> {
    FromProptest { strategy, place: Location::caller() }
}

/// See [`from_proptest`].
#[derive(Clone, Copy, Debug)]
pub struct FromProptest<S> {
    strategy: S,
    place: &'static Location<'static>,
}

impl<S: Strategy> Generator for FromProptest<S> {
    type Value = S::Value;

    fn generate(&self, src: &mut Source) -> S::Value {
        match walk(src, |seed| self.strategy.new_tree(&mut runner(seed)).ok().map(Tree)) {
            Some(Tree(tree)) => tree.current(),
            None => src.abandon(Rejection::Filter(self.place.into())),
        }
    }
}

/// The settings that a strategy reads have proptest's defaults, whatever the environment says. A stored
/// case must give the same value on every machine.
fn runner(seed: u64) -> TestRunner {
    let config = Config {
        cases: 256,
        max_local_rejects: 65_536,
        max_flat_map_regens: 1_000_000,
        failure_persistence: None,
        ..Config::default()
    };
    let key = [seed.to_le_bytes(); 4];
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, key.as_flattened()))
}

struct Tree<T>(T);

/// After a candidate that passes, proptest asks for a less simple one.
impl<T: ValueTree> Walker for Tree<T> {
    fn step(&mut self, passed_over: usize) -> bool {
        self.0.simplify() && (0..passed_over).all(|_| self.0.complicate())
    }
}
