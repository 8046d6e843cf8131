//! Lowering a number while others move with it: to keep a gap, a ratio, a sum or a weighted sum.

use std::rc::Rc;

use super::numbers::lower_value;
use super::pace::{each_node, loose};
use super::relations::{Relations, WINDOW};
use super::shrinker::Attempt;
use super::{Shrinker, relabel, search};
use crate::tape::{Draft, Kind, Node, Tree};

/// Integers at most this far apart may be bound by their difference.
const NEAR: u128 = 16;

/// How a number follows the one that leads.
#[derive(Clone, Copy)]
enum Bond {
    /// It moves by the second amount for each first amount that the leader moves.
    Slope(i128, i128),
    /// It keeps to the line through an earlier pair of values, at some distance from it.
    Through {
        lead: f64,
        own: f64,
        slack: f64,
    },
    Product,
    /// It goes as far from its origin as it can, as 300 becomes 299. It is lowered again later.
    Extreme,
}

const OFFSET: Bond = Bond::Slope(1, 1);
const RATIO: Bond = Bond::Through { lead: 0.0, own: 0.0, slack: 0.0 };

/// The numbers that follow.
type Line = Vec<(usize, Bond)>;

fn gcd(left: u128, right: u128) -> u128 {
    if right == 0 { left } else { gcd(right, left % right) }
}

/// The number that a value of this node stands for.
fn real(node: &Node, value: i128) -> f64 {
    let whole =
        if node.kind == Kind::Unsigned { value.abs_diff(i128::MIN) as f64 } else { value as f64 };
    node.kind.precision().map_or(whole, |it| it.value(value))
}

/// The value of `node` when `lead` goes to `to`.
fn follow(bond: Bond, lead: &Node, to: i128, node: &Node) -> Option<i128> {
    let (precision, own) = (node.kind.precision(), real(node, node.value));
    let (from, moved) = (real(lead, lead.value), real(lead, to) - real(lead, lead.value));
    let finite = precision.map_or(i128::MAX, |it| it.key(f64::INFINITY) - 1);
    let change = match bond {
        Bond::Extreme if node.value < node.origin() => return Some(node.min.max(!finite)),
        Bond::Extreme => return Some(node.max.min(finite)),
        Bond::Slope(run, rise) if precision.or(lead.kind.precision()).is_none() => {
            return node.value.checked_add(to.checked_sub(lead.value)?.checked_mul(rise)? / run);
        }
        Bond::Slope(run, rise) => moved * rise as f64 / run as f64,
        Bond::Through { lead, own: old, slack } => moved * (own - old) / (from - lead) + slack,
        Bond::Product => own * from / real(lead, to) - own,
    };
    let whole = node.value.saturating_add(change.round() as i128);
    change.is_finite().then(|| precision.map_or(whole, |it| it.key(own + change)))
}

fn try_line(it: &mut Shrinker, tree: &Tree, index: usize, line: &Line, to: i128) -> Attempt {
    let draft = line.iter().try_fold(Draft::of(tree).set(index, to), |draft, &(at, bond)| {
        let value = follow(bond, &tree[index], to, &tree[at])?;
        tree[at].allows(value).then(|| draft.set(at, value))
    });
    draft.map_or(Attempt::Useless, |draft| it.attempt(loose(draft)))
}

/// Most lines lead nowhere, so one is searched only if one of its first steps will do.
fn lower_along(shrinker: &mut Shrinker, tree: &Tree, index: usize, line: &Line) -> bool {
    let (lead, distance, before) = (tree[index], tree[index].distance(), shrinker.accepted());
    let mut attempt = |it: &mut Shrinker, to: i128| try_line(it, tree, index, line, to);
    // Whole followers allow only steps of a certain size.
    let common = |at: usize| gcd(lead.value.unsigned_abs(), tree[at].value.unsigned_abs());
    let unit = match line[..] {
        [] => return false,
        _ if lead.kind.precision().is_some() => 1,
        [(_, Bond::Slope(run, _)), ..] => run.unsigned_abs(),
        [(at, Bond::Through { lead: 0.0, slack: 0.0, .. })] if common(at) > 1 => {
            lead.value.unsigned_abs() / common(at)
        }
        [(_, Bond::Product)] => {
            distance - distance / (2..64).find(|it| distance % it == 0).unwrap_or(distance)
        }
        _ => 1,
    };
    let (count, rest) = (distance / unit.max(1), distance % unit.max(1));
    let at = |count: u128| lead.at_distance(rest + count * unit);
    let step = |steps: u128| match lead.kind.precision().map(|it| (it, it.value(lead.value))) {
        Some((it, value)) => it.key((value.abs().ceil() - steps as f64).copysign(value)),
        None => at(count - steps),
    };
    let mut tries = (1..=count.min(64)).map(|steps| (steps, attempt(shrinker, step(steps))));
    // A filter says nothing of the next step, and a single step may hit some other coincidence.
    let is_telling = |(steps, tried): &(u128, Attempt)| match tried {
        Attempt::Filtered => false,
        Attempt::Assumed => *steps > 3,
        _ => true,
    };
    let Some((steps, Attempt::Accepted)) = tries.find(is_telling) else { return false };
    if unit > 1 {
        search::lower(shrinker, count - steps, |it, count| attempt(it, at(count)));
    } else {
        lower_value(shrinker, Node { value: step(steps), ..lead }, &mut attempt);
    }
    if shrinker.accepted() >= before + 3 {
        shrinker.settle(&Vec::from_iter(line.iter().map(|(at, _)| *at)));
    }
    true
}

