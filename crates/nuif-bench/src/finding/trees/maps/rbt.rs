//! Red-black trees, with Okasaki's insertion and Kahrs's deletion.
//!
//! As in their papers, `a` to `d` are subtrees and `x` to `z` entries, each from left to right.

use std::cmp::Ordering::{Greater, Less};

use nuif_property::prelude::*;

use self::Colour::{Black, Red};
use self::Rbt::{Leaf, Node};
use super::{Bug, Entry, Map, keys};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Generate)]
pub(crate) enum Colour {
    Red,
    Black,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Generate)]
pub(crate) enum Rbt {
    Leaf,
    Node(
        Colour,
        Box<Rbt>,
        #[generate(from = ints(keys()))] i32,
        #[generate(from = ints(keys()))] i32,
        Box<Rbt>,
    ),
}

impl Rbt {
    pub(crate) fn node(colour: Colour, left: Self, (key, value): Entry, right: Self) -> Self {
        Node(colour, Box::new(left), key, value, Box::new(right))
    }

    /// The black nodes on each path, if all paths agree and no red node has a red child.
    pub(crate) fn black_height(&self) -> Option<u32> {
        let Node(colour, left, _, _, right) = self else { return Some(0) };
        let height = left.black_height()?;
        let has_two_reds = self.is_red_with_left(Red) || self.is_red_with_right(Red);
        (right.black_height()? == height && !has_two_reds)
            .then_some(height + u32::from(*colour == Black))
    }

    fn is(&self, colour: Colour) -> bool {
        matches!(self, Node(own, ..) if *own == colour)
    }

    fn is_red_with_left(&self, colour: Colour) -> bool {
        matches!(self, Node(Red, left, ..) if left.is(colour))
    }

    fn is_red_with_right(&self, colour: Colour) -> bool {
        matches!(self, Node(Red, .., right) if right.is(colour))
    }

    fn open(self) -> (Self, Entry, Self) {
        let Node(_, left, key, value, right) = self else { panic!("a leaf has no parts") };
        (*left, (key, value), *right)
    }

    fn painted(self, colour: Colour) -> Self {
        let Node(_, left, key, value, right) = self else { return Leaf };
        Node(colour, left, key, value, right)
    }

    /// Lowers the black height by one, which takes a black root.
    fn reddened(self) -> Option<Self> {
        self.is(Black).then(|| self.painted(Red))
    }
}

impl Map for Rbt {
    const NAME: &str = "rbt";

    fn insert(self, bug: Option<Bug>, entry: Entry) -> Option<Self> {
        Some(add(bug, self, entry).painted(Black))
    }

    fn delete(self, bug: Option<Bug>, key: i32) -> Option<Self> {
        let tree = remove(bug, self, key)?;
        Some(if bug == Some(Bug::DeleteLeavesRootRed) { tree } else { tree.painted(Black) })
    }

    fn is_valid(&self) -> bool {
        !self.is(Red) && self.black_height().is_some() && self.is_ordered()
    }

    fn parts(&self) -> Option<(&Self, Entry, &Self)> {
        let Node(_, left, key, value, right) = self else { return None };
        Some((left, (*key, *value), right))
    }
}

fn red(left: Rbt, entry: Entry, right: Rbt) -> Rbt {
    Rbt::node(Red, left, entry, right)
}

fn black(left: Rbt, entry: Entry, right: Rbt) -> Rbt {
    Rbt::node(Black, left, entry, right)
}

fn add(bug: Option<Bug>, tree: Rbt, new: Entry) -> Rbt {
    let Node(colour, left, key, value, right) = tree else {
        let colour = if bug == Some(Bug::InsertAddsBlack) { Black } else { Red };
        return Rbt::node(colour, Leaf, new, Leaf);
    };
    let join = |left, right, unbalanced| match colour {
        Black if bug != Some(unbalanced) => balance(bug, left, (key, value), right),
        _ => Rbt::node(colour, left, (key, value), right),
    };
    match new.0.cmp(&key) {
        _ if bug == Some(Bug::InsertDropsTree) => red(Leaf, new, Leaf),
        Less => join(add(bug, *left, new), *right, Bug::InsertLeavesLeftUnbalanced),
        Greater if bug != Some(Bug::InsertNeverGoesRight) => {
            join(*left, add(bug, *right, new), Bug::InsertLeavesRightUnbalanced)
        }
        _ if bug == Some(Bug::InsertKeepsOldValue) => Node(colour, left, key, value, right),
        _ => Node(colour, left, key, new.1, right),
    }
}

