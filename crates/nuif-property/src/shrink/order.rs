//! Reordering siblings, and moving elements from one list to another.

use super::Shrinker;
use super::delete::WINDOW;
use crate::tape::{Draft, Kind, Tree, lexical};

/// The children of a node, in groups that could change places.
fn alike_children(tree: &Tree, parent: usize) -> Vec<Vec<usize>> {
    let mut children: Vec<usize> =
        tree.children(parent).filter(|child| tree[*child].kind != Kind::Target).collect();
    if tree[parent].kind == Kind::Sequence {
        return vec![children];
    }
    children.sort_by_key(|child| tree.shape(*child));
    children
        .chunk_by(|left, right| tree.shape(*left) == tree.shape(*right))
        .map(<[usize]>::to_vec)
        .collect()
}

pub(super) fn sort_siblings(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, parent| {
        let has_siblings = tree.children(parent).nth(1).is_some();
        has_siblings
            && alike_children(tree, parent).iter().any(|siblings| {
                let mut sorted = siblings.clone();
                sorted.sort_by(|left, right| lexical(tree.subtree(*left), tree.subtree(*right)));
                let moves = siblings.iter().zip(&sorted).filter(|(place, source)| place != source);
                sorted != *siblings
                    && shrinker.accepts_exact(
                        moves.fold(Draft::of(tree), |draft, (place, source)| {
                            draft.replace(*place, *source)
                        }),
                    )
            })
    });
}

/// Later lists at the same depth as this one, which are likely to hold the same kind of element.
fn later_lists(tree: &Tree, list: usize) -> impl Iterator<Item = usize> {
    let is_alike = move |other: &usize| {
        let (node, other) = (tree[list], tree[*other]);
        (other.kind, other.depth, other.max) == (Kind::Sequence, node.depth, node.max)
    };
    let is_source = tree[list].kind == Kind::Sequence && tree[list].value > 0;
    let later = if is_source { tree.span(list).end..tree.len() } else { 0..0 };
    later.filter(is_alike).take(WINDOW)
}

/// Moves `elements` to the front of another list.
fn prepend<'a>(tree: &'a Tree, elements: impl Iterator<Item = usize>, list: usize) -> Draft<'a> {
    elements.fold(Draft::of(tree), |draft, element| {
        draft.copy(element, list + 1, tree[element].depth).cut(element)
    })
}

/// Pours a list into a later one, and deletes the element that held it if there is one.
pub(super) fn join_lists(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, list| {
        later_lists(tree, list).take(2).any(|other| {
            let holder =
                tree.enclosing_element(list).filter(|holder| !tree.span(*holder).contains(&other));
            holder.is_some_and(|holder| {
                shrinker.accepts_exact(prepend(tree, tree.children(list), other).cut(holder))
            })
        })
    });
}

/// Replaces an element by the elements of a list inside it.
pub(super) fn flatten_lists(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, list| {
        let is_full_list = tree[list].kind == Kind::Sequence && tree[list].value > 1;
        let is_alike = |holder: &usize| is_full_list && tree.shape(*holder) == tree.shape(list + 1);
        tree.enclosing_element(list).filter(is_alike).is_some_and(|holder| {
            shrinker.accepts_exact(
                tree.children(list)
                    .fold(Draft::of(tree), |draft, element| {
                        draft.copy(element, holder, tree[holder].depth)
                    })
                    .cut(holder),
            )
        })
    });
}

/// Shortens a list by giving its elements, or just its last one, to a later list.
pub(super) fn move_elements(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, list| {
        later_lists(tree, list).filter(|other| tree[*other].value < tree[*other].max).any(|other| {
            shrinker.accepts_exact(prepend(tree, tree.children(list), other))
                || shrinker.accepts_exact(prepend(
                    tree,
                    tree.children(list).last().into_iter(),
                    other,
                ))
        })
    });
}
