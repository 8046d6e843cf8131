//! Deleting a part, and mending what depended on it.

use std::collections::BTreeMap;

use super::lines::wrapped;
use super::pace::{Guess, each_node, exact, guess, loose};
use super::prune::{cut_columns, rows_of};
use super::relations::{Relations, WINDOW};
use super::{Shrinker, numbers, search};
use crate::tape::{Draft, Kind, Tree};

pub(super) fn delete_and_repair(shrinker: &mut Shrinker) {
    let is_list =
        |tree: &Relations, at: usize| tree[at].kind == Kind::Sequence && !tree[at].is_simplest();
    let _ = guess(shrinker, &[(is_spare, alone), (is_spare, with_targets), (is_loose, runs)])
        || each_node(shrinker, is_list, in_twins)
        || guess(
            shrinker,
            &[
                (is_spare, with_numbers),
                (is_head, switched),
                (is_spare, with_another),
                (is_spare, with_makers),
            ],
        )
        || each_node(shrinker, may_govern, with_governed);
}

/// An element that its list can do without.
fn is_spare(tree: &Relations, index: usize) -> bool {
    tree[index].kind == Kind::Element && !tree[tree.parent(index)].is_simplest()
}

/// A sweep may have taken it for needed, or passed it over.
fn alone(tree: &Relations, element: usize) -> Vec<Guess<'_>> {
    vec![loose(Draft::of(tree).cut(element))]
}

/// A plain deletion hands the uses of a target to an older one. They may need none, or a newer one. A
/// step that joined the two then goes as well.
fn with_targets(tree: &Relations, element: usize) -> Vec<Guess<'_>> {
    let Some(&target) = tree.inside(Kind::Target, element).first() else { return Vec::new() };
    let (uses, deleted) = (tree.uses(target), || Draft::of(tree).cut(element));
    let variants = uses.iter().map(|it| tree.parent(*it)).filter(|it| tree.span(*it).len() == 2);
    let mut guesses = vec![loose(variants.fold(deleted(), Draft::clear))];
    for heir in tree.pool(target).filter(|other| *other != target).take(WINDOW) {
        let steps =
            |of: &[usize]| Vec::from_iter(of.iter().filter_map(|it| tree.enclosing_element(*it)));
        let (own, others) = (steps(&uses), steps(&tree.uses(heir)));
        let joints: Vec<usize> = own.into_iter().filter(|step| others.contains(step)).collect();
        if !joints.is_empty() {
            let draft = uses.iter().fold(deleted(), |draft, it| draft.set(*it, tree[heir].value));
            guesses.push(loose(joints.into_iter().fold(draft, Draft::cut)));
        }
    }
    guesses
}

/// Later numbers may be indexes into the list, and another number may have to take over the amount of
/// this element, or lose as much.
fn with_numbers(tree: &Relations, element: usize) -> Vec<Guess<'_>> {
    let (list, deleted) = (tree.parent(element), || Draft::of(tree).cut(element));
    let position = tree.children(list).take_while(|it| *it < element).count() as i128;
    let is_index = |at: &&usize| (position + 1..=tree[list].value).contains(&tree[**at].value);
    let indexes = tree.all(Kind::Integer).iter().filter(is_index);
    let mut guesses =
        vec![loose(indexes.fold(deleted(), |it, at| it.set(*at, tree[*at].value - 1)))];
    // The others may have to be as large as they can be.
    let others = tree.inside(Kind::Integer, list).iter().take(WINDOW);
    guesses.push(exact(others.fold(deleted(), |it, at| it.set(*at, tree[*at].max))));
    for &amount in
        tree.inside(Kind::Integer, element).iter().filter(|it| tree[**it].value != 0).take(2)
    {
        let before = tree.earlier(Kind::Integer, element).iter().rev().take(WINDOW / 4);
        let after = tree.later(Kind::Integer, tree.span(element).end - 1).iter().take(WINDOW / 4);
        let outside = tree.later(Kind::Integer, tree.span(list).end - 1).iter().take(WINDOW / 4);
        for (rank, &other) in after.chain(before).chain(outside).enumerate() {
            let sign = if tree.span(list).contains(&other) { 1 } else { -1 };
            let sum = tree[other].value.saturating_add(tree[amount].value.saturating_mul(sign));
            let value =
                Some(sum).filter(|it| tree[other].allows(*it)).or(wrapped(&tree[other], sum));
            // Small numbers in a plain list are more often names than amounts.
            let is_step = tree.shape(element).head == Kind::Branch;
            let is_worth =
                is_step || rank == 0 || tree[amount].distance().max(tree[other].distance()) > 2;
            guesses.extend(value.filter(|_| is_worth).map(|it| exact(deleted().set(other, it))));
        }
    }
    guesses
}

