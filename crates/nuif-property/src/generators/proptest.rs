//! proptest's strategies.

use std::panic::Location;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::Generator;
use crate::source::walk::{Walker, walk};
use crate::source::{Source, usage_error_at};
use crate::tape::Move;

/// Sixteen times what proptest allows. With `prop_flat_map`, a strategy can go on for millions.
const MOST_MOVES: u32 = 1 << 14;

/// The values of a proptest strategy. They shrink as they do in proptest, for up to 16,384
/// attempts, and are stored and replayed like any others.
///
/// ```
/// # use nuif_property::{from_proptest, prelude::*};
/// let lists = from_proptest(proptest::collection::vec(0..1000u32, 0..50));
/// let found = Runner::new().find(lists, |list| list.iter().any(|n| *n >= 900));
/// assert_eq!(found, Some(vec![900]));
/// ```
///
/// If the strategy gives up, as a filter does after 65,536 misses, that is a usage error. A closure
/// in the strategy must own what it captures.
#[track_caller]
pub fn from_proptest<S: Strategy<Tree: 'static>>(strategy: S) -> FromProptest<S> {
    FromProptest { strategy, place: Location::caller() }
}

/// See [`from_proptest`].
#[derive(Clone, Copy, Debug)]
pub struct FromProptest<S> {
    strategy: S,
    place: &'static Location<'static>,
}

impl<S: Strategy<Tree: 'static>> Generator for FromProptest<S> {
    type Value = S::Value;

    fn generate(&self, src: &mut Source) -> S::Value {
        walk(src, |seed| match self.strategy.new_tree(&mut runner(seed)) {
            Ok(tree) => Tree { tree, moves_left: MOST_MOVES },
            Err(reason) => usage_error_at(
                self.place.into(),
                "from_proptest",
                format_args!("the strategy gave up: {reason}"),
            ),
        })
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

struct Tree<T> {
    tree: T,
    moves_left: u32,
}

impl<T: ValueTree + 'static> Walker for Tree<T> {
    type Value = T::Value;

    fn value(&self) -> T::Value {
        self.tree.current()
    }

    fn go(&mut self, next: Move) -> bool {
        let Some(moves_left) = self.moves_left.checked_sub(1) else { return false };
        self.moves_left = moves_left;
        match next {
            Move::Down => self.tree.simplify(),
            Move::Aside => self.tree.complicate(),
        }
    }
}
