//! Lists.

use std::any::type_name;
use std::collections::{BinaryHeap, LinkedList, VecDeque};
use std::hash::Hash;

use super::distinct::{Sizes, UniqueVecs};
use super::{Any, Generate, any};
use crate::source::hints::repeatable;
use crate::source::{Choices, Length, Lengths, Sequence, Written};
use crate::supply::{Elements, Sort};
use crate::{Generator, Source};

/// Lists of values from `element`: up to 100 long unless [`Vecs::len`] says otherwise.
///
/// ```
/// # use nuif_property::prelude::*;
/// let digits = vecs(ints(0..10u8)).len(2..=5);
/// assert_eq!(Runner::new().find(digits, |digits| digits.contains(&7)), Some(vec![0, 7]));
/// ```
pub fn vecs<G: Generator>(element: G) -> Vecs<G> {
    Vecs { element, lengths: Lengths::ANY }
}

/// Lists of any bytes.
pub fn bytes() -> Vecs<Any<u8>> {
    vecs(any())
}

/// See [`vecs`].
#[derive(Clone, Copy, Debug)]
pub struct Vecs<G> {
    element: G,
    lengths: Lengths,
}

impl<G> Vecs<G> {
    /// Sets the length, or a range of lengths.
    #[must_use]
    #[track_caller]
    pub fn len<Form>(self, lengths: impl Length<Form>) -> Self {
        Self { lengths: Lengths::new("vecs(..).len", lengths), ..self }
    }
}

/// Makes a key of the whole element.
type Whole<T> = fn(&T) -> T;

impl<G: Generator> Vecs<G> {
    /// Lets no element occur twice.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let ids = vecs(any::<u8>()).unique();
    /// assert_eq!(Runner::new().find(ids, |ids| ids.len() == 3), Some(vec![0, 1, 2]));
    /// ```
    #[track_caller]
    pub fn unique(self) -> UniqueVecs<G, Whole<G::Value>>
    where
        G::Value: Clone + Eq + Hash,
    {
        self.unique_by(Clone::clone)
    }

    /// Lets no two elements have the same key.
    #[track_caller]
    pub fn unique_by<K: Eq + Hash, F: Fn(&G::Value) -> K>(self, key: F) -> UniqueVecs<G, F> {
        UniqueVecs { element: self.element, key, sizes: Sizes::new(self.lengths) }
    }
}

impl<G: Generator> Generator for Vecs<G> {
    type Value = Vec<G::Value>;

    #[inline]
    fn generate(&self, src: &mut Source) -> Self::Value {
        repeatable(
            src,
            || Sort::List(type_name::<G::Value>()),
            |src| {
                let list = Sequence::open(src, self.lengths, Elements::Nested);
                let mut values = Vec::with_capacity(list.capacity());
                list.fill(src, |src| values.push(self.element.generate(src)));
                values
            },
        )
    }

    fn write_choices(&self, values: &Self::Value, choices: &mut Choices) -> Written {
        choices.list(self.lengths, values, |choices, it| self.element.write_choices(it, choices))
    }
}

macro_rules! list {
    ($($list:ident $(: $bound:ident)?),+) => {$(
        impl<T: Generate $(+ $bound)?> Generate for $list<T> {
            fn generate(src: &mut Source) -> Self {
                vecs(any::<T>()).generate(src).into_iter().collect()
            }

            fn write_choices(values: &Self, choices: &mut Choices) -> Written {
                choices.repeat(values, |choices, value| T::write_choices(value, choices))
            }
        }
    )+};
}

list!(Vec, VecDeque, LinkedList, BinaryHeap: Ord);

/// Arrays of values from `element`.
///
/// ```
/// # use nuif_property::prelude::*;
/// let colours = arrays::<3, _>(ints(0..=255u8));
/// assert_eq!(Runner::new().find(colours, |rgb| rgb[1] > rgb[2]), Some([0, 1, 0]));
/// ```
pub fn arrays<const N: usize, G: Generator>(element: G) -> Arrays<N, G> {
    Arrays(element)
}

/// See [`arrays`].
#[derive(Clone, Copy, Debug)]
pub struct Arrays<const N: usize, G>(G);

impl<const N: usize, G: Generator> Generator for Arrays<N, G> {
    type Value = [G::Value; N];

    fn generate(&self, src: &mut Source) -> Self::Value {
        repeatable(
            src,
            || Sort::Record(type_name::<Self::Value>()),
            |src| {
                let mut list = Sequence::open(src, Lengths { min: N, max: N }, Elements::Nested);
                let values = std::array::from_fn(|_| {
                    list.next_element(src);
                    self.0.generate(src)
                });
                list.close(src);
                values
            },
        )
    }

    fn write_choices(&self, values: &Self::Value, choices: &mut Choices) -> Written {
        choices.repeat(values, |choices, value| self.0.write_choices(value, choices))
    }
}
