//! The kinds and layout families that an editor supports, and how common each is on a screen.

use nuif_document::Family;

/// A kind of entity that [`screens`](crate::screens) can make.
///
/// ```
/// use nuif_generate::{EntityKind, screens};
///
/// let wireframes = screens().kinds([EntityKind::Surface, EntityKind::Shape]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntityKind {
    /// A rectangle, an ellipse or a path.
    Shape,
    /// A line of text.
    Text,
    /// A picture of an asset.
    Image,
    /// A copy of a component.
    Instance,
    /// A box that lays out its children.
    Container,
    /// A container that instances can copy.
    Component,
    /// The container at the root.
    Surface,
}

const CHILDREN: [(EntityKind, u32); 6] = [
    (EntityKind::Shape, 4),
    (EntityKind::Text, 5),
    (EntityKind::Image, 2),
    (EntityKind::Instance, 3),
    (EntityKind::Container, 3),
    (EntityKind::Component, 2),
];
/// A root is the first of these that is supported.
const ROOTS: [EntityKind; 3] = [EntityKind::Surface, EntityKind::Container, EntityKind::Component];
const FAMILIES: [(Family, u32); 5] = [
    (Family::Stack, 10),
    (Family::Flex, 3),
    (Family::Freeform, 1),
    (Family::Constraint, 1),
    (Family::Grid, 6),
];

/// Alternatives with their weights. What is not supported weighs nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supported {
    pub(super) root: EntityKind,
    pub(super) children: [(EntityKind, u32); CHILDREN.len()],
    pub(super) families: [(Family, u32); FAMILIES.len()],
}

impl Supported {
    pub(crate) const ALL: Self = Self { root: ROOTS[0], children: CHILDREN, families: FAMILIES };

    pub(crate) fn keep_kinds(&mut self, kinds: &[EntityKind]) {
        self.root = ROOTS.into_iter().find(|kind| kinds.contains(kind)).unwrap_or(self.root);
        self.children = only(CHILDREN, kinds);
    }

    pub(crate) fn keep_families(&mut self, families: &[Family]) {
        self.families = only(FAMILIES, families);
    }
}

fn only<T: PartialEq, const N: usize>(all: [(T, u32); N], kept: &[T]) -> [(T, u32); N] {
    all.map(|(item, weight)| if kept.contains(&item) { (item, weight) } else { (item, 0) })
}
