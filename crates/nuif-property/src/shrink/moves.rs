//! Moving subtrees: among their siblings, or from one list into another.

use super::Shrinker;
use super::pace::{Guess, exact, guess};
use super::relations::{Relations, WINDOW};
use crate::tape::{Draft, Kind, lexical};

pub(super) fn sort(shrinker: &mut Shrinker) {
    guess(shrinker, &[(|tree, at| tree.is_busy(at) && tree.children(at).nth(1).is_some(), sorted)]);
}

/// Each group of children that could change places, with the simplest first.
pub(super) fn sorted(tree: &Relations, parent: usize) -> Vec<Guess<'_>> {
    let mut children =
        Vec::from_iter(tree.children(parent).filter(|it| tree[*it].kind != Kind::Target));
    let likeness =
        |child: &usize| (tree[parent].kind != Kind::Sequence).then(|| tree.shape(*child));
    children.sort_by_key(likeness);
    let sort = |siblings: &[usize]| {
        let mut sorted = siblings.to_vec();
        sorted.sort_by(|left, right| lexical(tree.subtree(*left), tree.subtree(*right)));
        let moves = siblings.iter().zip(&sorted).filter(|(place, source)| place != source);
        let draft =
            moves.fold(Draft::of(tree), |draft, (place, source)| draft.replace(*place, *source));
        (sorted != siblings).then(|| exact(draft))
    };
    children.chunk_by(|left, right| likeness(left) == likeness(right)).filter_map(sort).collect()
}

pub(super) fn move_parts(shrinker: &mut Shrinker) {
    let is_full =
        |tree: &Relations, at: usize| tree[at].kind == Kind::Sequence && tree[at].value > 0;
    let is_step = |tree: &Relations, at: usize| tree[at].kind == Kind::Element;
    guess(
        shrinker,
        &[
            (is_full, poured),
            (is_step, folded),
            (|tree, at| tree.is_busy(at) || tree[at].kind == Kind::Element, exchanged),
        ],
    );
}

/// Puts `part` before `position` as an element of `list`. If it is a list itself, its elements go there.
fn put<'a>(draft: Draft<'a>, part: usize, list: usize, position: usize) -> Draft<'a> {
    let (tree, depth) = (draft.tree(), draft.tree()[list].depth + 1);
    match tree[part].kind {
        Kind::Sequence => {
            tree.children(part).fold(draft, |draft, it| draft.copy(it, position, depth))
        }
        Kind::Element => draft.copy(part, position, depth),
        _ => draft.insert(Kind::Element, position, depth).copy(part, position, depth + 1),
    }
}

/// Gives the elements of a list to the list around it or to a later one, and deletes what held them.
fn poured(tree: &Relations, list: usize) -> Vec<Guess<'_>> {
    let (holder, mut guesses) = (tree.enclosing_element(list), Vec::new());
    if let Some(holder) =
        holder.filter(|it| tree[list].value > 1 && tree.shape(*it) == tree.shape(list + 1))
    {
        guesses.push(exact(put(Draft::of(tree), list, tree.parent(holder), holder).cut(holder)));
    }
    let is_alike = |other: &&usize| {
        (tree[**other].depth, tree[**other].max) == (tree[list].depth, tree[list].max)
    };
    let later = tree.later(Kind::Sequence, tree.span(list).end - 1).iter().filter(is_alike);
    for &other in later.filter(|it| tree[**it].value < tree[**it].max).take(WINDOW) {
        let given = |part: usize| put(Draft::of(tree), part, other, other + 1);
        guesses.extend(
            holder
                .filter(|it| !tree.span(*it).contains(&other))
                .map(|it| exact(given(list).cut(it))),
        );
        guesses.push(exact(tree.children(list).fold(given(list), Draft::cut)));
        guesses.extend(tree.children(list).last().map(|last| exact(given(last).cut(last))));
    }
    guesses
}

/// Deletes a step, and puts part of it into an earlier list. What the step built is then there from the
/// start. Leading steps that cannot be parted go together.
fn folded(tree: &Relations, step: usize) -> Vec<Guess<'_>> {
    let makers = tree
        .inside(Kind::Reference, step)
        .iter()
        .filter_map(|it| tree.enclosing_element(tree.target(*it)?));
    let owners: Vec<usize> = makers.chain(tree.ancestors(step)).collect();
    // Those beside the step's own list or above it, and those in the makers of what it refers to.
    let is_open = |list: &&usize| {
        tree[**list].value < tree[**list].max
            && tree.span(**list).end <= step
            && tree.enclosing_element(**list).is_none_or(|owner| owners.contains(&owner))
    };
    let lists = tree.earlier(Kind::Sequence, step).iter().filter(is_open).take(4 * WINDOW);
    let is_part =
        |part: &usize| tree.span(*part).len() > 1 && tree[*part].depth <= tree[step].depth + 3;
    let leading =
        Vec::from_iter(tree.children(tree.parent(step)).take(WINDOW).take_while(|it| *it <= step));
    let mut guesses = Vec::new();
    for &list in lists.filter(|_| !tree.all(Kind::Target).is_empty()) {
        let fold =
            |draft, step: usize, part: usize| put(draft, part, list, tree.span(list).end).cut(step);
        let parts = tree.descendants(step).filter(is_part).take(WINDOW);
        guesses.extend(parts.map(|part| exact(fold(Draft::of(tree), step, part))));
        if leading.len() > 1 && leading.contains(&step) {
            let fold_last =
                |draft, it: &usize| fold(draft, *it, tree.children(*it).last().unwrap_or(*it));
            guesses.push(exact(leading.iter().fold(Draft::of(tree), fold_last)));
        }
    }
    guesses
}

/// A part changes places with the next, if that is the simpler or both make targets. So may the same
/// parts of the values that have the same layout.
fn exchanged(tree: &Relations, first: usize) -> Vec<Guess<'_>> {
    let makes_target = |step: usize| !tree.inside(Kind::Target, step).is_empty();
    let is_promising = |second: &usize| {
        let is_simpler = lexical(tree.subtree(*second), tree.subtree(first)).is_lt();
        is_simpler || makes_target(first) && makes_target(*second)
    };
    let Some(second) = tree.later_siblings(first).next().filter(is_promising) else {
        return Vec::new();
    };
    let (parent, alone) = (tree.parent(first), exchange(Draft::of(tree), first, second));
    let kinds = |at: usize| tree.subtree(at).iter().map(|node| node.kind);
    let twins = tree
        .later(tree[parent].kind, parent)
        .iter()
        .take(WINDOW)
        .filter(|it| kinds(**it).eq(kinds(parent)));
    let together = twins.fold(alone.clone(), |it, twin| {
        exchange(it, twin + first - parent, twin + second - parent)
    });
    vec![exact(alone), exact(together)]
}

pub(super) fn exchange(draft: Draft<'_>, first: usize, second: usize) -> Draft<'_> {
    draft.replace(first, second).replace(second, first)
}
