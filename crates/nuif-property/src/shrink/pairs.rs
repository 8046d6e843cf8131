//! Edits of two numbers at once, for conditions on their sum or their difference.

use super::Shrinker;
use super::attempt::Tried;
use crate::tape::{Draft, Node, Tree};

/// How many later numbers each number is paired with.
const PARTNERS: usize = 6;

fn is_number(node: &Node) -> bool {
    node.kind.is_integer() || node.kind.precision().is_some()
}

/// Calls `visit` for each number that could be simpler and some later ones of its kind: the next
/// few, and the last, where a sum ends up.
fn for_each_pair(shrinker: &mut Shrinker<'_>, visit: fn(&mut Shrinker<'_>, &Tree, usize, usize)) {
    shrinker.for_each_node(|shrinker, tree, first| {
        if !is_number(&tree[first]) || tree[first].is_simplest() {
            return false;
        }
        let later =
            || (first + 1..tree.len()).filter(|second| tree[*second].kind == tree[first].kind);
        let with_room = later().rfind(|second| tree[*second].value != tree[*second].max);
        let before = shrinker.accepted();
        for second in with_room.into_iter().chain(later().take(PARTNERS)) {
            if shrinker.accepted() == before {
                visit(shrinker, tree, first, second);
            }
        }
        false
    });
}

/// Lowers the first number and gives the difference to the second.
pub(super) fn redistribute(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, tree, first, second| {
        let (giver, taker) = (tree[first], tree[second]);
        let draft = |given: i128, taken: i128| Draft::of(tree).set(first, given).set(second, taken);
        if let Some(precision) = giver.kind.precision() {
            let amount = precision.value(giver.value) - precision.value(giver.origin());
            shrinker.attempt(draft(
                giver.origin(),
                precision.key(precision.value(taker.value) + amount),
            ));
            return;
        }
        let sum = |distance: u128| {
            taker.value.saturating_add(giver.value.saturating_sub(giver.at_distance(distance)))
        };
        // Code under test may wrap where the range does.
        let width = taker.max.wrapping_sub(taker.min).wrapping_add(1);
        if !taker.allows(sum(0)) && width > 0 && width.count_ones() == 1 {
            let wrapped = taker.min + sum(0).wrapping_sub(taker.min).rem_euclid(width);
            if shrinker.accepts(draft(giver.origin(), wrapped)) {
                return;
            }
        }
        let room =
            taker.value.abs_diff(if giver.value > giver.origin() { taker.max } else { taker.min });
        let floor = giver.distance().saturating_sub(room);
        lower_if_movable(shrinker, giver.distance() - floor, |shrinker, distance| {
            shrinker.attempt(draft(giver.at_distance(floor + distance), sum(floor + distance)))
        });
    });
}

/// Lowers both numbers by one amount.
pub(super) fn lower_pairs(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, tree, first, second| {
        let (left, right) = (tree[first], tree[second]);
        if !left.kind.is_integer() {
            return;
        }
        // A signed partner may follow past its origin, where it keeps the difference.
        let is_same_side = (left.value < left.origin()) == (right.value < right.origin());
        let direction = if is_same_side || right.is_simplest() { 1 } else { -1 };
        lower_if_movable(shrinker, left.distance(), |shrinker, distance| {
            let lowered = left.at_distance(distance);
            let partner = right
                .value
                .saturating_add(lowered.saturating_sub(left.value).saturating_mul(direction));
            if right.allows(partner) {
                shrinker.attempt(Draft::of(tree).set(first, lowered).set(second, partner))
            } else {
                Tried::Useless
            }
        });
    });
}

/// Most pairs are unrelated, so a search starts only once the whole way or one step has worked.
fn lower_if_movable(
    shrinker: &mut Shrinker<'_>,
    distance: u128,
    mut attempt: impl FnMut(&mut Shrinker<'_>, u128) -> Tried,
) {
    if distance > 0
        && attempt(shrinker, 0) != Tried::Accepted
        && attempt(shrinker, distance - 1) == Tried::Accepted
    {
        shrinker.lower(distance - 1, attempt);
    }
}
