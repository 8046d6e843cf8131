//! Lowering one choice, or several that are equal or close.

use super::pace::{each_node, exact, loose};
use super::relations::{Relations, WINDOW};
use super::shrinker::Attempt;
use super::{Shrinker, floats, lines, search};
use crate::tape::{Draft, Kind, Node, position_of};

/// How many values below a number, and above its origin, are tried if it is settled, and if it is not and
/// the failing values may lie scattered.
const NEAR_SCAN: u128 = 10;
const FAR_SCAN: u128 = 256;

/// Tries a value for the choice that leads an edit.
pub(super) type Try<'a> = &'a mut dyn FnMut(&mut Shrinker, i128) -> Attempt;

pub(super) fn lower(shrinker: &mut Shrinker) {
    lines::follow_trend(shrinker);
    let is_wanted =
        |tree: &Relations, at: usize| tree[at].kind.has_value() && !tree[at].is_simplest();
    each_node(shrinker, is_wanted, |shrinker, tree, index| {
        let set = |value: i128| Draft::of(tree).set(index, value);
        match (tree[index], tree.target(index)) {
            (Node { kind: Kind::Target, .. }, _) | (Node { kind: Kind::Reference, .. }, None) => {}
            (Node { kind: Kind::Reference, min, value, .. }, Some(target)) => {
                let older = tree
                    .pool(target)
                    .map(|it| tree[it].value)
                    .filter(|it| (min..value).contains(it));
                shrinker.accepts_any(older.take(WINDOW).map(set).map(loose));
            }
            // A branch is no quantity: switching it waits for a stall unless its choices carry over.
            (node @ Node { kind: Kind::Branch | Kind::Flag, .. }, _) => {
                lower_value(shrinker, node, &mut |it, value| it.attempt(exact(set(value))));
            }
            (node, _) => {
                lower_value(shrinker, node, &mut |it, value| it.attempt(loose(set(value))))
            }
        }
    });
}

/// Takes a value as far down its order as `attempt` accepts.
pub(super) fn lower_value(shrinker: &mut Shrinker, mut node: Node, attempt: Try) {
    let (before, was_settled) =
        (shrinker.accepted(), shrinker.settled.contains(&(node.value, node.max)));
    let mut try_value = |shrinker: &mut Shrinker, node: &mut Node, value: i128| {
        let tried = if node.allows(value) { attempt(shrinker, value) } else { Attempt::Useless };
        node.value = if tried == Attempt::Accepted { value } else { node.value };
        tried
    };
    let (start, is_signed) = (node, node.kind == Kind::Integer);
    let mut firsts =
        if node.kind == Kind::Char { classes(&node) } else { vec![node.origin()] }.into_iter();
    if node.kind.precision().is_some() {
        floats::lower_float(shrinker, start, &mut |it, key| try_value(it, &mut node, key));
    } else if !firsts.any(|first| try_value(shrinker, &mut node, first) == Attempt::Accepted) {
        // The order is 0, 1, -1, 2, -2.
        if is_signed && node.value < 0 {
            try_value(shrinker, &mut node, start.value.saturating_neg());
        }
        let start = node;
        search::lower(shrinker, start.distance(), |it, at| {
            try_value(it, &mut node, start.at_distance(at))
        });
        let previous = i128::from(node.value > 0).saturating_sub(node.value);
        if is_signed && node.value != 0 {
            try_value(shrinker, &mut node, previous);
        }
    }
    let is_searched = shrinker.accepted() >= before + 3 || node.kind == Kind::Char;
    shrinker.settled.extend((was_settled || is_searched).then_some((node.value, node.max)));
}

/// Tests treat characters by class, so the first of each is tried before any search.
fn classes(node: &Node) -> Vec<i128> {
    let firsts = ['a', 'b', 'A', '0', ' ', '\0', '\n', '\u{80}', '\u{800}'].map(position_of);
    firsts
        .into_iter()
        .map(i128::from)
        .filter(|first| (node.min..node.value).contains(first))
        .collect()
}

/// A few simpler values, for an edit that has too many forms to search with.
pub(super) fn landmarks(node: &Node) -> Vec<i128> {
    let distances = [0, 1, node.distance() / 2, node.distance().saturating_sub(1)];
    let values =
        distances.into_iter().filter(|it| *it < node.distance()).map(|it| node.at_distance(it));
    if node.kind == Kind::Char { classes(node) } else { values.collect() }
}

/// For conditions that are no threshold, such as a remainder, a digit, a bit or a hash.
pub(super) fn scan(shrinker: &mut Shrinker) {
    let is_wanted = |tree: &Relations, at: usize| {
        tree.is_busy_number(at) && tree[at].kind.precision().is_none()
    };
    let mut far_scans = 0..2;
    each_node(shrinker, is_wanted, |shrinker, tree, index| {
        let (node, distance) = (tree[index], tree[index].distance());
        let attempt = |it: &mut Shrinker, at: u128| {
            it.attempt(loose(Draft::of(tree).set(index, node.at_distance(at))))
        };
        let accepts =
            |it: &mut Shrinker, at: u128| at < distance && attempt(it, at) == Attempt::Accepted;
        let is_far =
            !shrinker.is_settled(&node) && distance > NEAR_SCAN && far_scans.next().is_some();
        let reach = if is_far { FAR_SCAN } else { NEAR_SCAN.max(distance.ilog2().into()) };
        let powers = |base: u128| {
            (1..).map_while(move |it| base.checked_pow(it)).take_while(|it| *it < distance)
        };
        let steps =
            (2..=NEAR_SCAN).chain(powers(10)).chain(powers(2).filter(|bit| distance & bit != 0));
        // Borrowing from the highest digit or bit fills those below it.
        let borrows =
            [10, 2].into_iter().filter_map(|base| powers(base).last()).map(|it| distance % it + 1);
        let mut steps =
            steps.chain(borrows).chain(NEAR_SCAN..=reach).filter(|step| *step < distance);
        let Some(step) = steps.find(|step| accepts(shrinker, distance - step)) else {
            // Failing values may also come in clusters, far below.
            let reach = reach.max(if distance > 4096 { FAR_SCAN / 4 } else { 0 });
            (2..=reach).chain([distance / 10, distance / 3]).any(|small| accepts(shrinker, small));
            return;
        };
        // A step that works once may be a period: take as many of them as possible.
        let (rest, before) = (distance % step, shrinker.accepted());
        search::lower(shrinker, distance / step - 1, |it, n| attempt(it, rest + n * step));
        if step <= reach && shrinker.accepted() < before + 4 {
            let gap = FAR_SCAN.min(4 * step + 2 * NEAR_SCAN);
            search::lower_scattered(shrinker, distance - step, gap, attempt);
        }
        shrinker.settle(&[index]);
    });
}
