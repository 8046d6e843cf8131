//! Edits that follow references to their targets.
//!
//! A step is an element of a list. The maker of a target is the step that added it to its pool.

use super::Shrinker;
use super::delete::WINDOW;
use crate::tape::{Draft, Kind, Tree};

pub(super) fn target_named(tree: &Tree, name: i128) -> Option<usize> {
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
pub(super) fn retarget(shrinker: &mut Shrinker, tree: &Tree, index: usize) {
    let reference = tree[index];
    let Some(target) = target_named(tree, reference.value) else { return };
    let names = pool_of(tree, target).into_iter().map(|other| tree[other].value);
    let mut older =
        names.filter(|name| (reference.min..reference.value).contains(name)).take(WINDOW);
    older.any(|name| shrinker.accepts(Draft::of(tree).set(index, name)));
}

/// Deletes the maker of a target, and turns each variant that used it into one that needs none.
/// A plain deletion would hand those uses to some other target.
pub(super) fn release_targets(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, target| {
        let is_target = tree[target].kind == Kind::Target;
        let Some(maker) = tree.enclosing_element(target).filter(|_| is_target) else {
            return false;
        };
        let mut variants = uses_of(tree, target);
        variants.retain(|at| tree.descendants(tree.parent(*at)).len() == 1);
        !variants.is_empty()
            && shrinker.accepts(
                variants
                    .into_iter()
                    .fold(Draft::of(tree).cut(maker), |draft, at| draft.clear(tree.parent(at))),
            )
    });
}

/// Exchanges two steps that make targets, or two that use them. After the latter, all targets are
/// renamed so that they are used in the order of their making.
pub(super) fn exchange_steps(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, first| {
        if tree[first].kind != Kind::Element {
            return false;
        }
        let Some(second) = tree.later_siblings(first).next() else { return false };
        let both_hold = |kind: Kind| {
            [first, second].iter().all(|step| tree.subtree(*step).iter().any(|it| it.kind == kind))
        };
        let exchanged = || Draft::of(tree).replace(first, second).replace(second, first);
        (both_hold(Kind::Target) && shrinker.accepts_exact(exchanged()))
            || (both_hold(Kind::Reference)
                && shrinker.accepts_exact(in_order_of_use(&Tree::new(exchanged().build()))))
    });
}

fn in_order_of_use(tree: &Tree) -> Draft<'_> {
    let mut used: Vec<usize> = Vec::new();
    for reference in tree.find(|node| node.kind == Kind::Reference) {
        used.extend(
            target_named(tree, tree[reference].value).filter(|target| !used.contains(target)),
        );
    }
    used.sort_by_key(|target| tree[*target].min);
    let mut made = used.clone();
    made.sort_by_key(|target| (tree[*target].min, *target));
    used.into_iter()
        .zip(made)
        .fold(Draft::of(tree), |draft, (from, to)| redirect(draft, tree, from, to))
}