/// Some elements can only go together, like a push and its pop, or a key in two maps. Two steps on one
/// target may also become one step of another variant.
fn with_another(tree: &Relations, element: usize) -> Vec<Guess<'_>> {
    let (list, deleted) = (tree.parent(element), || Draft::of(tree).cut(element));
    let siblings = tree.later_siblings(element).take(if tree[list].value > 2 { WINDOW } else { 0 });
    let elsewhere = tree.later(Kind::Element, tree.span(list).end - 1).iter().copied();
    let values =
        |at: usize| tree.subtree(at).iter().filter(|it| it.kind.has_value()).map(|it| it.value);
    let equal =
        elsewhere.filter(|other| is_spare(tree, *other) && values(*other).eq(values(element)));
    let others = siblings.chain(equal.take(WINDOW / 4));
    let mut guesses: Vec<Guess> = others.map(|other| loose(deleted().cut(other))).collect();
    let before = tree.children(list).take_while(|it| *it < element).last();
    for kept in before.into_iter().chain(tree.later_siblings(element).next()) {
        let Some(variant) = tree.inside(Kind::Reference, kept).first().map(|it| tree.parent(*it))
        else {
            continue;
        };
        let node = tree[variant];
        if node.kind == Kind::Branch && tree.parent(variant) == kept {
            let others = (node.min..=node.max).filter(|other| *other != node.value).take(WINDOW);
            guesses.extend(others.map(|other| loose(deleted().set(variant, other))));
        }
    }
    guesses
}

/// What a step does to a target may follow anyway, if that is made as a part of another.
fn with_makers(tree: &Relations, step: usize) -> Vec<Guess<'_>> {
    let targets =
        tree.inside(Kind::Reference, step).iter().take(2).filter_map(|it| tree.target(*it));
    let makers = targets.filter_map(|target| tree.enclosing_element(target));
    let is_link = |at: &usize| {
        matches!(tree[*at].kind, Kind::Branch | Kind::Reference) && tree.span(*at).len() == 1
    };
    let links = makers.flat_map(|maker| tree.descendants(maker).filter(is_link).take(2));
    let later =
        |at: usize| (tree[at].value + 1..=tree[at].max).rev().take(2).map(move |it| (at, it));
    links.flat_map(later).map(|(at, it)| loose(Draft::of(tree).cut(step).set(at, it))).collect()
}

/// Deletes the same positions from lists that must stay equal, or equally long.
fn in_twins(shrinker: &mut Shrinker, tree: &Relations, list: usize) {
    let mut twins = tree.twins(list, 0);
    twins.retain(|twin| !tree[*twin].is_simplest());
    let alike =
        |test: &dyn Fn(usize) -> bool| Vec::from_iter(twins.iter().copied().filter(|it| test(*it)));
    let values = |at: usize| tree.subtree(at).iter().map(|node| node.value);
    let equal = alike(&|twin| values(twin).eq(values(list)));
    let shaped = alike(&|twin| tree.shape(twin + 1) == tree.shape(list + 1));
    [equal, shaped, twins].iter().filter(|lists| lists.len() > 1 && lists[0] == list).any(
        |lists| {
            let (rows, spare) =
                (rows_of(tree, lists), (tree[list].value - tree[list].min) as usize);
            search::sweep(shrinker, rows[0].len(), spare, |it| {
                loose(cut_columns(Draft::of(tree), &rows, it))
            })
        },
    );
}

/// A flag or a branch that no list holds: it starts a turn of a `while` loop, or a subterm of a
/// recursive function that opens no spans.
fn is_loose(tree: &Relations, index: usize) -> bool {
    index > 0
        && tree[index].kind != Kind::Element
        && matches!(tree.shape(index).head, Kind::Flag | Kind::Branch)
}

fn runs(tree: &Relations, first: usize) -> Vec<Guess<'_>> {
    let run: Vec<usize> =
        [first].into_iter().chain(tree.later_siblings(first)).take(8 * WINDOW).collect();
    let cut = |siblings: &[usize]| siblings.iter().copied().fold(Draft::of(tree), Draft::cut);
    let starts =
        Vec::from_iter((1..run.len()).rev().filter(|at| tree.shape(run[*at]) == tree.shape(first)));
    let mut guesses = Vec::from_iter(starts.iter().map(|end| exact(cut(&run[..*end]))));
    if tree.is_busy(first) {
        guesses.extend((2..=run.len()).map(|end| exact(cut(&run[1..end]).clear(first))));
        // An operator goes with one of its operands, which need not follow it directly.
        let operands = starts.windows(2).map(|ends| &run[ends[1]..ends[0]]);
        let operands = operands.chain(starts.first().map(|last| &run[*last..]));
        guesses.extend(operands.map(|operand| exact(cut(operand).cut(first))));
        // Near a depth limit the rest has another shape once it is hoisted.
        guesses.extend(starts.iter().rev().take(2).map(|end| loose(cut(&run[..*end]))));
    }
    guesses
}

fn is_head(tree: &Relations, index: usize) -> bool {
    matches!(tree[index].kind, Kind::Branch | Kind::Flag | Kind::Integer)
}

