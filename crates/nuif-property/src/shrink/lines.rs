//! Lowering a number while others move with it: to keep a gap, a ratio, a sum or a weighted sum.

use super::numbers::lower_value;
use super::pace::{each_node, loose};
use super::relations::{Relations, WINDOW};
use super::shrinker::Attempt;
use super::{Shrinker, relabel, search};
use crate::tape::{Draft, Kind, Node, Tree};

/// Integers at most this far apart may be bound by their difference.
const NEAR: u128 = 16;
/// Trades at other rates than one for one: so many of the first number for so many of the second.
const RATES: [(i128, i128); 12] = [
    (1, 2),
    (2, 1),
    (1, 3),
    (3, 1),
    (2, 3),
    (3, 2),
    (1, 4),
    (1, 5),
    (5, 2),
    (2, 5),
    (5, 3),
    (1, 10),
];

/// How a number follows the one that leads.
#[derive(Clone, Copy)]
enum Bond {
    /// It moves by the second amount for each first amount that the leader moves.
    Slope(i128, i128),
    /// It moves as it did from this value, while the leader came from the first.
    Trend(i128, i128),
    Ratio,
    Product,
    /// It goes as far from its origin as it can, as 300 becomes 299. It is lowered again later.
    Extreme,
}

const OFFSET: Bond = Bond::Slope(1, 1);
const TRADE: Bond = Bond::Slope(1, -1);

fn gcd(left: i128, right: i128) -> i128 {
    if right == 0 { left.saturating_abs() } else { gcd(right, left.wrapping_rem(right)) }
}

impl Bond {
    /// The value of `node` when `lead` goes to `to`.
    fn follow(self, lead: &Node, to: i128, node: &Node) -> Option<i128> {
        let precision = node.kind.precision();
        let real = |value: i128| precision.map_or(value as f64, |it| it.value(value));
        let (from, own) = (real(lead.value), real(node.value));
        let wanted = match (self, precision) {
            (Self::Extreme, _) => {
                let finite = precision.map_or(i128::MAX, |it| it.key(f64::INFINITY) - 1);
                return Some(if node.value < node.origin() {
                    node.min.max(!finite)
                } else {
                    node.max.min(finite)
                });
            }
            (Self::Slope(run, rise), None) => {
                let moved = to.checked_sub(lead.value)?.checked_mul(rise)? / run;
                return node.value.checked_add(moved).filter(|it| node.allows(*it));
            }
            (Self::Slope(run, rise), _) => own + (real(to) - from) * rise as f64 / run as f64,
            (Self::Trend(old_lead, old), _) => {
                own + (real(to) - from) * (own - real(old)) / (from - real(old_lead))
            }
            (Self::Ratio, _) => own * real(to) / from,
            (Self::Product, _) => own * from / real(to),
        };
        let value = precision.map_or(wanted.round() as i128, |it| it.key(wanted));
        (wanted.is_finite() && node.allows(value)).then_some(value)
    }
}

/// Most lines lead nowhere, so one is searched only if its far end, its middle or its first step will do.
fn lower_along(
    shrinker: &mut Shrinker,
    tree: &Tree,
    index: usize,
    followers: &[(usize, Bond)],
) -> bool {
    let (lead, before) = (tree[index], shrinker.accepted());
    let mut attempt = |shrinker: &mut Shrinker, to: i128| {
        let draft =
            followers.iter().try_fold(Draft::of(tree).set(index, to), |draft, (at, bond)| {
                Some(draft.set(*at, bond.follow(&lead, to, &tree[*at])?))
            });
        draft.map_or(Attempt::Useless, |draft| shrinker.attempt(loose(draft)))
    };
    // Whole followers allow only steps of a certain size.
    let unit = match (followers, lead.kind) {
        ([(_, Bond::Slope(run, _))], _) => run.unsigned_abs(),
        ([(other, Bond::Ratio)], Kind::Integer) if gcd(lead.value, tree[*other].value) > 1 => {
            (lead.value / gcd(lead.value, tree[*other].value)).unsigned_abs()
        }
        _ => 1,
    };
    let (count, rest) = (lead.distance() / unit, lead.distance() % unit);
    let at = |count: u128| lead.at_distance(rest + count * unit);
    let probes = match (lead.kind.precision(), followers) {
        (Some(it), _) => {
            let value = it.value(lead.value);
            vec![
                lead.origin(),
                it.key((value.abs().ceil() - 1.0).copysign(value)),
                it.key((value / 2.0).trunc()),
            ]
        }
        _ if count == 0 => Vec::new(),
        (_, [(_, Bond::Product)]) => (1..count.min(WINDOW as u128))
            .map(at)
            .filter(|it| *it != 0 && lead.value % it == 0)
            .collect(),
        (_, [(_, Bond::Slope(..))]) if count > 1 && !shrinker.is_at_boundary(&lead) => {
            vec![at(count - 1)]
        }
        _ => vec![at(count - 1)],
    };
    let Some(value) = probes
        .into_iter()
        .find(|it| lead.allows(*it) && attempt(shrinker, *it) == Attempt::Accepted)
    else {
        return false;
    };
    if unit > 1 {
        search::lower(shrinker, count - 1, |shrinker, count| attempt(shrinker, at(count)));
    } else if value != lead.origin() {
        lower_value(shrinker, Node { value, ..lead }, &mut attempt);
    }
    let now = shrinker.tree();
    followers
        .iter()
        .filter_map(|(at, _)| now.nodes().get(*at))
        .for_each(|it| shrinker.note_search(before, it.value));
    true
}

