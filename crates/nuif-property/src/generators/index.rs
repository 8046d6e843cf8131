//! A position in a list that is known only later.

use std::fmt;

use super::{Generate, ints};
use crate::source::{Choices, Written};
use crate::{Generator, Source};

/// A position in a list whose length is not known when the position is generated.
///
/// `Index(2)` is the third element, and counting starts again at the end of the list. [`Index::LAST`] is
/// always the last. Fresh ones spread evenly over a list of any length, with a little extra for both
/// ends. They shrink towards the first element.
///
/// ```
/// use nuif_property::{Index, prelude::*};
///
/// #[derive(Debug, PartialEq, Generate)]
/// enum Op {
///     Push(u8),
///     Remove(Index),
/// }
///
/// let removes_a_seven = |ops: &Vec<Op>| {
///     let mut list = Vec::new();
///     ops.iter().any(|op| match op {
///         Op::Push(value) => {
///             list.push(*value % 10);
///             false
///         }
///         Op::Remove(at) => at.index(list.len()).is_some_and(|at| list.remove(at) == 7),
///     })
/// };
/// let found = Runner::new().find(any(), removes_a_seven);
/// assert_eq!(found, Some(vec![Op::Push(7), Op::Remove(Index::FIRST)]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub u64);

impl Index {
    /// The first element of any list.
    pub const FIRST: Self = Self(0);
    /// The last element of any list.
    pub const LAST: Self = Self(u64::MAX);

    /// The position among `len` elements, or `None` if there are none. For a place to insert at, pass
    /// one more than the length.
    ///
    /// ```
    /// # use nuif_property::Index;
    /// assert_eq!(Index(7).index(5), Some(2));
    /// assert_eq!(Index(7).index(0), None);
    /// ```
    pub fn index(self, len: usize) -> Option<usize> {
        let last = len.checked_sub(1)?;
        Some(if self == Self::LAST { last } else { (self.0 % len as u64) as usize })
    }

    /// The element at this position, or `None` if the list is empty.
    ///
    /// ```
    /// # use nuif_property::Index;
    /// assert_eq!(Index::LAST.get(&["a", "b", "c"]), Some(&"c"));
    /// ```
    pub fn get<T>(self, list: &[T]) -> Option<&T> {
        self.pick(list)
    }

    /// [`Index::get`], for an element that is to be changed.
    ///
    /// ```
    /// # use nuif_property::Index;
    /// let mut list = [1, 2, 3];
    /// *Index(1).get_mut(&mut list).unwrap() = 0;
    /// assert_eq!(list, [1, 0, 3]);
    /// ```
    pub fn get_mut<T>(self, list: &mut [T]) -> Option<&mut T> {
        self.pick(list)
    }

    /// [`Index::get`], for any collection that knows its length. A case replays only if the order is the
    /// same each time, which that of a `HashMap` is not.
    ///
    /// ```
    /// # use nuif_property::Index;
    /// let ages = std::collections::BTreeMap::from([("a", 1), ("b", 2)]);
    /// assert_eq!(Index(1).pick(ages.keys()), Some(&"b"));
    /// ```
    pub fn pick<I: IntoIterator<IntoIter: ExactSizeIterator>>(self, items: I) -> Option<I::Item> {
        let mut items = items.into_iter();
        items.nth(self.index(items.len())?)
    }
}

/// On one line, also in the pretty form.
impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::LAST => f.write_str("Index::LAST"),
            Self(number) => write!(f, "Index({number})"),
        }
    }
}

/// How many evenly spread numbers there are. It fits the `usize` of any platform.
const TICKETS: usize = 1 << 30;
/// The fraction of the golden ratio. Its multiples spread the tickets over all 64 bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

impl Generate for Index {
    // Integers favour small values and edges, so the even spread comes from a branch. The number is
    // then recorded as an integer too. That lets the shrinker drop the branch, and lower the number
    // whenever it deletes an earlier element of a list.
    fn generate(src: &mut Source) -> Self {
        src.group(|src| {
            let (sort, ticket) = (src.weighted_branch(&[1, 1, 1, 29]), src.branch(TICKETS));
            let spread = Self((ticket as u64).wrapping_mul(SPREAD));
            let range = match [None, Some(Self::FIRST), Some(Self::LAST), Some(spread)][sort] {
                Some(Self(number)) => number..=number,
                None => 0..=u64::MAX,
            };
            Self(ints(range).generate(src))
        })
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            choices.branch(0);
            choices.branch(0);
            u64::write_choices(&value.0, choices)
        })
    }
}
