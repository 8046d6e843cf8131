//! Simplifying whole subtrees: clearing them, hoisting their descendants, switching variants.

use super::delete::{WINDOW, delete_elements, delete_turns};
use super::search::{Patience, longest_run};
use super::{Shrinker, search};
use crate::tape::{Draft, Kind, Tree};

/// Works down the tree level by level, so the biggest edits come first.
pub(super) fn prune(shrinker: &mut Shrinker) {
    for depth in 0.. {
        let level = shrinker.tree().find(|node| node.depth == depth);
        if level.is_empty() {
            return;
        }
        // Backwards, since an edit moves the nodes after it.
        for index in level.into_iter().rev() {
            while hoist(shrinker, index) {}
            delete_turns(shrinker, index);
            delete_elements(shrinker, index, Patience::Short);
        }
        clear_level(shrinker, depth);
    }
}

fn clear_level(shrinker: &mut Shrinker, depth: u16) {
    let tree = shrinker.tree();
    let mut level = tree.find(|node| node.depth == depth);
    level.retain(|index| !tree.is_simplest(*index));
    search::sweep(shrinker, level.len(), level.len(), Patience::Short, |shrinker, chosen| {
        shrinker
            .attempt(chosen.iter().fold(Draft::of(&tree), |draft, item| draft.clear(level[*item])))
    });
}

/// The descendants that could take the place of `index`, without those inside one of them.
fn nearest_alike(tree: &Tree, index: usize) -> Vec<usize> {
    let shape = tree.shape(index);
    let (mut alike, mut next) = (Vec::new(), index + 1);
    while next < tree.span(index).end {
        if tree[next].kind == tree[index].kind && tree.shape(next) == shape {
            alike.push(next);
            next = tree.span(next).end;
        } else {
            next += 1;
        }
    }
    alike
}

/// Replaces a recursive value by one of its subterms.
fn hoist(shrinker: &mut Shrinker, index: usize) -> bool {
    let tree = shrinker.tree();
    if index >= tree.len() || tree.descendants(index).len() < 2 {
        return false;
    }
    let mut accepts =
        |subterm: usize| shrinker.accepts_exact(Draft::of(&tree).replace(index, subterm));
    let Some(subterm) =
        nearest_alike(&tree, index).into_iter().take(WINDOW).find(|at| accepts(*at))
    else {
        return false;
    };
    // Down a long chain, search for the deepest that will do.
    let only_subterm =
        |at: &usize| <[usize; 1]>::try_from(nearest_alike(&tree, *at)).ok().map(|[only]| only);
    let chain: Vec<usize> = std::iter::successors(Some(subterm), only_subterm).collect();
    longest_run(0, chain.len(), |steps| accepts(chain[steps]));
    true
}

/// Tries the other alternatives of each branch. A later one is simpler if it needs fewer choices.
pub(super) fn switch_variants(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let node = tree[index];
        if !matches!(node.kind, Kind::Branch | Kind::Flag) {
            return false;
        }
        let payload = payload_of(tree, index);
        // Among many alternatives, one that drops values that matter is too unlikely to do.
        let is_long_shot =
            node.max >= WINDOW as i128 && payload.iter().any(|part| !tree.is_simplest(*part));
        let leads = !tree.descendants(index).is_empty()
            || tree.parent(tree.wrapped(index)) + 1 == tree.wrapped(index);
        let last = if leads && !payload.is_empty() { node.max } else { node.value };
        (node.min..=last).filter(|other| *other != node.value).take(4 * WINDOW).any(|other| {
            let switched = || Draft::of(tree).set(index, other);
            if is_long_shot && other > node.value {
                return shrinker.accepts_exact(switched());
            }
            shrinker.accepts(switched())
                || shrinker.accepts(payload.iter().copied().fold(switched(), Draft::clear))
        })
    });
}

/// Tries earlier alternatives with the first part of this one's value, as a range becomes its start.
pub(super) fn narrow_variants(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let (node, whole) = (tree[index], index + 1);
        let groups = tree.descendants(index).take_while(|at| tree[*at].kind == Kind::Group).count();
        let first = whole + groups;
        let is_worth_keeping = tree.span(index).contains(&first) && !tree.is_simplest(first);
        if node.kind != Kind::Branch || node.max >= WINDOW as i128 || !is_worth_keeping {
            return false;
        }
        (node.min..node.value).any(|other| {
            (whole + 1..=first).any(|part| {
                shrinker.accepts(Draft::of(tree).set(index, other).replace(whole, part))
            })
        })
    });
}

/// The choices that depend on a branch: its children, or the few siblings after a bare one.
fn payload_of(tree: &Tree, branch: usize) -> Vec<usize> {
    if !tree.descendants(branch).is_empty() {
        return tree.children(branch).collect();
    }
    let owner = tree.wrapped(branch);
    tree.later_siblings(owner).take(WINDOW).collect()
}