pub(super) fn lower_along_lines(shrinker: &mut Shrinker) {
    each_node(shrinker, Relations::is_busy_number, |shrinker, tree, index| {
        let (lead, partners) = (tree[index], tree.partners(index));
        let pairs = |bond: Bond| partners.iter().map(move |at| vec![(*at, bond)]);
        let is_amount = |line: &Line| {
            lead.kind != Kind::Char && lead.distance().max(tree[line[0].0].distance()) > 2
        };
        let mut lines: Vec<Line> = pairs(Bond::Slope(1, -1)).chain(pairs(OFFSET)).collect();
        lines.extend(pairs(RATIO).chain(pairs(Bond::Product)).filter(is_amount));
        let later = (index + 1..tree.len()).filter(|at| tree[*at].kind.is_quantity());
        lines.push(later.take(WINDOW / 2).map(|at| (at, Bond::Extreme)).collect());
        let busy = tree.later(lead.kind, index).iter().filter(|at| tree.is_busy(**at)).take(WINDOW);
        lines.extend([OFFSET, RATIO].map(|bond| busy.clone().map(|at| (*at, bond)).collect()));
        // What fails may come again at the next word, page or round number.
        let periods = [2, 8, 10, 16, 64]
            .into_iter()
            .filter(|_| lead.kind.is_integer() && !shrinker.is_settled(&lead));
        lines.extend(periods.map(|it| busy.clone().map(|at| (*at, Bond::Slope(it, it))).collect()));
        // Trades at other rates matter where the sum must be exact, and no search has then moved.
        let rates =
            [1, 2, 3, 5].into_iter().flat_map(|run| [1, 2, 3, 4, 5, 10].map(|rise| (run, rise)));
        let rates =
            rates.filter(|(run, rise)| gcd(*run, *rise) == 1 && !shrinker.is_settled(&lead));
        let trades =
            rates.flat_map(|(run, rise)| pairs(Bond::Slope(run as i128, -(rise as i128))).take(3));
        lines.extend(trades.filter(is_amount));
        // The other side of a neighbour may be as good, for this number alone or with those after it.
        let mirrored = |(axis, count): (usize, usize)| {
            let mut numbers = [&index].into_iter().chain(busy.clone()).take(count);
            numbers.try_fold(Draft::of(tree), |draft, at| {
                Some(draft.set(
                    *at,
                    follow(Bond::Slope(1, -1), &tree[axis], tree[*at].value, &tree[axis])?,
                ))
            })
        };
        let axes = tree.earlier(lead.kind, index).iter().rev().take(2);
        let mirrors = axes.flat_map(|axis| [(*axis, 1), (*axis, WINDOW)]).filter_map(mirrored);
        if !lines.iter().any(|line| lower_along(shrinker, tree, index, line))
            && shrinker.accepts_any(mirrors.map(loose))
        {
            shrinker.settle(&Vec::from_iter(busy.copied().chain([index])));
        }
    });
}