/// Another value of a choice is simpler if it needs fewer of the choices behind it, even a higher one.
fn switched(tree: &Relations, index: usize) -> Vec<Guess<'_>> {
    let (node, set) = (tree[index], |value: i128| Draft::of(tree).set(index, value));
    let has_children = tree.span(index).len() > 1;
    let behind = if has_children { index + 1..tree.span(index).end } else { behind(tree, index) };
    let payload: Vec<usize> = tree.siblings_within(behind).take(WINDOW).collect();
    let mut guesses = Vec::new();
    for (value, count) in
        [node.max, node.min].into_iter().flat_map(|it| (1..=4).map(move |n| (it, n)))
    {
        let dropped = payload.get(..count).filter(|_| value != node.value && !has_children);
        guesses.extend(dropped.map(|it| exact(it.iter().copied().fold(set(value), Draft::cut))));
    }
    // Each bit of a byte may be a flag of its own.
    for bit in (0..8).filter(|_| (node.min, node.max) == (0, 255) && tree.is_busy(index)) {
        let parts = payload.iter().take(4);
        guesses.extend(parts.map(|part| exact(set(node.value ^ 1 << bit).cut(*part))));
    }
    // A number that goes with it may have had a default, which an earlier choice gives.
    let amount = tree
        .later(Kind::Integer, index)
        .first()
        .filter(|it| (node.min, node.max) == (0, 1) && tree[**it].distance() > 2);
    for (amount, default) in amount
        .into_iter()
        .flat_map(|it| tree.earlier(Kind::Integer, index).iter().take(2).map(move |at| (it, at)))
    {
        guesses.extend(
            (tree[*default].max == tree[*amount].max)
                .then(|| loose(set(1 - node.value).set(*default, tree[*amount].value))),
        );
    }
    // Among many alternatives, one that drops values that matter is too unlikely to do.
    let is_long_shot = node.max >= WINDOW as i128 && payload.iter().any(|part| tree.is_busy(*part));
    let leads = has_children || tree.parent(tree.wrapped(index)) + 1 == tree.wrapped(index);
    let last = if leads && !payload.is_empty() { node.max } else { node.value };
    let others = (node.min..=last).filter(|other| *other != node.value);
    for other in others.take(if node.kind == Kind::Integer { 0 } else { 4 * WINDOW }) {
        if is_long_shot && other > node.value {
            guesses.push(exact(set(other)));
            continue;
        }
        guesses.extend(
            [set(other), payload.iter().copied().fold(set(other), Draft::clear)].map(loose),
        );
        // An alternative may keep a part of this one's value, as a range becomes its start.
        let parts =
            tree.descendants(index).skip(1).take(3).filter(|_| other < node.value && !is_long_shot);
        let parts =
            parts.take_while(|part| tree[part - 1].kind == Kind::Group && tree.is_busy(*part));
        guesses.extend(parts.map(|part| loose(set(other).replace(index + 1, part))));
    }
    guesses
}

/// The later siblings of a bare choice.
fn behind(tree: &Tree, index: usize) -> std::ops::Range<usize> {
    let outer = tree.wrapped(index);
    tree.span(outer).end..tree.span(tree.parent(outer)).end
}

fn may_govern(tree: &Relations, index: usize) -> bool {
    let is_sized = |list: &usize| tree[*list].value == tree[*list].min && tree[*list].value > 1;
    (is_spare(tree, index) || tree.is_busy_number(index) && tree[index].kind.precision().is_none())
        && tree.later(Kind::Sequence, tree.span(index).end - 1).iter().take(WINDOW).any(is_sized)
}

/// Lowering or deleting a choice may shorten later lists, by any rule. A replay shows by how much, but
/// drops their last elements. So this drops others.
fn with_governed(shrinker: &mut Shrinker, tree: &Relations, index: usize) {
    let lowered =
        numbers::landmarks(&tree[index]).into_iter().map(|it| Draft::of(tree).set(index, it));
    let edits =
        if is_spare(tree, index) { vec![Draft::of(tree).cut(index)] } else { lowered.collect() };
    for edit in edits {
        let Some(replayed) = shrinker.replay(edit.clone()) else { continue };
        let lengths =
            replayed.all(Kind::Sequence).iter().filter(|list| replayed[**list].is_simplest());
        let lengths: BTreeMap<_, _> =
            lengths.map(|it| (replayed.site(*it), replayed[*it].value)).collect();
        let surplus = |list: &usize| {
            let length = lengths.get(&tree.site(*list)).filter(|it| **it < tree[*list].value)?;
            Some((*list, (tree[*list].value - length) as usize, *length as usize))
        };
        let lists = tree.later(Kind::Sequence, tree.span(index).end - 1);
        let lists: Vec<(usize, usize, usize)> = lists.iter().filter_map(surplus).collect();
        let Some(&(outermost, _, length)) = lists.first() else { continue };
        // The rows and the columns of a matrix need not lose the same positions.
        let starts = (0..length.min(WINDOW))
            .flat_map(|start| [(start, start), (start, length), (length, start)]);
        let keeping = |(outer, inner): (usize, usize)| {
            lists.iter().fold(edit.clone(), |draft, &(list, surplus, length)| {
                let start = if tree[list].depth == tree[outermost].depth { outer } else { inner };
                tree.children(list).skip(start.min(length)).take(surplus).fold(draft, Draft::cut)
            })
        };
        if shrinker.accepts_any(starts.map(keeping).map(loose)) {
            return;
        }
    }
}
