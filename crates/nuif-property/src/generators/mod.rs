//! Generators, and the types that the functions of the [prelude](crate::prelude) return.

mod any;
#[cfg(feature = "arbitrary")]
mod arbitrary;
mod choice;
mod combinators;
pub(crate) mod derived;
mod distinct;
mod floats;
mod ints;
mod recursive;
mod regex;
mod system;
mod text;
mod tuples;
mod vecs;
mod wrappers;

#[cfg(feature = "arbitrary")]
pub use self::arbitrary::{FromArbitrary, from_arbitrary};
pub use any::{Any, Generate, any};
pub use choice::{
    Alternatives, Just, OneOf, Options, Permutations, Select, Weighted, just, one_of, options,
    permutations, select,
};
pub use combinators::{Boxed, Filter, FilterMap, FlatMap, FromFn, Map, StoredAs, from_fn};
pub use distinct::{
    Distinct, Subsequences, UniqueVecs, btree_maps, btree_sets, hash_maps, hash_sets, subsequences,
};
pub use floats::{Float, Floats, floats};
pub use ints::{Int, Ints, ints};
pub use recursive::{Recursive, recursive};
pub use regex::{Regex, regex};
pub use system::{Durations, durations};
pub use text::{Chars, Strings, chars, strings};
pub use vecs::{Arrays, Vecs, arrays, bytes, vecs};

use crate::Source;
use crate::fixture::Format;
use crate::source::Place;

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
pub trait Generator {
    /// What it generates.
    type Value;

    /// Makes a value without showing it in the report. [`Source::draw`] shows it.
    fn generate(&self, src: &mut Source) -> Self::Value;

    /// Passes each value through `function`.
    fn map<T, F: Fn(Self::Value) -> T>(self, function: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { generator: self, function }
    }

    /// Keeps the values that pass `test`. After 100 misses in a row the case is rejected.
    #[track_caller]
    fn filter<F: Fn(&Self::Value) -> bool>(self, test: F) -> Filter<Self, F>
    where
        Self: Sized,
    {
        Filter { generator: self, test, place: Place::caller() }
    }

    /// Maps and filters at once, as for a constructor that may refuse.
    #[track_caller]
    fn filter_map<T, F: Fn(Self::Value) -> Option<T>>(self, function: F) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        FilterMap { generator: self, function, place: Place::caller() }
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
}
