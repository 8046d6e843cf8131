//! Binary search trees with no balance.

use std::cmp::Ordering::{Equal, Greater, Less};

use nuif_property::prelude::*;

use self::Bst::{Leaf, Node};
use super::{Bug, Entry, Map, keys};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Generate)]
pub(crate) enum Bst {
    Leaf,
    Node(
        Box<Bst>,
        #[generate(from = ints(keys()))] i32,
        #[generate(from = ints(keys()))] i32,
        Box<Bst>,
    ),
}

impl Bst {
    pub(crate) fn node(left: Self, (key, value): Entry, right: Self) -> Self {
        Node(Box::new(left), key, value, Box::new(right))
    }

    /// Where both have a key, the value is this tree's.
    pub(crate) fn union(self, bug: Option<Bug>, other: Self) -> Self {
        let ((a, x, b), (c, y, d)) = match (self, other) {
            (Leaf, tree) | (tree, Leaf) => return tree,
            (Node(a, k, v, b), Node(c, l, w, d)) => ((*a, (k, v), *b), (*c, (l, w), *d)),
        };
        match (bug, x.0.cmp(&y.0)) {
            (Some(Bug::UnionComparesOnlyRoots | Bug::UnionMayPreferSecond), Equal) => {
                Self::node(a.union(bug, c), x, b.union(bug, d))
            }
            (Some(Bug::UnionComparesOnlyRoots | Bug::UnionMayPreferSecond), Greater) => {
                Self::node(c, y, d).union(bug, Self::node(a, x, b))
            }
            (Some(Bug::UnionAppends | Bug::UnionComparesOnlyRoots), _) => {
                Self::node(a, x, Self::node(b.union(bug, c), y, d))
            }
            (Some(Bug::UnionMayPreferSecond), Less) => {
                let (below, above) = c.split(x.0);
                Self::node(a.union(bug, below), x, b.union(bug, Self::node(above, y, d)))
            }
            _ => {
                let (below, above) = Self::node(c, y, d).split(x.0);
                Self::node(a.union(bug, below), x, b.union(bug, above))
            }
        }
    }

    /// The parts below and above a key.
    fn split(self, at: i32) -> (Self, Self) {
        let Node(left, key, value, right) = self else { return (Leaf, Leaf) };
        match at.cmp(&key) {
            Less => {
                let (below, above) = left.split(at);
                (below, Self::node(above, (key, value), *right))
            }
            Equal => (*left, *right),
            Greater => {
                let (below, above) = right.split(at);
                (Self::node(*left, (key, value), below), above)
            }
        }
    }

    /// Joins this tree to one whose keys are all greater.
    fn glue(self, greater: Self) -> Self {
        match (self, greater) {
            (Leaf, tree) | (tree, Leaf) => tree,
            (Node(a, k, v, b), Node(c, l, w, d)) => {
                Self::node(*a, (k, v), Self::node(b.glue(*c), (l, w), *d))
            }
        }
    }
}

impl Map for Bst {
    const NAME: &str = "bst";

    fn insert(self, bug: Option<Bug>, new: Entry) -> Option<Self> {
        let Node(left, key, value, right) = self else { return Some(Self::node(Leaf, new, Leaf)) };
        Some(match new.0.cmp(&key) {
            _ if bug == Some(Bug::InsertDropsTree) => Self::node(Leaf, new, Leaf),
            Less => Self::node(left.insert(bug, new)?, (key, value), *right),
            Greater if bug != Some(Bug::InsertNeverGoesRight) => {
                Self::node(*left, (key, value), right.insert(bug, new)?)
            }
            _ if bug == Some(Bug::InsertKeepsOldValue) => Node(left, key, value, right),
            _ => Node(left, key, new.1, right),
        })
    }

    fn delete(self, bug: Option<Bug>, gone: i32) -> Option<Self> {
        let Node(left, key, value, right) = self else { return Some(Leaf) };
        let goes_left = (gone < key) != (bug == Some(Bug::DeleteGoesWrongWay));
        if gone == key {
            Some(left.glue(*right))
        } else if bug == Some(Bug::DeleteDropsPath) {
            if goes_left { left } else { right }.delete(bug, gone)
        } else if goes_left {
            Some(Self::node(left.delete(bug, gone)?, (key, value), *right))
        } else {
            Some(Self::node(*left, (key, value), right.delete(bug, gone)?))
        }
    }

    fn is_valid(&self) -> bool {
        self.is_ordered()
    }

    fn parts(&self) -> Option<(&Self, Entry, &Self)> {
        let Node(left, key, value, right) = self else { return None };
        Some((left, (*key, *value), right))
    }
}
