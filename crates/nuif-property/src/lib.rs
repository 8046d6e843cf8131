//! Property testing with shrinking that keeps every value valid.

mod execute;
pub mod fixture;
pub mod generators;
mod machine;
mod run;
mod sample;
mod shrink;
mod source;
mod store;
mod tape;
mod text;

pub use execute::Outcome;
#[cfg(feature = "arbitrary")]
#[doc(no_inline)]
pub use generators::from_arbitrary;
#[doc(no_inline)]
pub use generators::{
    Generate, Generator, any, arrays, btree_maps, btree_sets, bytes, chars, durations, floats,
    from_fn, hash_maps, hash_sets, ints, just, one_of, options, permutations, recursive, regex,
    select, strings, subsequences, vecs,
};
pub use machine::{Machine, Rule};
#[doc = include_str!("derive.md")]
pub use nuif_property_macros::Generate;
#[doc = include_str!("attribute.md")]
pub use nuif_property_macros::nuif_property;
pub use run::{Counterexample, Report, Runner};
pub use source::{Flow, Pool, Source, Step, assume};

/// Everything that a test file usually needs.
pub mod prelude {
    pub use crate::{
        Generate, Generator, Machine, Pool, Runner, Source, any, arrays, assume, btree_maps,
        btree_sets, bytes, chars, durations, floats, from_fn, hash_maps, hash_sets, ints, just,
        nuif_property, one_of, options, permutations, recursive, regex, select, strings,
        subsequences, vecs,
    };
}

/// What the macros expand to. Not for use by hand.
#[doc(hidden)]
pub mod __private {
    pub use std::borrow::ToOwned;
    pub use std::vec::Vec;

    pub use crate::__test as test;
    pub use crate::execute::{Draws, Example};
    pub use crate::generators::derived::*;
    pub use crate::run::{Test, example, time};
}
