//! Doing without whole subtrees: deleting elements, hoisting subterms, and clearing what is left.

use super::pace::{Pace, exact, loose};
use super::relations::{Relations, WINDOW};
use super::{Shrinker, moves, search};
use crate::tape::{Draft, Kind, Tree};

/// From this depth on, a case may be one long chain, and levels are cleared many at a time.
const DEEP: usize = 32;
/// A list with this many elements to spare is worth a few guesses at most of them.
const LONG: i128 = 100;
/// The most draws that one turn of a counted loop is taken to make.
const LONGEST_TURN: usize = 4;

/// Works down the tree level by level, so the biggest edits come first.
pub(super) fn prune(shrinker: &mut Shrinker) {
    let mut pace = Pace::default();
    for depth in 0.. {
        let Some(level) = shrinker.tree().levels.get(depth).cloned() else { return };
        // Backwards, since an edit moves the nodes after it.
        for index in level.into_iter().rev() {
            let tree = shrinker.tree();
            if index < tree.len() && (tree.is_busy(index) || tree.span(index).len() > 2) {
                pace.visit(shrinker, (&tree, index), |shrinker, tree, index| {
                    match tree[index].kind {
                        Kind::Integer => delete_turns(shrinker, tree, index),
                        _ if hoist(shrinker, index) => {}
                        Kind::Sequence => delete_elements(shrinker, tree, index),
                        _ => {}
                    }
                });
            }
        }
        let tree = shrinker.tree();
        let mut level = match tree.levels.get(depth) {
            Some(level) if depth < DEEP => level.clone(),
            _ if !depth.is_power_of_two() => continue,
            _ => tree.find(|node| node.kind.has_value() && usize::from(node.depth) >= depth),
        };
        level.retain(|index| tree.is_busy(*index));
        search::sweep(shrinker, level.len(), level.len(), |chosen| {
            loose(chosen.iter().fold(Draft::of(&tree), |draft, item| draft.clear(level[*item])))
        });
    }
}

/// Cuts the same positions from each row.
pub(super) fn cut_columns<'a>(
    draft: Draft<'a>,
    rows: &[Vec<usize>],
    columns: &[usize],
) -> Draft<'a> {
    columns.iter().flat_map(|column| rows.iter().map(|row| row[*column])).fold(draft, Draft::cut)
}

pub(super) fn rows_of(tree: &Tree, lists: &[usize]) -> Vec<Vec<usize>> {
    lists.iter().map(|list| tree.children(*list).collect()).collect()
}

fn delete_elements(shrinker: &mut Shrinker, tree: &Relations, list: usize) {
    let (node, own) = (tree[list], rows_of(tree, &[list]));
    // What a long list can do without may be scattered. Sorting brings it together, or it is one variant.
    let variant =
        |element: &usize| tree.inside(Kind::Branch, *element).first().map(|it| tree[*it].value);
    let without = |value: i128| {
        own[0]
            .iter()
            .filter(|it| variant(it) == Some(value))
            .copied()
            .fold(Draft::of(tree), Draft::cut)
    };
    let bulk = (0..WINDOW as i128).map(without).map(loose);
    if node.value - node.min > LONG && shrinker.accepts_any(bulk.chain(moves::sorted(tree, list))) {
        return delete_elements(shrinker, &shrinker.tree(), list);
    }
    search::sweep(shrinker, own[0].len(), (node.value - node.min) as usize, |chosen| {
        loose(cut_columns(Draft::of(tree), &own, chosen))
    });
    // A list at its minimum length may have had that length drawn before it, as may its twins.
    let sizes = tree.earlier(Kind::Integer, list).iter().rev().take(256);
    let mut sizes: Vec<usize> = sizes.copied().filter(|size| tree.is_busy(*size)).collect();
    sizes.sort_by_key(|size| tree[*size].value != node.value);
    let _ = (node.value == node.min && node.value > 0)
        && sizes.into_iter().take(3).any(|size| {
            let mut twins = tree.twins(list, size);
            twins.retain(|twin| tree[*twin] == node);
            delete_counted(shrinker, tree, size, &rows_of(tree, &twins))
                || delete_counted(shrinker, tree, size, &own)
        });
}

/// Deletes columns of `rows` and lowers the number at `size` by as many.
fn delete_counted(shrinker: &mut Shrinker, tree: &Tree, size: usize, rows: &[Vec<usize>]) -> bool {
    let spare = usize::try_from(tree[size].value.abs_diff(tree[size].min)).unwrap_or(usize::MAX);
    search::sweep(shrinker, rows[0].len(), spare, |chosen| {
        let draft = Draft::of(tree).set(size, tree[size].value - chosen.len() as i128);
        exact(cut_columns(draft, rows, chosen))
    })
}

/// A size may also be followed by a plain loop, whose turns have no spans of their own.
fn delete_turns(shrinker: &mut Shrinker, tree: &Relations, size: usize) {
    let Some(turns) =
        usize::try_from(tree[size].value).ok().filter(|it| (1..tree.len()).contains(it))
    else {
        return;
    };
    let siblings: Vec<usize> = tree.later_siblings(tree.wrapped(size)).collect();
    let nested = siblings.first().filter(|next| tree[**next].kind == Kind::Group);
    let nested: Vec<usize> = nested.into_iter().flat_map(|next| tree.children(*next)).collect();
    for (draws, width) in [&siblings, &nested].into_iter().flat_map(|draws| {
        (1..=LONGEST_TURN.min(draws.len() / turns)).map(move |width| (draws, width))
    }) {
        let row =
            |offset: usize| draws[offset..].iter().copied().step_by(width).take(turns).collect();
        let rows: Vec<Vec<usize>> = (0..width).map(row).collect();
        let is_regular =
            |row: &Vec<usize>| row.iter().all(|at| tree.shape(*at) == tree.shape(row[0]));
        if rows.iter().all(is_regular) && delete_counted(shrinker, tree, size, &rows) {
            return;
        }
    }
}

/// The descendants that could take the place of `index`, without those inside one of them.
fn subterms(tree: &Tree, index: usize) -> impl Iterator<Item = usize> {
    let (shape, end) = (tree.shape(index), tree.span(index).end);
    let from = move |start: usize| (start..end).find(|at| tree.shape(*at) == shape);
    std::iter::successors(from(index + 1), move |found| from(tree.span(*found).end))
}

/// Replaces a recursive value by one of its subterms, for as long as that will do.
fn hoist(shrinker: &mut Shrinker, index: usize) -> bool {
    let tree = shrinker.tree();
    let mut accepts = |it: usize| shrinker.accepts(exact(Draft::of(&tree).replace(index, it)));
    let Some(subterm) = subterms(&tree, index).take(WINDOW).find(|it| accepts(*it)) else {
        return false;
    };
    // Down a long chain, search for the deepest that will do.
    let only =
        |at: &usize| subterms(&tree, *at).next().filter(|_| subterms(&tree, *at).count() == 1);
    let chain: Vec<usize> = std::iter::successors(Some(subterm), only).collect();
    search::longest_run(0, chain.len(), |steps| accepts(chain[steps]));
    hoist(shrinker, index);
    true
}