pub(super) fn lower_along_lines(shrinker: &mut Shrinker) {
    each_node(shrinker, Relations::is_busy_number, |shrinker, tree, index| {
        let (lead, partners) = (tree[index], tree.partners(index));
        let mut lines: Vec<Vec<(usize, Bond)>> = Vec::new();
        let mut rates = Vec::new();
        for &other in &partners {
            let node = tree[other];
            let is_opposite =
                (lead.value < lead.origin()) != (node.value < node.origin()) && tree.is_busy(other);
            let bonds = if is_opposite || lead.kind != Kind::Char {
                vec![TRADE, OFFSET]
            } else {
                vec![OFFSET]
            };
            lines.extend(bonds.into_iter().map(|bond| vec![(other, bond)]));
            if lead.kind != Kind::Char && lead.distance().max(node.distance()) > 2 {
                lines.extend([Bond::Ratio, Bond::Product].map(|bond| vec![(other, bond)]));
                rates.extend(RATES.map(|(run, rise)| vec![(other, Bond::Slope(run, -rise))]));
            }
        }
        let later =
            (index + 1..tree.len()).filter(|at| tree[*at].kind.is_quantity()).take(WINDOW / 2);
        let busy = tree
            .later(lead.kind, index)
            .iter()
            .copied()
            .filter(|at| tree.is_busy(*at))
            .take(WINDOW);
        lines.push(later.map(|at| (at, Bond::Extreme)).collect());
        lines.extend([OFFSET, Bond::Ratio].map(|bond| busy.clone().map(|at| (at, bond)).collect()));
        lines.extend(
            rates.into_iter().take(2 * RATES.len()).filter(|_| !shrinker.is_at_boundary(&lead)),
        );
        lines.iter().any(|line| !line.is_empty() && lower_along(shrinker, tree, index, line));
    });
}

/// Numbers that hold each other back go down in turns, a little in each round. So those that have all
/// moved since the last round are moved together.
pub(super) fn follow_trend(shrinker: &mut Shrinker) {
    let (tree, old) = (shrinker.tree(), shrinker.last_round());
    let is_same_shape =
        old.len() == tree.len() && (0..tree.len()).all(|at| old[at].kind == tree[at].kind);
    let has_moved = |at: &usize| tree.is_busy_number(*at) && tree[*at].value != old[*at].value;
    let moved = Vec::from_iter((0..if is_same_shape { tree.len() } else { 0 }).filter(has_moved));
    let Some((&lead, others)) =
        moved.split_first().filter(|(lead, _)| tree[**lead].distance() > NEAR)
    else {
        return;
    };
    let others =
        Vec::from_iter(others.iter().copied().filter(|at| tree[*at].kind == tree[lead].kind));
    let trend = |at: usize| Bond::Trend(old[lead].value, old[at].value);
    let bonds: [&dyn Fn(usize) -> Bond; 3] = [&|_| OFFSET, &|_| Bond::Ratio, &trend];
    for bond in bonds.into_iter().filter(|_| !others.is_empty()) {
        if lower_along(
            shrinker,
            &tree,
            lead,
            &Vec::from_iter(others.iter().map(|at| (*at, bond(*at)))),
        ) {
            return;
        }
    }
}

