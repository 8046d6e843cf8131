//! Doing without a step, by letting an earlier one build what it built.
//!
//! A step is an element of a list. The maker of a target is the step that added it to its pool.

use super::Shrinker;
use super::delete::WINDOW;
use super::references::target_named;
use crate::tape::{Draft, Kind, Tree};

fn maker_of(tree: &Tree, reference: usize) -> Option<usize> {
    tree.enclosing_element(target_named(tree, tree[reference].value)?)
}

fn references_in(tree: &Tree, index: usize) -> impl Iterator<Item = usize> {
    tree.descendants(index).filter(|at| tree[*at].kind == Kind::Reference)
}

/// Deletes a step, and puts part of it into an earlier list instead. State that a step built is
/// then there from the start.
pub(super) fn fold_steps(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, step| {
        if tree[step].kind != Kind::Element {
            return false;
        }
        let lists = lists_before(tree, step);
        let is_part = |part: &usize| {
            !tree.descendants(*part).is_empty() && tree[*part].depth <= tree[step].depth + 3
        };
        tree.descendants(step).filter(is_part).take(WINDOW).any(|part| {
            let fold = |list: &usize| append(Draft::of(tree), tree, part, *list).cut(step);
            lists.iter().any(|list| shrinker.accepts_exact(fold(list)))
        })
    });
}

/// Folds several leading steps of a list at once, for when they cannot be parted.
pub(super) fn fold_prefixes(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, list| {
        if tree[list].kind != Kind::Sequence || references_in(tree, list).next().is_none() {
            return false;
        }
        let steps: Vec<usize> = tree.children(list).take(WINDOW).collect();
        (2..steps.len()).rev().any(|count| {
            lists_before(tree, steps[0]).into_iter().any(|earlier| {
                let fold = |draft, step: &usize| {
                    let part = tree.children(*step).last().unwrap_or(*step);
                    append(draft, tree, part, earlier).cut(*step)
                };
                shrinker.accepts_exact(steps[..count].iter().fold(Draft::of(tree), fold))
            })
        })
    });
}

/// The lists with room that may hold what a step builds: those beside the step's own list or above
/// it, and those inside the makers of what it refers to.
fn lists_before(tree: &Tree, step: usize) -> Vec<usize> {
    let makers = references_in(tree, step).filter_map(|reference| maker_of(tree, reference));
    let owners: Vec<usize> = makers.chain(tree.ancestors(step)).collect();
    let is_open = |list: &usize| {
        let node = tree[*list];
        node.kind == Kind::Sequence
            && node.value < node.max
            && tree.span(*list).end <= step
            && tree.enclosing_element(*list).is_none_or(|owner| owners.contains(&owner))
    };
    (0..step).filter(is_open).take(4 * WINDOW).collect()
}

/// Adds `part` to the end of a list. If it is a list itself, its elements are added.
fn append<'a>(draft: Draft<'a>, tree: &Tree, part: usize, list: usize) -> Draft<'a> {
    let (end, depth) = (tree.span(list).end, tree[list].depth + 1);
    match tree[part].kind {
        Kind::Sequence => {
            tree.children(part).fold(draft, |draft, item| draft.copy(item, end, depth))
        }
        _ => draft.insert(Kind::Element, end, depth).copy(part, end, depth + 1),
    }
}

/// Replaces two neighbouring steps by one of another variant, which acts on the same target.
pub(super) fn fuse_steps(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, first| {
        let is_step = tree[first].kind == Kind::Element;
        let Some(second) = tree.later_siblings(first).next().filter(|_| is_step) else {
            return false;
        };
        [(first, second), (second, first)].into_iter().any(|(kept, dropped)| {
            let Some(subject) = references_in(tree, kept).next() else { return false };
            let variant = tree.parent(subject);
            let node = tree[variant];
            let others = (node.min..=node.max).filter(|other| *other != node.value);
            (node.kind == Kind::Branch && tree.parent(variant) == kept)
                && others
                    .take(WINDOW)
                    .any(|other| shrinker.accepts(Draft::of(tree).cut(dropped).set(variant, other)))
        })
    });
}

/// Deletes a step and adds one of its numbers to an earlier step's, as when two moves become one.
pub(super) fn absorb_steps(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, step| {
        if tree[step].kind != Kind::Element || tree.shape(step).head != Kind::Branch {
            return false;
        }
        let is_number = |at: &usize| tree[*at].kind == Kind::Integer;
        let Some(amount) = tree.descendants(step).filter(is_number).find(|at| tree[*at].value != 0)
        else {
            return false;
        };
        (tree.parent(step)..step).rev().filter(is_number).take(WINDOW / 3).any(|taker| {
            let sum = tree[taker].value.saturating_add(tree[amount].value);
            tree[taker].allows(sum)
                && shrinker.accepts_exact(Draft::of(tree).cut(step).set(taker, sum))
        })
    });
}
