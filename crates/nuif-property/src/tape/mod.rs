//! The tape: the choices that one case made, as a tree of typed nodes flattened in preorder.

mod alphabet;
mod draft;
mod float;
mod named;
pub(crate) mod packed;
mod path;
mod token;
mod tree;

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

pub(crate) use alphabet::{Alphabet, char_at, position_of};
pub(crate) use draft::Draft;
pub(crate) use float::{Precision, decimal_places};
pub(crate) use named::{Label, Named, Names, Role};
pub(crate) use packed::Packed;
pub(crate) use path::{Move, Path, move_count};
pub(crate) use token::{Token, TokenError};
pub(crate) use tree::Tree;

/// What a node stands for. The numbers are part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// Choices that make one value.
    Group = 0,
    /// A list of [`Kind::Element`]s. Its value is their number.
    Sequence = 1,
    Element = 2,
    /// A group whose value is also stored as itself, in a fixture.
    Stored = 3,
    Flag = 4,
    /// One of several alternatives. The choices of a variant are its children.
    Branch = 5,
    Integer = 6,
    /// A `u128`, shifted down by 2^127 so that it fits the node and keeps its order.
    Unsigned = 7,
    /// The value is a key, see [`Precision::key`].
    Float = 8,
    Float32 = 9,
    /// The value is a position, see [`position_of`].
    Char = 10,
    /// An addition to a pool. Its value is its name and its bounds name the pool.
    Target = 11,
    /// A pick from a pool. Its value is the name of a target.
    Reference = 12,
    /// Never recorded. In a tape that is replayed, it asks for a freshly sampled subtree.
    Random = 13,
    /// Only in a [`Named`] tape. Its value is the index of a [`Label`] for the nodes that follow.
    Label = 14,
    /// A word of a [`Path`], after the seed of its value.
    Path = 15,
}

impl Kind {
    /// In the order of their numbers.
    const ALL: [Self; 16] = [
        Self::Group,
        Self::Sequence,
        Self::Element,
        Self::Stored,
        Self::Flag,
        Self::Branch,
        Self::Integer,
        Self::Unsigned,
        Self::Float,
        Self::Float32,
        Self::Char,
        Self::Target,
        Self::Reference,
        Self::Random,
        Self::Label,
        Self::Path,
    ];

    /// Whether the value says something that the shape of the tree does not.
    pub(crate) fn has_value(self) -> bool {
        !matches!(self, Self::Group | Self::Sequence | Self::Element | Self::Stored | Self::Random)
    }

    /// Whether the node counts in the order. Wrapping a generator must not make its values larger.
    pub(crate) fn is_choice(self) -> bool {
        !matches!(self, Self::Group | Self::Stored | Self::Target | Self::Label | Self::Path)
    }

    /// Whether neighbouring values are alike, as those of a branch or a reference are not.
    pub(crate) fn is_quantity(self) -> bool {
        self.is_integer() || self == Self::Char || self.precision().is_some()
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::Unsigned)
    }

    pub(crate) fn precision(self) -> Option<Precision> {
        match self {
            Self::Float => Some(Precision::Double),
            Self::Float32 => Some(Precision::Single),
            _ => None,
        }
    }
}

/// The value of a reference when its pool had nothing to offer. It is older than every target.
pub(crate) const NO_TARGET: i128 = -1;

/// Marks the first node of a derived or recursive value, so that a variation can put one such value
/// in the place of another. Only a tape that has just been recorded has these.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct TypeTag(u32);

impl TypeTag {
    /// Marks a branch whose alternatives may make the same value. The tags of types are odd.
    pub(crate) const OVERLAP: Self = Self(2);

    /// Marks the seed of a value that another tool makes and shrinks.
    pub(crate) const SEED: Self = Self(4);

    /// Marks a part of a schedule of threads.
    pub(crate) const SCHEDULING: Self = Self(6);

