//! Values that hold each other back fall by a few steps in each round. This goes on in the
//! direction that a whole round took, as far as that leads.

use super::Shrinker;
use crate::tape::{Draft, Tree};

/// A fall is slow if this many more like it would not reach the origin.
const SLOW: u128 = 8;

/// The values on the tape when a round began.
pub(super) struct Start(Vec<i128>);

impl Start {
    pub(super) fn of(tree: &Tree) -> Self {
        Self(tree.nodes().iter().map(|node| node.value).collect())
    }

    pub(super) fn keep_going(&self, shrinker: &mut Shrinker<'_>) {
        let tree = shrinker.tree();
        if self.0.len() != tree.len() {
            return;
        }
        let change = |index: usize| Some((index, tree[index].value.checked_sub(self.0[index])?));
        let changes: Vec<(usize, i128)> =
            (0..tree.len()).filter_map(change).filter(|(_, change)| *change != 0).collect();
        let [(first, fall), _, ..] = changes[..] else { return };
        let rounds = tree[first].distance() / fall.unsigned_abs();
        if rounds < SLOW {
            return;
        }
        shrinker.lower_if_movable(rounds, |shrinker, left| {
            let taken = i128::try_from(rounds - left).unwrap_or(i128::MAX);
            shrinker.attempt(changes.iter().fold(Draft::of(&tree), |draft, (index, change)| {
                draft.set(*index, tree[*index].value.saturating_add(change.saturating_mul(taken)))
            }))
        });
    }
}
