//! Sorting the numbers that one field made. Many preconditions ask for an order, which any other edit
//! is likely to break: search trees, heaps, sorted lists, intervals, times.

use crate::supply::Random;
use crate::tape::{Draft, Kind, Tree};

/// What numbers share if one field made them, wherever its values are nested.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Field {
    bounds: (Kind, i128, i128),
    /// The kind, type and variant of the value that has the field.
    owner: (Kind, Option<u32>, i128),
    position: usize,
}

fn field_of(tree: &Tree, index: usize) -> Field {
    let (node, slot) = (tree[index], tree.wrapped(index));
    let owner = tree[tree.parent(slot)];
    Field {
        bounds: (node.kind, node.min, node.max),
        owner: (owner.kind, owner.type_tag.id(), owner.value),
        position: tree.children(tree.parent(slot)).take_while(|it| *it < slot).take(16).count(),
    }
}

/// The outermost list or variant around a node, or else the whole case.
fn structure_of(tree: &Tree, index: usize) -> usize {
    let is_structure = |it: &usize| matches!(tree[*it].kind, Kind::Sequence | Kind::Branch);
    tree.ancestors(index).filter(is_structure).last().unwrap_or(0)
}

/// Sorts a random field within each structure, and moves equal numbers apart.
pub(super) fn field<'a>(tree: &'a Tree, random: &mut Random) -> Option<Draft<'a>> {
    let numbers = tree.find(|node| node.kind.is_quantity() && node.min < node.max);
    let pivot = *random.pick(&numbers)?;
    let wanted = field_of(tree, pivot);
    // At times neighbouring fields are sorted as one, such as the two ends of intervals.
    let is_joint = random.below(4) == 0;
    let is_wanted = |index: &usize| {
        let field = field_of(tree, *index);
        field
            == Field { position: if is_joint { field.position } else { wanted.position }, ..wanted }
    };
    // A key belongs before, between or after the children of its node, wherever its field stands.
    let fields = tree.children(tree.parent(tree.wrapped(pivot))).count() as u64;
    let position = (random.below(2) == 0).then(|| random.below(fields + 1) as usize);
    let place = |index: usize| {
        let owner = tree.parent(tree.wrapped(index));
        let end = tree.span(owner).end;
        let at = position.map_or(index, |it| tree.children(owner).nth(it).unwrap_or(end));
        // Of two that end together, the inner one comes first.
        (structure_of(tree, index), at, u16::MAX - tree[index].depth, index)
    };
    let mut places: Vec<_> = numbers.into_iter().filter(is_wanted).map(place).collect();
    places.sort_unstable();
    let is_descending = random.below(8) == 0;
    let mut draft = Draft::of(tree);
    for structure in places.chunk_by(|one, other| one.0 == other.0) {
        let mut values: Vec<i128> = structure.iter().map(|place| tree[place.3].value).collect();
        spread(&mut values, tree[pivot].min, tree[pivot].max);
        if is_descending {
            values.reverse();
        }
        draft =
            structure.iter().zip(values).fold(draft, |draft, (at, value)| draft.set(at.3, value));
    }
    Some(draft)
}

/// Sorts the values, and makes them differ as far as their bounds allow.
fn spread(values: &mut [i128], min: i128, max: i128) {
    values.sort_unstable();
    for index in 1..values.len() {
        values[index] = values[index].max(values[index - 1].saturating_add(1).min(max));
    }
    for index in (1..values.len()).rev() {
        values[index - 1] = values[index - 1].min(values[index].saturating_sub(1).max(min));
    }
}