/// A black node, or its rotation if there are two red nodes in a row below it.
fn balance(bug: Option<Bug>, left: Rbt, entry: Entry, right: Rbt) -> Rbt {
    let rotated = |a, x, b, y, c, z, d| red(black(a, x, b), y, black(c, z, d));
    let swap_if = |swaps, one, other| if bug == Some(swaps) { (other, one) } else { (one, other) };
    if left.is_red_with_left(Red) {
        let (inner, y, c) = left.open();
        let (a, x, b) = inner.open();
        let (c, d) = swap_if(Bug::BalanceSwapsLastTwo, c, right);
        rotated(a, x, b, y, c, entry, d)
    } else if left.is_red_with_right(Red) {
        let (a, x, inner) = left.open();
        let (b, y, c) = inner.open();
        rotated(a, x, b, y, c, entry, right)
    } else if right.is_red_with_left(Red) {
        let (inner, z, d) = right.open();
        let (b, y, c) = inner.open();
        let (b, c) = swap_if(Bug::BalanceSwapsMiddleTwo, b, c);
        rotated(left, entry, b, y, c, z, d)
    } else if right.is_red_with_right(Red) {
        let (b, y, inner) = right.open();
        let (c, z, d) = inner.open();
        rotated(left, entry, b, y, c, z, d)
    } else {
        black(left, entry, right)
    }
}

fn remove(bug: Option<Bug>, tree: Rbt, key: i32) -> Option<Rbt> {
    if tree == Leaf {
        return Some(Leaf);
    }
    let (left, entry, right) = tree.open();
    if key == entry.0 {
        return fuse(bug, left, right);
    }
    let goes_left = (key < entry.0) != (bug == Some(Bug::DeleteGoesWrongWay));
    if bug == Some(Bug::DeleteDropsPath) {
        return remove(bug, if goes_left { left } else { right }, key);
    }
    match goes_left {
        true if left.is(Black) => mend_left(bug, remove(bug, left, key)?, entry, right),
        true => Some(red(remove(bug, left, key)?, entry, right)),
        false if right.is(Black) => mend_right(bug, left, entry, remove(bug, right, key)?),
        false => Some(red(left, entry, remove(bug, right, key)?)),
    }
}

/// A node whose left side has lost one black node.
fn mend_left(bug: Option<Bug>, left: Rbt, entry: Entry, right: Rbt) -> Option<Rbt> {
    if left.is(Red) {
        Some(red(left.painted(Black), entry, right))
    } else if right.is(Black) {
        Some(balance(bug, left, entry, right.painted(Red)))
    } else if right.is_red_with_left(Black) {
        let (inner, z, d) = right.open();
        let (b, y, c) = inner.open();
        let d = if bug == Some(Bug::MendLeftMiscolours) { d } else { d.reddened()? };
        Some(red(black(left, entry, b), y, balance(bug, c, z, d)))
    } else {
        None
    }
}

/// A node whose right side has lost one black node.
fn mend_right(bug: Option<Bug>, left: Rbt, entry: Entry, right: Rbt) -> Option<Rbt> {
    if right.is(Red) {
        Some(red(left, entry, right.painted(Black)))
    } else if left.is(Black) {
        Some(balance(bug, left.painted(Red), entry, right))
    } else if left.is_red_with_right(Black) {
        let (a, x, inner) = left.open();
        let (b, y, c) = inner.open();
        let a = if bug == Some(Bug::MendRightMiscolours) { a } else { a.reddened()? };
        Some(red(balance(bug, a, x, b), y, black(c, entry, right)))
    } else {
        None
    }
}

/// Joins the subtrees of a removed node.
fn fuse(bug: Option<Bug>, left: Rbt, right: Rbt) -> Option<Rbt> {
    match (&left, &right) {
        (Leaf, _) => Some(right),
        (_, Leaf) => Some(left),
        (Node(Red, ..), Node(Black, ..)) => {
            let (a, x, b) = left.open();
            Some(red(a, x, fuse(bug, b, right)?))
        }
        (Node(Black, ..), Node(Red, ..)) => {
            let (c, z, d) = right.open();
            Some(red(fuse(bug, left, c)?, z, d))
        }
        (&Node(colour, ..), _) => {
            let ((a, x, b), (c, z, d)) = (left.open(), right.open());
            let middle = fuse(bug, b, c)?;
            if middle.is(Red) {
                let colour = match (colour, bug) {
                    (Red, Some(Bug::FuseMiscoloursReds)) => Black,
                    (Black, Some(Bug::FuseMiscoloursBlacks)) => Red,
                    _ => colour,
                };
                let (b, y, c) = middle.open();
                Some(red(Rbt::node(colour, a, x, b), y, Rbt::node(colour, c, z, d)))
            } else if colour == Red {
                Some(red(a, x, red(middle, z, d)))
            } else {
                mend_left(bug, a, x, black(middle, z, d))
            }
        }
    }
}
