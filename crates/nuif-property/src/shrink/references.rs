//! Edits that follow references to their targets.

use super::Shrinker;
use super::delete::WINDOW;
use crate::tape::{Draft, Kind, Tree};

fn target_named(tree: &Tree, name: i128) -> Option<usize> {
    tree.nodes().iter().position(|node| node.kind == Kind::Target && node.value == name)
}

/// The targets in the same pool as the one at `target`, oldest first.
fn pool_of(tree: &Tree, target: usize) -> Vec<usize> {
    tree.find(|node| node.kind == Kind::Target && node.min == tree[target].min)
}

fn uses_of(tree: &Tree, target: usize) -> Vec<usize> {
    tree.find(|node| node.kind == Kind::Reference && node.value == tree[target].value)
}

fn redirect<'a>(draft: Draft<'a>, tree: &Tree, from: usize, to: usize) -> Draft<'a> {
    uses_of(tree, from).into_iter().fold(draft, |draft, at| draft.set(at, tree[to].value))
}

/// Points one reference at an older target.
pub(super) fn retarget(shrinker: &mut Shrinker<'_>, tree: &Tree, index: usize) {
    let reference = tree[index];
    let Some(target) = target_named(tree, reference.value) else { return };
    let names = pool_of(tree, target).into_iter().map(|other| tree[other].value);
    let mut older =
        names.filter(|name| (reference.min..reference.value).contains(name)).take(WINDOW);
    older.any(|name| shrinker.accepts(Draft::of(tree).set(index, name)));
}

/// Deletes the step that made a target, and gives all its uses to another target. If that is the
/// one that the step itself referred to, its children are hoisted.
pub(super) fn merge_targets(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_node(|shrinker, tree, target| {
        if tree[target].kind != Kind::Target || uses_of(tree, target).is_empty() {
            return false;
        }
        let Some(step) = tree.enclosing_element(target) else { return false };
        let mut others =
            pool_of(tree, target).into_iter().filter(|other| *other != target).take(WINDOW);
        others
            .any(|other| shrinker.accepts(redirect(Draft::of(tree).cut(step), tree, target, other)))
    });
}

/// Lets two targets exchange all their uses, so that the older one is used first.
pub(super) fn swap_targets(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_node(|shrinker, tree, target| {
        if tree[target].kind != Kind::Target {
            return false;
        }
        let mut newer =
            pool_of(tree, target).into_iter().filter(|other| *other > target).take(WINDOW / 3);
        newer.any(|other| {
            let draft =
                redirect(redirect(Draft::of(tree), tree, target, other), tree, other, target);
            shrinker.accepts(draft)
        })
    });
}

/// Deletes a step, and puts part of it into an earlier list instead. State that a step built is
/// then there from the start.
pub(super) fn fold_steps(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_node(|shrinker, tree, step| {
        if tree[step].kind != Kind::Element
            || !tree.nodes().iter().any(|node| node.kind == Kind::Target)
        {
            return false;
        }
        let is_open = |list: &usize| {
            let node = tree[*list];
            node.kind == Kind::Sequence && node.value < node.max && tree.span(*list).end <= step
        };
        let lists: Vec<usize> = (0..step).filter(is_open).take(4 * WINDOW).collect();
        let is_part = |part: &usize| {
            !tree.descendants(*part).is_empty() && tree[*part].depth <= tree[step].depth + 3
        };
        tree.descendants(step).filter(is_part).take(WINDOW).any(|part| {
            lists.iter().any(|list| {
                let (end, depth) = (tree.span(*list).end, tree[*list].depth);
                let draft = Draft::of(tree).insert(Kind::Element, end, depth + 1).copy(
                    part,
                    end,
                    depth + 2,
                );
                shrinker.accepts_exact(draft.cut(step))
            })
        })
    });
}
