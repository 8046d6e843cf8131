//! Lowering single values, and groups of values that must stay equal or close.

use super::delete::WINDOW;
use super::shrinker::Attempt;
use super::{Shrinker, floats, references, search};
use crate::tape::{Draft, Kind, Node, Tree, lexical, position_of};

/// Integers at most this far apart may be bound by their difference.
const NEAR: u128 = 16;
/// How many small values and small steps a stalled integer tries.
const PROBES: u128 = 10;

pub(super) fn lower_each(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        if tree[index].kind.has_value() && !tree[index].is_simplest() {
            lower_all(shrinker, tree, &[index]);
        }
        false
    });
}

/// Lowers equal values as one, and close integers by one amount.
pub(super) fn lower_together(shrinker: &mut Shrinker) {
    let near = |left: &Node, right: &Node| {
        let gap = left.value.abs_diff(right.value);
        gap == 0
            || (left.kind.is_integer()
                && gap <= NEAR
                && left.distance().min(right.distance()) > 4 * NEAR)
    };
    let tree = shrinker.tree();
    let mut values = tree.find(|node| node.kind.is_quantity() && !node.is_simplest());
    values.sort_by_key(|index| (tree[*index].kind, tree[*index].value));
    let groups = values.chunk_by(|left, right| {
        tree[*left].kind == tree[*right].kind && near(&tree[*left], &tree[*right])
    });
    for group in groups.filter(|group| group.len() > 1) {
        let current = shrinker.tree();
        let is_unchanged = |index: &usize| current.nodes().get(*index) == Some(&tree[*index]);
        if group.iter().all(is_unchanged) {
            lower_all(shrinker, &current, group);
        }
    }
}

/// Moves all of `group` by the amount that takes its simplest member towards its origin.
fn lower_all(shrinker: &mut Shrinker, tree: &Tree, group: &[usize]) {
    let Some(lead) = group.iter().map(|index| tree[*index]).min_by_key(Node::distance) else {
        return;
    };
    let draft = |value: i128| {
        let moved = |index: usize| value.saturating_add(tree[index].value.wrapping_sub(lead.value));
        group.iter().fold(Draft::of(tree), |draft, index| draft.set(*index, moved(*index)))
    };
    let mut attempt = |shrinker: &mut Shrinker, value: i128| shrinker.attempt(draft(value));
    match lead.kind {
        Kind::Target => {}
        Kind::Reference => references::retarget(shrinker, tree, group[0]),
        Kind::Float | Kind::Float32 => floats::lower_float(shrinker, lead, &mut attempt),
        Kind::Char => lower_char(shrinker, lead, attempt),
        Kind::Integer => lower_signed(shrinker, lead, attempt),
        // A branch is no quantity: switching it waits for a stall unless its choices carry over.
        Kind::Branch | Kind::Flag => {
            search::lower(shrinker, lead.distance(), |shrinker, distance| {
                shrinker.attempt_exact(draft(lead.at_distance(distance)))
            })
        }
        _ => search::lower(shrinker, lead.distance(), |shrinker, distance| {
            attempt(shrinker, lead.at_distance(distance))
        }),
    }
}

/// Follows the order 0, 1, -1, 2, -2: the distance first, and then the other sign.
fn lower_signed(
    shrinker: &mut Shrinker,
    mut node: Node,
    mut attempt: impl FnMut(&mut Shrinker, i128) -> Attempt,
) {
    let mut try_value = |shrinker: &mut Shrinker, node: &mut Node, value: i128| {
        let tried = if node.allows(value) { attempt(shrinker, value) } else { Attempt::Useless };
        if tried == Attempt::Accepted {
            node.value = value;
        }
        tried
    };
    let origin = node.origin();
    if try_value(shrinker, &mut node, origin) == Attempt::Accepted {
        return;
    }
    if node.value < 0 {
        let mirrored = node.value.saturating_neg();
        try_value(shrinker, &mut node, mirrored);
    }
    let start = node;
    search::lower(shrinker, start.distance(), |shrinker, distance| {
        try_value(shrinker, &mut node, start.at_distance(distance))
    });
    let previous = if node.value > 0 { 1 - node.value } else { node.value.saturating_neg() };
    if node.value != 0 {
        try_value(shrinker, &mut node, previous);
    }
}

/// Tests treat characters by class, so the first of each class is tried before any search.
fn lower_char(
    shrinker: &mut Shrinker,
    node: Node,
    mut attempt: impl FnMut(&mut Shrinker, i128) -> Attempt,
) {
    let firsts =
        ['a', 'b', 'A', '0', ' ', '\0', '\n', '\u{80}'].map(|first| i128::from(position_of(first)));
    let mut simpler = firsts.into_iter().filter(|first| (node.min..node.value).contains(first));
    if !simpler.any(|first| attempt(shrinker, first) == Attempt::Accepted) {
        search::lower(shrinker, node.distance(), |shrinker, distance| {
            attempt(shrinker, node.at_distance(distance))
        });
    }
}

/// Lets two values exchange all their places, so that the simpler comes first. Keys and other
/// values that serve as names can be lowered in no other way.
pub(super) fn swap_values(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let identity = |at: &usize| (tree[*at].kind, tree[*at].min, tree[*at].max, tree[*at].value);
    let mut values = tree.find(|node| node.kind.is_quantity());
    values.sort_by_key(identity);
    let mut groups: Vec<&[usize]> =
        values.chunk_by(|left, right| identity(left) == identity(right)).collect();
    groups.sort();
    for (position, early) in groups.iter().enumerate() {
        for late in groups[position + 1..].iter().take(WINDOW) {
            let (first, second) = (tree[early[0]], tree[late[0]]);
            let is_alike =
                (first.kind, first.min, first.max) == (second.kind, second.min, second.max);
            let is_name = early.len() + late.len() > 2;
            if is_alike && is_name && lexical(&[second], &[first]).is_lt() {
                let draft = early.iter().fold(Draft::of(&tree), |it, at| it.set(*at, second.value));
                if shrinker.accepts(late.iter().fold(draft, |it, at| it.set(*at, first.value))) {
                    return;
                }
            }
        }
    }
}

/// For conditions that are no threshold, such as a remainder, a digit or a bit.
pub(super) fn probe_values(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let node = tree[index];
        if !(node.kind.is_integer() || node.kind == Kind::Char) || node.is_simplest() {
            return false;
        }
        let distance = node.distance();
        let attempt = |shrinker: &mut Shrinker, distance: u128| {
            shrinker.attempt(Draft::of(tree).set(index, node.at_distance(distance)))
        };
        // A step that works once is likely to be a period: take as many of them as possible.
        let powers = |base: u128| (1..).map_while(move |exponent| base.checked_pow(exponent));
        let below = |step: &u128| *step < distance;
        let steps = (2..=PROBES).take_while(below).chain(powers(10).skip(1).take_while(below));
        let bits = powers(2).take_while(below).filter(|bit| distance & bit != 0);
        for step in steps.chain(bits) {
            if attempt(shrinker, distance - step) == Attempt::Accepted {
                let rest = distance % step;
                search::lower(shrinker, distance / step - 1, |shrinker, count| {
                    attempt(shrinker, rest + count * step)
                });
                return true;
            }
        }
        let mut small =
            (2..=PROBES).chain([distance / 10, distance / 3]).filter(|small| *small < distance);
        small.any(|small| attempt(shrinker, small) == Attempt::Accepted)
    });
}
