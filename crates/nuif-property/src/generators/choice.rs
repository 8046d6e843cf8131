//! Constants and alternatives.

use crate::source::Odds;
use crate::{Generator, Source};

/// Always a clone of `value`.
pub fn just<T: Clone>(value: T) -> Just<T> {
    Just(value)
}

/// See [`just`].
#[derive(Clone, Copy, Debug)]
pub struct Just<T>(T);

impl<T: Clone> Generator for Just<T> {
    type Value = T;

    fn generate(&self, _: &mut Source) -> T {
        self.0.clone()
    }
}

/// One of the given values. Shrinks towards the first.
///
/// ```
/// # use nuif_property::prelude::*;
/// let units = select(vec!["px", "em", "rem"]);
/// assert_eq!(Runner::new().find(units, |unit| unit.ends_with("em")), Some("em"));
/// ```
#[track_caller]
pub fn select<T: Clone>(values: impl IntoIterator<Item = T>) -> Select<T> {
    let values: Vec<T> = values.into_iter().collect();
    Odds::Even(values.len()).checked("select");
    Select(values)
}

/// See [`select`].
#[derive(Clone, Debug)]
pub struct Select<T>(Vec<T>);

impl<T: Clone> Generator for Select<T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        self.0[src.branch(self.0.len())].clone()
    }
}

/// A value from one of several generators: a tuple of different ones, or an array or `Vec` of one
/// type. Shrinks towards the alternative with the fewest choices, and then towards the first.
///
/// ```
/// # use nuif_property::prelude::*;
/// let ports = one_of((just(80u16), ints(1024..)));
/// assert_eq!(Runner::new().find(ports, |port| *port != 80), Some(1024));
/// ```
#[track_caller]
pub fn one_of<A: Alternatives>(alternatives: A) -> OneOf<A> {
    Odds::Even(alternatives.count()).checked("one_of");
    OneOf(alternatives)
}

/// See [`one_of`].
#[derive(Clone, Copy, Debug)]
pub struct OneOf<A>(A);

impl<A: Alternatives> Generator for OneOf<A> {
    type Value = A::Value;

    #[inline]
    fn generate(&self, src: &mut Source) -> A::Value {
        let odds = Odds::Even(self.0.count());
        src.choose_variant(odds, None, |src, index| self.0.generate_nth(index, src))
    }
}

/// Generators of one type of value, for [`one_of`].
pub trait Alternatives {
    /// What each of them generates.
    type Value;

    /// How many there are.
    fn count(&self) -> usize;

    /// Runs the one at `index`, which is below the count.
    fn generate_nth(&self, index: usize, src: &mut Source) -> Self::Value;
}

impl<G: Generator> Alternatives for Vec<G> {
    type Value = G::Value;

    fn count(&self) -> usize {
        self.len()
    }

    fn generate_nth(&self, index: usize, src: &mut Source) -> G::Value {
        self[index].generate(src)
    }
}

impl<G: Generator, const N: usize> Alternatives for [G; N] {
    type Value = G::Value;

    fn count(&self) -> usize {
        N
    }

    fn generate_nth(&self, index: usize, src: &mut Source) -> G::Value {
        self[index].generate(src)
    }
}

/// `None` in a quarter of the draws, and otherwise `Some` value of `generator`.
pub fn options<G: Generator>(generator: G) -> Options<G> {
    Options(generator)
}

/// See [`options`].
#[derive(Clone, Copy, Debug)]
pub struct Options<G>(G);

impl<G: Generator> Generator for Options<G> {
    type Value = Option<G::Value>;

    fn generate(&self, src: &mut Source) -> Self::Value {
        src.choose_variant(Odds::Weighted(&[1, 3]), Some(|| 0), |src, index| {
            (index == 1).then(|| self.0.generate(src))
        })
    }
}
