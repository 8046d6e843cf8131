//! Deleting elements, together with whatever counts or indexes them.

use super::search::Patience;
use super::{Shrinker, search};
use crate::tape::{Draft, Fingerprint, Kind, Tree, shortlex};

/// How far apart two siblings may be for a pass that looks at pairs of them.
pub(super) const WINDOW: usize = 12;
/// How many values before a list are candidates for its size.
const SIZE_CANDIDATES: usize = 3;
/// The most draws that one turn of a counted loop is taken to make.
const LONGEST_TURN: usize = 4;

/// Deletes elements of the sequence at `index`.
pub(super) fn delete_elements(shrinker: &mut Shrinker, index: usize, patience: Patience) {
    let tree = shrinker.tree();
    let Some(node) = tree.nodes().get(index).filter(|node| node.kind == Kind::Sequence) else {
        return;
    };
    let elements: Vec<usize> = tree.children(index).collect();
    let spare = (node.value - node.min) as usize;
    search::sweep(shrinker, elements.len(), spare, patience, |shrinker, chosen| {
        shrinker
            .attempt(chosen.iter().fold(Draft::of(&tree), |draft, item| draft.cut(elements[*item])))
    });
    if spare == 0 && !elements.is_empty() {
        delete_sized(shrinker, &tree, index, patience);
    }
}

/// A list at its minimum length may have had that length drawn before it. If so, the same
/// positions go from every later list of that length.
fn delete_sized(shrinker: &mut Shrinker, tree: &Tree, index: usize, patience: Patience) {
    let list = tree[index];
    let is_size = |at: &usize| tree[*at].kind.is_integer() && !tree[*at].is_simplest();
    let mut sizes: Vec<usize> = (0..index).rev().take(256).filter(is_size).collect();
    sizes.sort_by_key(|at| tree[*at].value != list.value);
    let before = shrinker.accepted();
    for size in sizes.into_iter().take(SIZE_CANDIDATES) {
        let twins = (size..tree.len()).filter(|at| tree[*at] == list);
        let rows: Vec<Vec<usize>> = twins.map(|twin| tree.children(twin).collect()).collect();
        let own = [tree.children(index).collect()];
        for rows in [&rows[..], &own] {
            if shrinker.accepted() == before {
                delete_counted(shrinker, tree, size, rows, patience);
            }
        }
    }
}

/// Deletes columns of `rows` and lowers the value at `size` by as many.
fn delete_counted(
    shrinker: &mut Shrinker,
    tree: &Tree,
    size: usize,
    rows: &[Vec<usize>],
    patience: Patience,
) {
    let counter = tree[size];
    let spare = usize::try_from(counter.value.abs_diff(counter.min)).unwrap_or(usize::MAX);
    search::sweep(shrinker, rows[0].len(), spare, patience, |shrinker, chosen| {
        let draft = Draft::of(tree).set(size, counter.value - chosen.len() as i128);
        shrinker.attempt_exact(cut_columns(draft, rows, chosen))
    });
}

/// A size may also be followed by a plain loop, whose turns have no spans of their own.
pub(super) fn delete_turns(shrinker: &mut Shrinker, index: usize) {
    let tree = shrinker.tree();
    let Some(size) = tree.nodes().get(index).filter(|node| node.kind == Kind::Integer) else {
        return;
    };
    let Ok(turns @ 1..) = usize::try_from(size.value) else { return };
    if size.is_simplest() || turns > tree.len() {
        return;
    }
    let siblings: Vec<usize> = tree.later_siblings(tree.wrapped(index)).collect();
    let nested = siblings.first().filter(|next| tree[**next].kind == Kind::Group);
    let nested: Vec<usize> = nested.into_iter().flat_map(|next| tree.children(*next)).collect();
    let before = shrinker.accepted();
    for draws in [siblings, nested] {
        for width in (1..=LONGEST_TURN).filter(|width| turns * width <= draws.len()) {
            let column = |offset: usize| {
                draws[offset..].iter().copied().step_by(width).take(turns).collect()
            };
            let rows: Vec<Vec<usize>> = (0..width).map(column).collect();
            let is_regular =
                |row: &Vec<usize>| row.iter().all(|at| tree.shape(*at) == tree.shape(row[0]));
            if shrinker.accepted() == before && rows.iter().all(is_regular) {
                delete_counted(shrinker, &tree, index, &rows, Patience::Short);
            }
        }
    }
}

/// The elements of a sequence, less those that repeat their predecessor: deleting either of two
/// equal neighbours gives the same list.
fn distinct_elements(tree: &Tree, index: usize) -> Vec<usize> {
    if tree[index].kind != Kind::Sequence || tree[index].value <= tree[index].min {
        return Vec::new();
    }
    let mut elements: Vec<usize> = tree.children(index).collect();
    elements.dedup_by_key(|element| Fingerprint::of(tree.subtree(*element)));
    elements
}