    /// A few bytes of the name are enough, since a mistake costs only one variation.
    pub(crate) fn of(name: &str) -> Self {
        let end = name.as_bytes().last_chunk().map_or(0, |end| u64::from_le_bytes(*end));
        Self(((end ^ name.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 | 1)
    }

    pub(crate) fn id(self) -> Option<u32> {
        (self.0 != 0).then_some(self.0)
    }
}

/// A tag is only a hint, so tapes are equal with or without them.
impl PartialEq for TypeTag {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One choice or span. The nodes that follow it at a greater depth are its descendants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) depth: u16,
    pub(crate) type_tag: TypeTag,
    pub(crate) value: i128,
    pub(crate) min: i128,
    pub(crate) max: i128,
}

impl Node {
    /// A node with no bounds, which is all that a replay needs.
    pub(crate) fn new(kind: Kind, depth: u16, value: i128) -> Self {
        Self { kind, depth, type_tag: TypeTag::default(), value, min: 0, max: 0 }
    }

    /// The simplest value within the bounds.
    pub(crate) fn origin(&self) -> i128 {
        match self.kind.precision() {
            Some(precision) => precision.origin(self.min, self.max),
            None if self.kind == Kind::Integer => 0.clamp(self.min, self.max),
            None => self.min,
        }
    }

    pub(crate) fn distance(&self) -> u128 {
        self.value.abs_diff(self.origin())
    }

    /// The value on this one's side of the origin at `distance` from it.
    pub(crate) fn at_distance(&self, distance: u128) -> i128 {
        let origin = self.origin();
        if self.value < origin {
            origin.saturating_sub_unsigned(distance)
        } else {
            origin.saturating_add_unsigned(distance)
        }
    }

    pub(crate) fn allows(&self, value: i128) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub(crate) fn is_seed(&self) -> bool {
        self.type_tag.id() == TypeTag::SEED.id()
    }

    pub(crate) fn is_simplest(&self) -> bool {
        self.value == self.origin()
    }

    /// Orders the values of a choice: 0, 1, -1, 2, and whole floats before fractions.
    fn rank(&self) -> (u128, bool) {
        match self.kind.precision() {
            _ if self.is_simplest() => (0, false),
            Some(precision) => (precision.rank(self.value), self.value < 0),
            None => (self.distance(), self.value < self.origin()),
        }
    }
}

fn choices(tape: &[Node]) -> impl Iterator<Item = &Node> {
    tape.iter().filter(|node| node.kind.is_choice())
}

pub(crate) fn choice_count(tape: &[Node]) -> usize {
    choices(tape).count()
}

/// Shortlex: fewer choices first, then the first choice whose rank differs. In a tie, the longer
/// paths are simpler.
pub(crate) fn shortlex(left: &[Node], right: &[Node]) -> Ordering {
    let by_choices =
        choice_count(left).cmp(&choice_count(right)).then_with(|| lexical(left, right));
    by_choices.then_with(|| move_count(right).cmp(&move_count(left)))
}

pub(crate) fn lexical(left: &[Node], right: &[Node]) -> Ordering {
    choices(left)
        .zip(choices(right))
        .filter(|(left, right)| left != right)
        .map(|(left, right)| left.rank().cmp(&right.rank()))
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}

/// The index just past the descendants of the node at `start`.
pub(crate) fn subtree_end(tape: &[Node], start: usize) -> usize {
    let depth = tape[start].depth;
    let descendants = tape[start + 1..].iter().take_while(|node| node.depth > depth);
    start + 1 + descendants.count()
}

/// Tells tapes apart by everything that replay reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fingerprint(u128);

impl Fingerprint {
    pub(crate) fn of(tape: &[Node]) -> Self {
        tape.iter().fold(Self::default(), Self::with)
    }

    /// Not cryptographic: a collision only costs one candidate, and this runs on every node of each.
    #[inline]
    pub(crate) fn with(self, node: &Node) -> Self {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let absorb = |state: u128, word: u128| (!state ^ word).wrapping_mul(ODD).rotate_left(61);
        let state = absorb(self.0, (node.kind as u128) << 16 | node.depth as u128);
        Self(if node.kind.has_value() { absorb(state, node.value as u128) } else { state })
    }
}
