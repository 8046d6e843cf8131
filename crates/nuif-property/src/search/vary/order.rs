//! Sorting the numbers that one field made. Many preconditions ask for an order, which any other edit
//! is likely to break: search trees, heaps, sorted lists, intervals, times.

use crate::supply::Random;
use crate::tape::{Draft, Kind, Node, Tree};

/// So many numbers are enough to test an order on.
const SAMPLE: usize = 12;

/// One way in which the numbers of a case may be in order.
pub(super) struct Order {
    /// A number of the field, and the value that has the field.
    number: Node,
    owner: Node,
    /// Where the field stands in its owner. `None` takes all fields that are alike as one, such as
    /// the two ends of an interval.
    field: Option<usize>,
    /// Before which part of its owner a number counts, if not where it stands. A key may be declared
    /// first and yet belong between the children of its node.
    counts_before: Option<usize>,
    is_descending: bool,
}

/// A number, and where it belongs in an order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// The outermost list or variant around it, or else the whole case. Each is sorted by itself.
    structure: usize,
    counts_at: usize,
    /// Of two that count at one place, the inner comes first.
    height: u16,
    index: usize,
}

fn owner_of(tree: &Tree, number: usize) -> usize {
    tree.parent(tree.wrapped(number))
}

fn field_of(tree: &Tree, number: usize) -> usize {
    tree.children(owner_of(tree, number)).take_while(|it| tree.span(*it).end <= number).count()
}

impl Order {
    /// Some order of the field that made this number.
    pub(super) fn guess(tree: &Tree, number: usize, random: &mut Random) -> Self {
        let owner = owner_of(tree, number);
        let parts = tree.children(owner).count() as u64;
        Self {
            number: tree[number],
            owner: tree[owner],
            // Counting the fields of a long run of numbers would take too long.
            field: (random.below(4) > 0 && parts <= 32).then(|| field_of(tree, number)),
            counts_before: (random.below(2) == 0 && parts <= 32)
                .then(|| random.below(parts + 1) as usize),
            is_descending: random.below(4) == 0,
        }
    }

    pub(super) fn covers(&self, tree: &Tree, index: usize) -> bool {
        let variant = |node: &Node| (node.kind, node.type_tag.id(), node.value);
        tree[index].min == self.number.min
            && tree[index].max == self.number.max
            && variant(&tree[owner_of(tree, index)]) == variant(&self.owner)
            && self.field.is_none_or(|field| field == field_of(tree, index))
    }

    /// The first numbers on the tape that this order is about, at most `most`, in this order.
    fn places(&self, tree: &Tree, most: usize) -> Vec<Place> {
        let mut places = Vec::new();
        let mut structure = 0..0;
        for (index, node) in tree.nodes().iter().enumerate() {
            if places.len() == most {
                break;
            } else if index >= structure.end && matches!(node.kind, Kind::Sequence | Kind::Branch) {
                structure = tree.span(index);
            } else if node.kind == self.number.kind && self.covers(tree, index) {
                let owner = owner_of(tree, index);
                let part =
                    |nth: usize| tree.children(owner).nth(nth).unwrap_or(tree.span(owner).end);
                places.push(Place {
                    structure: if index < structure.end { structure.start } else { 0 },
                    counts_at: self.counts_before.map_or(index, part),
                    height: u16::MAX - node.depth,
                    index,
                });
            }
        }
        places.sort_unstable();
        if self.is_descending {
            places.reverse();
        }
        places
    }

    /// How many pairs of neighbours bear this order out, or `None` if one is against it.
    pub(super) fn support(&self, tree: &Tree) -> Option<usize> {
        let places = self.places(tree, SAMPLE);
        let mut pairs = places.windows(2).filter(|pair| pair[0].structure == pair[1].structure);
        pairs.try_fold(0, |support, pair| {
            let [one, next] = [0, 1].map(|at| tree[pair[at].index].value);
            (one <= next).then_some(support + usize::from(one < next))
        })
    }

    /// Sorts the numbers. At times they are drawn anew first, since copying and sorting crowd them
    /// together, until nothing fits between two.
    pub(super) fn impose<'a>(&self, tree: &'a Tree, random: &mut Random) -> Draft<'a> {
        let Node { min, max, .. } = self.number;
        let is_redrawn = random.below(4) == 0;
        let mut draft = Draft::of(tree);
        for places in
            self.places(tree, usize::MAX).chunk_by(|one, other| one.structure == other.structure)
        {
            let value = |place: &Place| {
                if is_redrawn { random.between(min, max) } else { tree[place.index].value }
            };
            let mut values: Vec<i128> = places.iter().map(value).collect();
            spread(&mut values, min, max);
            draft =
                places.iter().zip(values).fold(draft, |draft, (at, it)| draft.set(at.index, it));
        }
        draft
    }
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