/// Tries every single element, including those that a sweep took for needed or never reached.
pub(super) fn delete_each(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let elements = distinct_elements(tree, index);
        search::sweep(
            shrinker,
            elements.len(),
            elements.len(),
            Patience::Endless,
            |shrinker, chosen| {
                shrinker.attempt(
                    chosen.iter().fold(Draft::of(tree), |draft, item| draft.cut(elements[*item])),
                )
            },
        );
        false
    });
}

/// Deletes the same positions from lists that must stay equal, or equally long.
pub(super) fn delete_in_twins(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let mut lists = tree.find(|node| node.kind == Kind::Sequence && node.value > node.min);
    let likeness = |list: &usize| (tree[*list].value, tree.shape(list + 1));
    let content = |left: &usize, right: &usize| shortlex(tree.subtree(*left), tree.subtree(*right));
    lists.sort_by(|left, right| {
        likeness(left).cmp(&likeness(right)).then_with(|| content(left, right))
    });
    let equal = lists
        .chunk_by(|left, right| likeness(left) == likeness(right) && content(left, right).is_eq());
    let equally_long = lists.chunk_by(|left, right| likeness(left) == likeness(right));
    let before = shrinker.accepted();
    for twins in equal.chain(equally_long).filter(|twins| twins.len() > 1) {
        let rows: Vec<Vec<usize>> =
            twins.iter().map(|twin| tree.children(*twin).collect()).collect();
        let spare = twins.iter().map(|twin| (tree[*twin].value - tree[*twin].min) as usize).min();
        search::sweep(
            shrinker,
            rows[0].len(),
            spare.unwrap_or(0),
            Patience::Short,
            |shrinker, chosen| shrinker.attempt(cut_columns(Draft::of(&tree), &rows, chosen)),
        );
        if shrinker.accepted() > before {
            return;
        }
    }
}

fn cut_columns<'a>(draft: Draft<'a>, rows: &[Vec<usize>], columns: &[usize]) -> Draft<'a> {
    columns.iter().flat_map(|column| rows.iter().map(|row| row[*column])).fold(draft, Draft::cut)
}

/// Some elements can only go together, like a push and its pop.
pub(super) fn delete_pairs(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let is_long_enough = tree[index].value >= tree[index].min.max(1).saturating_add(2);
        let mut firsts = distinct_elements(tree, index).into_iter().filter(|_| is_long_enough);
        firsts.any(|first| {
            let mut seconds = tree.later_siblings(first).take(WINDOW);
            seconds.any(|second| shrinker.accepts(Draft::of(tree).cut(first).cut(second)))
        })
    });
}

/// Deletes an element and lowers the integers that may be indexes of later ones.
pub(super) fn delete_and_renumber(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, index| {
        let len = tree[index].value;
        if tree[index].kind != Kind::Sequence || len <= tree[index].min {
            return false;
        }
        let indexes =
            tree.find(|node| node.kind == Kind::Integer && (1..=len).contains(&node.value));
        (0..).zip(tree.children(index)).take(4 * WINDOW).any(|(position, element)| {
            let mut later = indexes.iter().filter(|at| tree[**at].value > position).peekable();
            later.peek().is_some()
                && shrinker.accepts(later.fold(Draft::of(tree).cut(element), |draft, at| {
                    draft.set(*at, tree[*at].value - 1)
                }))
        })
    });
}

/// Deletes runs of siblings that no sequence holds: the turns of a `while` loop, or the subterms
/// of a recursive function that opens no spans.
pub(super) fn delete_runs(shrinker: &mut Shrinker) {
    shrinker.for_each_node(|shrinker, tree, first| {
        let head = tree.shape(first).head;
        let is_loose = first > 0 && tree[tree.parent(first)].kind != Kind::Sequence;
        if !is_loose || !matches!(head, Kind::Flag | Kind::Branch) {
            return false;
        }
        let run: Vec<usize> =
            [first].into_iter().chain(tree.later_siblings(first)).take(8 * WINDOW).collect();
        let cut = |siblings: &[usize]| siblings.iter().copied().fold(Draft::of(tree), Draft::cut);
        let restarts =
            (1..run.len()).rev().filter(|end| tree.shape(run[*end]) == tree.shape(first));
        let restarts: Vec<usize> = restarts.collect();
        let mut shortened = restarts.iter().map(|end| cut(&run[..*end]));
        let mut ended = (2..=run.len()).map(|end| cut(&run[1..end]).clear(first));
        // An operator goes with one of its operands, which need not follow it directly.
        let operands = restarts
            .windows(2)
            .map(|ends| &run[ends[1]..ends[0]])
            .chain(restarts.first().map(|last| &run[*last..]));
        let mut unwrapped = operands.map(|operand| cut(operand).cut(first));
        // Near a depth limit the rest has another shape once it is hoisted.
        let mut repaired = restarts.iter().rev().take(2).map(|end| cut(&run[..*end]));
        shortened.any(|draft| shrinker.accepts_exact(draft))
            || (!tree.is_simplest(first)
                && (ended.any(|draft| shrinker.accepts_exact(draft))
                    || unwrapped.any(|draft| shrinker.accepts_exact(draft))
                    || repaired.any(|draft| shrinker.accepts(draft))))
    });
}
