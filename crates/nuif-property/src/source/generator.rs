//! The trait of all generators.

use std::panic::Location;

use super::{
    Boxed, CannotMake, Choices, Filter, FilterMap, FlatMap, Map, MapWithInverse, Source, StoredAs,
    Written,
};
use crate::fixture::Format;

/// A parser from choices to values.
///
/// A generator needs no shrinking code. The engine simplifies the choices and parses them again, so
/// every shrunk value is one that the generator can make. Its values must depend on its choices
/// alone.
///
/// ```
/// use nuif_property::prelude::*;
///
/// let even = ints(0..1000u32).map(|half| half * 2);
/// assert_eq!(Runner::new().find(even, |n| *n > 100), Some(102));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator",
    note = "make one from a range with `ints(..)` or `floats(..)`, from a pattern with `regex(..)`, \
            and from a value with `just(..)`"
)]
pub trait Generator {
    /// What it generates.
    type Value;

    /// Makes a value without showing it in the report. [`Source::draw`] shows it.
    fn generate(&self, src: &mut Source) -> Self::Value;

    /// The inverse of [`Generator::generate`]: writes the choices that make `value`. The default gives
    /// up. See [`Choices`] for an example.
    ///
    /// With it, [`Runner::shrink`](crate::Runner::shrink) and `#[example(..)]` can start from a value,
    /// and [`one_of`](crate::one_of) can move one to a simpler alternative. The engine replays what is
    /// written before it relies on it.
    fn write_choices(&self, value: &Self::Value, choices: &mut Choices) -> Result<(), CannotMake> {
        let _ = (value, choices);
        Err(CannotMake::no_inverse::<Self>())
    }

    /// Passes each value through `function`. The result has no [inverse](Generator::write_choices).
    fn map<T, F: Fn(Self::Value) -> T>(self, function: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { generator: self, function }
    }

    /// [`Generator::map`] with a way back. `inverse` gives what `function` turns into a value, or `None`
    /// if nothing does. It may be asked about any value of the type.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let even = ints(0..1000u32).map_with_inverse(|n| n * 2, |n| (n % 2 == 0).then_some(n / 2));
    /// assert_eq!(Runner::new().shrink(even, 1234, |n| *n > 100), Some(102));
    /// ```
    #[track_caller]
    fn map_with_inverse<T, F, I>(self, function: F, inverse: I) -> MapWithInverse<Self, F, I>
    where
        Self: Sized,
        F: Fn(Self::Value) -> T,
        I: Fn(&T) -> Option<Self::Value>,
    {
        MapWithInverse { map: self.map(function), inverse, place: Location::caller() }
    }

    /// Keeps the values that pass `test`. After 100 misses in a row the case is rejected. A run
    /// raises that limit when it sees a filter succeed after many misses.
    #[track_caller]
    fn filter<F: Fn(&Self::Value) -> bool>(self, test: F) -> Filter<Self, F>
    where
        Self: Sized,
    {
        Filter { generator: self, test, place: Location::caller() }
    }

    /// Maps and filters at once, as for a constructor that may refuse.
    #[track_caller]
    fn filter_map<T, F: Fn(Self::Value) -> Option<T>>(self, function: F) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        FilterMap { generator: self, function, place: Location::caller() }
    }

    /// Uses each value to make the generator of the result. Both stages shrink.
    fn flat_map<G: Generator, F: Fn(Self::Value) -> G>(self, function: F) -> FlatMap<Self, F>
    where
        Self: Sized,
    {
        FlatMap { generator: self, function }
    }

    /// Erases the generator's type, for recursion or for a list of different generators.
    fn boxed<'a>(self) -> Boxed<'a, Self::Value>
    where
        Self: Sized + 'a,
    {
        Boxed::new(self)
    }

    /// Also stores a failing value as itself. See [`fixture`](crate::fixture).
    fn stored_as<F: Format<Self::Value>>(self, format: F) -> StoredAs<Self, F>
    where
        Self: Sized,
    {
        StoredAs { generator: self, format }
    }
}

impl<G: Generator + ?Sized> Generator for &G {
    type Value = G::Value;

    #[inline]
    fn generate(&self, src: &mut Source) -> G::Value {
        (**self).generate(src)
    }

    fn write_choices(&self, value: &G::Value, choices: &mut Choices) -> Written {
        (**self).write_choices(value, choices)
    }
}
