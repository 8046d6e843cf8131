//! Lists.

use std::ops::RangeBounds;

use crate::source::{Elements, Lengths};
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

/// See [`vecs`].
#[derive(Clone, Copy, Debug)]
pub struct Vecs<G> {
    element: G,
    lengths: Lengths,
}

impl<G> Vecs<G> {
    /// Sets the range of lengths.
    #[must_use]
    #[track_caller]
    pub fn len(self, lengths: impl RangeBounds<usize>) -> Self {
        Self { lengths: Lengths::new("vecs(..).len", lengths), ..self }
    }
}

impl<G: Generator> Generator for Vecs<G> {
    type Value = Vec<G::Value>;

    #[inline]
    fn generate(&self, src: &mut Source) -> Self::Value {
        let mut cursor = src.open_sequence(self.lengths, Elements::Nested);
        let mut values = Vec::with_capacity(cursor.capacity());
        while src.next_element(&mut cursor) {
            values.push(self.element.generate(src));
        }
        src.close_sequence(&cursor);
        values
    }
}
