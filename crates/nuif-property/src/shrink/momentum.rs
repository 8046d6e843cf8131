//! Values that hold each other back fall by a few steps in each round. This goes on in the
//! direction that a whole round took, as far as that leads.

use super::Shrinker;
use crate::tape::{Draft, Node, Tree};

/// A fall is slow if this many more like it would not reach the origin.
const SLOW: u128 = 8;

pub(super) fn keep_going(shrinker: &mut Shrinker<'_>, before: &Tree) {
    let tree = shrinker.tree();
    let is_same_node = |(old, new): (&Node, &Node)| (old.kind, old.depth) == (new.kind, new.depth);
    if before.len() != tree.len() || !before.nodes().iter().zip(tree.nodes()).all(is_same_node) {
        return;
    }
    let change = |index: usize| Some((index, tree[index].value.checked_sub(before[index].value)?));
    let changes: Vec<(usize, i128)> =
        (0..tree.len()).filter_map(change).filter(|(_, change)| *change != 0).collect();
    let Some(&(first, fall)) = changes.first() else { return };
    let rounds = tree[first].distance() / fall.unsigned_abs();
    if rounds < SLOW || changes.len() < 2 {
        return;
    }
    shrinker.lower_if_movable(rounds, |shrinker, left| {
        let taken = i128::try_from(rounds - left).unwrap_or(i128::MAX);
        shrinker.attempt(changes.iter().fold(Draft::of(&tree), |draft, (index, change)| {
            draft.set(*index, tree[*index].value.saturating_add(change.saturating_mul(taken)))
        }))
    });
}