/// Numbers that hold each other back go down in turns, a little in each round. So those that have all
/// moved since the last round are moved together.
pub(super) fn follow_trend(shrinker: &mut Shrinker) {
    // These are from before and after this was last done.
    let tree = shrinker.tree();
    let [older, old] = shrinker.last_round.take().unwrap_or([shrinker.tree(), shrinker.tree()]);
    let has_moved =
        |at: &usize| old[*at].kind == tree[*at].kind && old[*at].value != tree[*at].value;
    let is_comparable = old.len() == tree.len() && older.len() == tree.len();
    let mut moved =
        (0..tree.len()).filter(|at| is_comparable && tree.is_busy_number(*at)).filter(has_moved);
    if let Some(lead) = moved.next().filter(|lead| tree[*lead].distance() > NEAR) {
        let value = |of: &Tree, at: usize| real(&tree[at], of[at].value);
        // Each has been lowered to the edge of what fails. Half of its last step is well inside.
        let through = |base: Option<&Tree>, at: usize| {
            let [lead, own] = [lead, at].map(|it| base.map_or(0.0, |base| value(base, it)));
            (at, Bond::Through { lead, own, slack: (value(&old, at) - value(&tree, at)) / 2.0 })
        };
        let trends = [Some(&**older), Some(&**old), None]
            .map(|base| moved.clone().map(|at| through(base, at)).collect());
        let offset = moved.map(|at| (at, OFFSET)).collect();
        trends.iter().chain([&offset]).any(|line| lower_along(shrinker, &tree, lead, line));
    }
    // Two more tapes of a huge case would take too much memory.
    shrinker.last_round = (tree.len() < 10_000).then(|| [tree, shrinker.tree()]);
}

/// Moves many numbers at once before any is searched alone: those that are equal or close, and those
/// of which only the sum or the order may matter.
pub(super) fn gather(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let mut numbers = Vec::from_iter((0..tree.len()).filter(|at| tree.is_busy_number(*at)));
    numbers.sort_by_key(|at| (tree[*at].kind, tree[*at].value));
    let is_near = |left: &usize, right: &usize| {
        let (left, right) = (tree[*left], tree[*right]);
        let is_far_out = left.kind.is_integer() && left.distance().min(right.distance()) > 4 * NEAR;
        left.kind == right.kind && left.value.abs_diff(right.value) <= NEAR * u128::from(is_far_out)
    };
    for group in numbers.chunk_by(is_near).filter(|group| group.len() > 1).take(2 * WINDOW) {
        let (now, lead) =
            (shrinker.tree(), group[if tree[group[0]].value < 0 { group.len() - 1 } else { 0 }]);
        let line = group.iter().filter(|at| **at != lead).map(|at| (*at, OFFSET)).collect();
        if group.iter().all(|at| now.nodes().get(*at) == Some(&tree[*at])) {
            lower_value(shrinker, tree[lead], &mut |it, to| try_line(it, &now, lead, &line, to));
            shrinker.settle(if Rc::ptr_eq(&now, &shrinker.tree()) { &[] } else { group });
        }
    }
    each_node(
        shrinker,
        |tree, at| tree[at].kind == Kind::Sequence && tree[at].value > 24,
        relabel::number,
    );
    let is_large =
        |tree: &Relations, at: usize| tree[at].kind == Kind::Integer && tree[at].distance() > 4;
    let mut misses = 0;
    each_node(shrinker, is_large, |it, tree, index| {
        let has_gained = misses < 3 && (pack(it, tree, index) || relabel::rank(it, tree, index));
        misses = if has_gained { 0 } else { misses + 1 };
    });
}

/// What a sum becomes in code that wraps where the range of a signed type does.
pub(super) fn wrapped(node: &Node, sum: i128) -> Option<i128> {
    let width = node.max.checked_add(1)?.checked_mul(2).filter(|_| node.min == !node.max)?;
    (width > 0).then(|| node.min + sum.wrapping_sub(node.min).rem_euclid(width))
}

/// Pours a number into all later ones, or into one. If only their sum matters, most of them vanish.
fn pack(shrinker: &mut Shrinker, tree: &Relations, first: usize) -> bool {
    let node = tree[first];
    let is_alike =
        |at: &usize| (tree[*at].min, tree[*at].max) == (node.min, node.max) && tree.is_busy(*at);
    let all = Vec::from_iter(tree.later(node.kind, first - 1).iter().copied().filter(is_alike));
    let pairs = all.iter().skip(1).take(WINDOW / 2).map(|other| vec![first, *other]);
    for group in Some(all.clone()).filter(|all| all.len() > 3).into_iter().chain(pairs) {
        let amounts = group.iter().map(|at| tree[*at].value - node.origin());
        let mut rest = amounts.fold(0, i128::saturating_add);
        if let (Some(sum), [_, other]) = (wrapped(&node, rest), &group[..])
            && shrinker.accepts(loose(Draft::of(tree).set(first, 0).set(*other, sum)))
        {
            return true;
        }
        let packed = group.iter().rev().fold(Draft::of(tree), |draft, at| {
            let value = node.origin().saturating_add(rest).clamp(node.min, node.max);
            rest -= value - node.origin();
            draft.set(*at, value)
        });
        match shrinker.attempt(loose(packed)) {
            Attempt::Accepted => return true,
            Attempt::Passed if group.len() == 2 => break,
            _ => {}
        }
    }
    false
}
