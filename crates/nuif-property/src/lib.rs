//! Property testing with shrinking that keeps every value valid.

mod execute;
pub mod fixture;
pub mod generators;
mod run;
mod sample;
mod shrink;
mod source;
mod store;
mod tape;
mod text;

pub use execute::Outcome;
#[doc(no_inline)]
pub use generators::{
    Generate, Generator, any, chars, floats, from_fn, ints, just, one_of, options, select, strings,
    vecs,
};
pub use run::{Counterexample, Report, Runner};
pub use source::{Flow, Pool, Source, Step, assume};

/// Everything that a test file usually needs.
pub mod prelude {
    pub use crate::{
        Generate, Generator, Pool, Runner, Source, any, assume, chars, floats, from_fn, ints, just,
        one_of, options, select, strings, vecs,
    };
}

/// What the macros expand to. Not for use by hand.
#[doc(hidden)]
pub mod __private {
    pub use crate::__test as test;
    pub use crate::execute::{Draws, Example};
    pub use crate::generators::derived::{derived_enum, derived_struct, way_out};
    pub use crate::run::{Test, example};
}
