//! The code under test in the challenges, which every library shares.
//!
//! The challenges come from <https://github.com/jlink/shrinking-challenge>.

use std::collections::BTreeSet;

use nuif_property::Generate;

/// The wrapping sum.
pub fn sum(values: &[i16]) -> i16 {
    values.iter().fold(0, |sum, value| sum.wrapping_add(*value))
}

/// `reverse`: the list differs from its reverse.
pub fn is_no_palindrome(list: &[i64]) -> bool {
    !list.iter().eq(list.iter().rev())
}

/// `bound5`: five sums below 256 should total less than five times that.
pub fn overflows(lists: &[Vec<i16>; 5]) -> bool {
    sum(&lists.concat()) >= 5 * 256
}

/// `[-1]`, `[-32768]` and three empty lists, in any positions.
pub fn is_least_overflow(lists: &[Vec<i16>; 5]) -> bool {
    let mut lists = lists.clone();
    lists.sort();
    lists == [vec![], vec![], vec![], vec![i16::MIN], vec![-1]]
}

/// How many different values there are.
pub fn distinct(values: &[i64]) -> usize {
    BTreeSet::from_iter(values).len()
}

/// `coupling`: two entries point at each other. All must be indexes of the list.
pub fn has_couple(list: &[usize]) -> bool {
    list.iter().enumerate().any(|(index, next)| *next != index && list[*next] == index)
}

/// `deletion`: removing the first occurrence of `list[index]` leaves another.
pub fn survives_removal(list: &[i64], index: usize) -> bool {
    list.iter().filter(|value| **value == list[index]).count() > 1
}

/// The input of `calculator`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Generate)]
pub enum Expr {
    /// A number.
    Lit(i64),
    /// A wrapping sum.
    Add(Box<Expr>, Box<Expr>),
    /// A truncating quotient.
    Div(Box<Expr>, Box<Expr>),
}

impl Expr {
    /// The deepest nesting in the challenge.
    pub const DEPTH: u32 = 8;

    /// The sum of two expressions.
    pub fn sum((left, right): (Self, Self)) -> Self {
        Self::Add(Box::new(left), Box::new(right))
    }

    /// The quotient of two expressions.
    pub fn quotient((left, right): (Self, Self)) -> Self {
        Self::Div(Box::new(left), Box::new(right))
    }

    /// The challenge's minimum.
    pub fn least_failing() -> Self {
        Self::quotient((Self::Lit(0), Self::sum((Self::Lit(0), Self::Lit(0)))))
    }

    /// How many literals and operations there are.
    pub fn nodes(&self) -> usize {
        match self {
            Self::Lit(_) => 1,
            Self::Add(left, right) | Self::Div(left, right) => 1 + left.nodes() + right.nodes(),
        }
    }

    /// Such expressions are rejected.
    pub fn has_literal_zero_divisor(&self) -> bool {
        match self {
            Self::Lit(_) => false,
            Self::Div(_, divisor) if **divisor == Self::Lit(0) => true,
            Self::Add(left, right) | Self::Div(left, right) => {
                left.has_literal_zero_divisor() || right.has_literal_zero_divisor()
            }
        }
    }

    /// `None` after a division by zero.
    pub fn evaluate(&self) -> Option<i64> {
        match self {
            Self::Lit(value) => Some(*value),
            Self::Add(left, right) => Some(left.evaluate()?.wrapping_add(right.evaluate()?)),
            Self::Div(left, right) => Some(
                left.evaluate()?.wrapping_div(right.evaluate().filter(|divisor| *divisor != 0)?),
            ),
        }
    }
}

/// The input of `binheap`.
pub type Heap = Option<Box<HeapNode>>;

/// A key and two heaps of keys that are no smaller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapNode(i32, Heap, Heap);

/// A heap that is not empty.
pub fn node(key: i32, left: Heap, right: Heap) -> Heap {
    Some(Box::new(HeapNode(key, left, right)))
}

/// The challenge's minimum.
pub fn least_missorted() -> Heap {
    node(0, None, node(0, node(0, None, None), node(1, None, None)))
}

fn merge(one: Heap, other: Heap) -> Heap {
    match (one, other) {
        (None, heap) | (heap, None) => heap,
        (Some(one), Some(other)) => {
            let (top, rest) = if one.0 <= other.0 { (one, other) } else { (other, one) };
            let HeapNode(key, left, right) = *top;
            node(key, merge(right, Some(rest)), left)
        }
    }
}

/// `binheap`: a sort that merges only once gives an unsorted list.
pub fn is_missorted(heap: &Heap) -> bool {
    let Some(root) = heap.clone() else { return false };
    let mut keys = vec![root.0];
    let mut pending = vec![merge(root.1, root.2)];
    while let Some(heap) = pending.pop() {
        if let Some(top) = heap {
            keys.push(top.0);
            pending.extend([top.1, top.2]);
        }
    }
    !keys.is_sorted()
}
