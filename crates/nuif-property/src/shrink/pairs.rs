//! Edits of two numbers at once, for conditions on their sum or their difference.

use super::shrinker::Attempt;
use super::{Shrinker, search};
use crate::tape::{Draft, Kind, Node, Tree};

/// How many later numbers each number is paired with.
const PARTNERS: usize = 6;
/// A number this close to its origin is cheaper to lower than to pour.
const SMALL: u128 = 4;
/// Failed pourings in a row after which the sum is taken not to matter.
const TRANSFER_MISSES: u32 = 3;

/// Calls `visit` for each number that could be simpler and some later ones of its kind: the next
/// few, and the last, where a sum ends up.
fn for_each_pair(shrinker: &mut Shrinker, visit: fn(&mut Shrinker, &Tree, usize, usize)) {
    shrinker.for_each_node(|shrinker, tree, first| {
        if !tree[first].kind.is_quantity() || tree[first].is_simplest() {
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

/// What the second number becomes if the first falls to `value` and their sum stays.
fn balanced(giver: &Node, taker: &Node, value: i128) -> i128 {
    match giver.kind.precision() {
        Some(precision) => precision.key(
            precision.value(taker.value) + (precision.value(giver.value) - precision.value(value)),
        ),
        None => taker.value.saturating_add(giver.value.saturating_sub(value)),
    }
}

/// Moves as much of the first number to the second as that can hold.
fn pour(shrinker: &mut Shrinker, tree: &Tree, first: usize, second: usize) -> Attempt {
    let (giver, taker) = (tree[first], tree[second]);
    let mut attempt = |given: i128, taken: i128| {
        shrinker.attempt(Draft::of(tree).set(first, given).set(second, taken))
    };
    let sum = balanced(&giver, &taker, giver.origin());
    if taker.allows(sum) {
        return attempt(giver.origin(), sum);
    }
    // Code under test may wrap where the range does.
    let width = taker.max.wrapping_sub(taker.min).wrapping_add(1);
    if giver.kind.is_integer() && width > 0 && width.count_ones() == 1 {
        let wrapped = taker.min + sum.wrapping_sub(taker.min).rem_euclid(width);
        if attempt(giver.origin(), wrapped) == Attempt::Accepted {
            return Attempt::Accepted;
        }
    }
    let bound = sum.clamp(taker.min, taker.max);
    attempt(balanced(&taker, &giver, bound), bound)
}

/// Pours numbers into later ones before any is searched: if only their sum matters, most vanish.
pub(super) fn transfer(shrinker: &mut Shrinker) {
    let mut misses = 0;
    shrinker.for_each_node(|shrinker, tree, first| {
        let giver = tree[first];
        if misses >= TRANSFER_MISSES
            || !giver.kind.is_quantity()
            || giver.kind == Kind::Char
            || giver.distance() <= SMALL
        {
            return false;
        }
        let is_taker =
            |node: &Node| (node.kind, node.max) == (giver.kind, giver.max) && !node.is_simplest();
        let takers =
            (first + 1..tree.len()).filter(|second| is_taker(&tree[*second])).take(PARTNERS);
        let mut tries = takers.map(|second| pour(shrinker, tree, first, second));
        match tries.find(|tried| matches!(tried, Attempt::Accepted | Attempt::Passed)) {
            Some(Attempt::Accepted) => misses = 0,
            Some(_) => misses += 1,
            None => {}
        }
        false
    });
}

/// Lowers the first number and gives the difference to the second.
pub(super) fn redistribute(shrinker: &mut Shrinker) {
    for_each_pair(shrinker, |shrinker, tree, first, second| {
        let (giver, taker) = (tree[first], tree[second]);
        if giver.kind == Kind::Char
            || pour(shrinker, tree, first, second) == Attempt::Accepted
            || !giver.kind.is_integer()
        {
            return;
        }
        search::lower_if_movable(shrinker, giver.distance(), |shrinker, distance| {
            let given = giver.at_distance(distance);
            match balanced(&giver, &taker, given) {
                taken if taker.allows(taken) => {
                    shrinker.attempt(Draft::of(tree).set(first, given).set(second, taken))
                }
                _ => Attempt::Useless,
            }
        });
    });
}

/// Takes one step back in the order and makes up for it with later values, as 300 becomes 299 and
/// 1000 becomes 999. The other passes then lower those again.
pub(super) fn borrow(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let (node, draft) = (tree[index], Draft::of(tree));
        let (draft, later) = match node.kind {
            _ if node.is_simplest() => return false,
            Kind::Sequence => {
                (draft.cut(index + 1), tree.span(index + 1).end..tree.span(index).end)
            }
            kind if kind.is_quantity() => {
                (draft.set(index, one_step_back(&node)), index + 1..tree.len())
            }
            _ => return false,
        };
        let later: Vec<usize> =
            later.filter(|at| tree[*at].kind.is_quantity()).take(PARTNERS).collect();
        if !later.is_empty() {
            shrinker
                .attempt(later.iter().fold(draft, |draft, at| draft.set(*at, extreme(&tree[*at]))));
        }
        false
    });
}

fn one_step_back(node: &Node) -> i128 {
    match node.kind.precision() {
        Some(precision) => {
            let value = precision.value(node.value);
            precision.key((value.abs().ceil() - 1.0).copysign(value))
        }
        None => node.at_distance(node.distance() - 1),
    }
}

/// The furthest finite value on this node's side of its origin.
fn extreme(node: &Node) -> i128 {
    let finite =
        node.kind.precision().map_or(i128::MAX, |precision| precision.key(f64::INFINITY) - 1);
    if node.value < node.origin() { node.min.max(!finite) } else { node.max.min(finite) }
}

/// Lowers both numbers by one amount.
pub(super) fn lower_pairs(shrinker: &mut Shrinker) {
    for_each_pair(shrinker, |shrinker, tree, first, second| {
        let (left, right) = (tree[first], tree[second]);
        if left.kind.precision().is_some() {
            return;
        }
        // A signed partner may follow past its origin, where it keeps the difference.
        let is_same_side = (left.value < left.origin()) == (right.value < right.origin());
        let direction = if is_same_side || right.is_simplest() { 1 } else { -1 };
        search::lower_if_movable(shrinker, left.distance(), |shrinker, distance| {
            let lowered = left.at_distance(distance);
            let partner = right
                .value
                .saturating_add(lowered.saturating_sub(left.value).saturating_mul(direction));
            if right.allows(partner) {
                shrinker.attempt(Draft::of(tree).set(first, lowered).set(second, partner))
            } else {
                Attempt::Useless
            }
        });
    });
}

/// Lowers both numbers in proportion, by lowering their common factor.
pub(super) fn scale_pairs(shrinker: &mut Shrinker) {
    for_each_pair(shrinker, |shrinker, tree, first, second| {
        let (left, right) = (tree[first].value, tree[second].value);
        let factor = i128::try_from(gcd(left.unsigned_abs(), right.unsigned_abs())).unwrap_or(1);
        if tree[first].kind != Kind::Integer || right == 0 || factor < 2 {
            return;
        }
        search::lower_if_movable(shrinker, factor.unsigned_abs() - 1, |shrinker, above_one| {
            let scaled = |value: i128| value / factor * (above_one as i128 + 1);
            shrinker.attempt(Draft::of(tree).set(first, scaled(left)).set(second, scaled(right)))
        });
    });
}

fn gcd(left: u128, right: u128) -> u128 {
    if right == 0 { left } else { gcd(right, left % right) }
}
