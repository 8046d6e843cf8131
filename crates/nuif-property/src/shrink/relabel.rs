//! Giving other names to values that only serve to tell things apart: keys, ids and targets.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::moves::exchange;
use super::pace::{Guess, each_node, exact, guess, loose};
use super::relations::{Relations, WINDOW};
use super::{Shrinker, search};
use crate::tape::{Draft, Fingerprint, Kind, Node, Tree, lexical};

pub(super) fn relabel(shrinker: &mut Shrinker) {
    let uses_targets = |tree: &Relations, at: usize| {
        tree[at].kind == Kind::Element && !tree.inside(Kind::Reference, at).is_empty()
    };
    let _ = guess(shrinker, &[(Relations::is_busy_number, swapped)])
        || each_node(shrinker, uses_targets, |shrinker, tree, first| {
            // Once two steps have changed places, their targets may have to as well.
            if let Some(second) =
                tree.later_siblings(first).next().filter(|it| uses_targets(tree, *it))
            {
                let exchanged = Relations::new(Arc::new(Tree::new(
                    exchange(Draft::of(tree), first, second).build(),
                )));
                shrinker.accepts(exact(in_order_of_use(tree, &exchanged)));
            }
        });
}

/// Gives each number of a kind the name that `names` has for its value.
fn renamed<'a>(tree: &'a Relations, like: &Node, names: &BTreeMap<i128, i128>) -> Guess<'a> {
    let numbers = tree
        .all(like.kind)
        .iter()
        .filter(|at| (tree[**at].min, tree[**at].max) == (like.min, like.max));
    let changes = numbers.filter_map(|at| Some((*at, *names.get(&tree[*at].value)?)));
    loose(changes.fold(Draft::of(tree), |draft, (at, name)| draft.set(at, name)))
}

/// A value and a simpler one that comes later exchange all their places.
fn swapped(tree: &Relations, index: usize) -> Vec<Guess<'_>> {
    let own = tree[index];
    let is_new = tree.earlier(own.kind, index).iter().all(|at| tree[*at].value != own.value);
    let later = tree.later(own.kind, index).iter().map(|at| tree[*at]);
    let simpler = later.filter(|it| is_new && it.max == own.max && lexical(&[*it], &[own]).is_lt());
    let values: BTreeSet<i128> = simpler.map(|node| node.value).take(WINDOW).collect();
    values
        .into_iter()
        .map(|it| renamed(tree, &own, &[(own.value, it), (it, own.value)].into()))
        .collect()
}

/// Renames the many values of a site: to the simplest ones in the order of their first use, or else
/// to neighbours that keep their order. Those that matter for themselves stay.
pub(super) fn rank(shrinker: &mut Shrinker, tree: &Relations, index: usize) -> bool {
    let (node, mut known) = (tree[index], BTreeSet::new());
    let used = tree.peers(index).iter().map(|at| tree[*at].value);
    let used = Vec::from_iter(used.filter(|value| known.insert(*value)));
    let name = |distance: usize, sign: i128| node.origin().checked_add(distance as i128 * sign);
    let simplest = (0..=used.len()).flat_map(|it| [name(it, 1), name(it, -1).filter(|_| it > 0)]);
    let ascending = (0..used.len()).map(|it| name(it, 1));
    let by_use: Vec<(i128, i128)> =
        used.iter().copied().zip(simplest.flatten().filter(|it| node.allows(*it))).collect();
    let by_order: Vec<(i128, i128)> = known.into_iter().zip(ascending.flatten()).collect();
    node.kind.is_integer()
        && used.len() > WINDOW / 2
        && [by_use, by_order].iter().any(|names| {
            search::sweep(shrinker, names.len(), names.len(), |chosen| {
                renamed(tree, &node, &chosen.iter().map(|it| names[names.len() - 1 - it]).collect())
            })
        })
}

/// Where whole elements are names, they become copies of the smallest, with its numbers counting up.
pub(super) fn number(shrinker: &mut Shrinker, tree: &Relations, list: usize) {
    let elements = Vec::from_iter(tree.children(list));
    let digits = |at: usize| tree.subtree(at).iter().filter(|it| it.kind.is_quantity()).count();
    let smallest =
        elements.iter().filter(|at| digits(**at) > 0).min_by_key(|at| tree.span(**at).len());
    let distinct: HashSet<_> =
        elements.iter().map(|at| Fingerprint::of(tree.subtree(*at))).collect();
    let Some(&smallest) =
        smallest.filter(|at| distinct.len() == elements.len() && tree.span(**at).len() > 2)
    else {
        return;
    };
    let numbered = |count: usize| {
        let (mut copy, mut rest) = (tree.subtree(smallest).to_vec(), count as u128);
        for digit in
            copy.iter_mut().rev().filter(|it| it.kind.is_integer() || it.kind == Kind::Char)
        {
            let base = digit.max.abs_diff(digit.origin()).saturating_add(1);
            (digit.value, rest) =
                (digit.origin().saturating_add_unsigned(rest % base), rest / base);
        }
        copy
    };
    search::sweep(shrinker, elements.len(), elements.len(), |chosen| {
        let counts = chosen.iter().map(|it| elements.len() - 1 - it);
        let depth = tree[smallest].depth;
        exact(counts.fold(Draft::of(tree), |it, n| {
            it.graft(&numbered(n), elements[n], depth).cut(elements[n])
        }))
    });
}

/// Renames targets so that they are used in the order of their making, which `made` has.
fn in_order_of_use<'a>(made: &Relations, tree: &'a Relations) -> Draft<'a> {
    let (mut used, references) = (Vec::new(), tree.all(Kind::Reference));
    for reference in references {
        let mut targets = made.all(Kind::Target).iter().map(|at| (made[*at].min, made[*at].value));
        used.extend(
            targets.find(|it| it.1 == tree[*reference].value).filter(|it| !used.contains(it)),
        );
    }
    used.sort_by_key(|(pool, _)| *pool);
    let in_order: BTreeSet<(i128, i128)> = used.iter().copied().collect();
    let names: BTreeMap<i128, i128> =
        used.iter().zip(in_order).map(|(old, new)| (old.1, new.1)).collect();
    let renamed = references.iter().filter_map(|at| Some((*at, *names.get(&tree[*at].value)?)));
    renamed.fold(Draft::of(tree), |draft, (at, name)| draft.set(at, name))
}