/// Moves many numbers at once before any is searched alone: those that are equal or close, and those
/// of which only the sum or the order may matter.
pub(super) fn gather(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let mut numbers = Vec::from_iter((0..tree.len()).filter(|at| tree.is_busy_number(*at)));
    numbers.sort_by_key(|at| (tree[*at].kind, tree[*at].value));
    let is_near = |left: &usize, right: &usize| {
        let (left, right, gap) =
            (tree[*left], tree[*right], tree[*left].value.abs_diff(tree[*right].value));
        let is_far_out = left.kind.is_integer() && left.distance().min(right.distance()) > 4 * NEAR;
        left.kind == right.kind && (gap == 0 || gap <= NEAR && is_far_out)
    };
    for group in numbers.chunk_by(is_near).filter(|group| group.len() > 1).take(2 * WINDOW) {
        let now = shrinker.tree();
        let lead = group.iter().map(|at| tree[*at]).min_by_key(Node::distance);
        if let Some(lead) =
            lead.filter(|_| group.iter().all(|at| now.nodes().get(*at) == Some(&tree[*at])))
        {
            lower_value(shrinker, lead, &mut |shrinker, to| {
                let moved = |at: usize| to.saturating_add(tree[at].value.wrapping_sub(lead.value));
                shrinker.attempt(loose(
                    group.iter().fold(Draft::of(&now), |it, at| it.set(*at, moved(*at))),
                ))
            });
        }
    }
    let is_large = |tree: &Relations, at: usize| {
        tree.is_busy_number(at) && tree[at].kind != Kind::Char && tree[at].distance() > 4
    };
    let mut misses = 0;
    each_node(shrinker, is_large, |shrinker, tree, index| {
        if misses < 3 {
            misses = if pack(shrinker, tree, index) || relabel::rank(shrinker, tree, index) {
                0
            } else {
                misses + 1
            };
        }
    });
}

/// Pours a number into later ones. If only their sum matters, most of them vanish.
fn pack(shrinker: &mut Shrinker, tree: &Relations, first: usize) -> bool {
    let is_alike = |at: &usize| tree[*at].max == tree[first].max && tree.is_busy(*at);
    let alike =
        Vec::from_iter(tree.later(tree[first].kind, first - 1).iter().copied().filter(is_alike));
    let few = alike.iter().skip(1).take(WINDOW / 2).map(|other| vec![first, *other]);
    for group in Some(alike.clone()).filter(|all| all.len() > 3).into_iter().chain(few) {
        let mut nodes = Vec::from_iter(group.iter().map(|at| tree[*at]));
        let (mut giver, mut taker, mut wrapped) = (0, nodes.len() - 1, None);
        while giver < taker {
            let (from, to) = (nodes[giver], nodes[taker]);
            if let Some(sum) = TRADE.follow(&from, from.origin(), &to) {
                (nodes[giver].value, nodes[taker].value, giver) = (from.origin(), sum, giver + 1);
                continue;
            }
            // Code under test may wrap where the range does.
            let width = to.max.wrapping_sub(to.min).wrapping_add(1);
            if group.len() == 2 && from.kind.is_integer() && width > 0 && width.count_ones() == 1 {
                let sum = to.value.wrapping_add(from.value.wrapping_sub(from.origin()));
                wrapped =
                    Some([from.origin(), to.min + sum.wrapping_sub(to.min).rem_euclid(width)]);
            }
            let bound = if from.value < from.origin() { to.min } else { to.max };
            let Some(left) = TRADE.follow(&to, bound, &from) else { break };
            (nodes[giver].value, nodes[taker].value, taker) = (left, bound, taker - 1);
        }
        let mut attempt = |values: &mut dyn Iterator<Item = i128>| {
            shrinker.attempt(loose(
                group
                    .iter()
                    .zip(values)
                    .fold(Draft::of(tree), |it, (at, value)| it.set(*at, value)),
            ))
        };
        let is_wrapped =
            wrapped.is_some_and(|values| attempt(&mut values.into_iter()) == Attempt::Accepted);
        match if is_wrapped {
            Attempt::Accepted
        } else {
            attempt(&mut nodes.iter().map(|it| it.value))
        } {
            Attempt::Accepted => return true,
            Attempt::Passed if group.len() == 2 => return false,
            _ => {}
        }
    }
    false
}
