//! Property testing with shrinking that keeps every value valid.
//!
//! ```test_harness
//! use nuif_property::prelude::*;
//!
//! #[nuif_property]
//! fn sorting_keeps_every_number(numbers: Vec<i64>) {
//!     let mut sorted = numbers.clone();
//!     sorted.sort();
//!     assert!(numbers.iter().all(|number| sorted.binary_search(number).is_ok()));
//! }
//! ```
//!
//! A [`Generator`] parses a recorded sequence of choices from a [`Source`]. When a case fails, the
//! engine simplifies its choices and parses them again, so no generator needs shrinking code. The
//! minimal case is stored in `nuif-regressions/` and runs first from then on.
//!
//! Start with [`#[nuif_property]`](macro@nuif_property) and the [`generators`]. A [`Machine`] tests
//! stateful code, and a [`Runner`] runs a property without the attribute.

mod board;
mod case;
#[cfg(any(nuif_explore, test))]
mod explore;
pub mod fixture;
pub mod generators;
#[cfg(feature = "harness")]
pub mod harness;
mod run;
mod search;
mod shrink;
mod source;
mod store;
mod supply;
mod tape;
mod text;
mod tolerance;
mod units;
mod worker;

pub use case::{Outcome, note};
#[cfg(feature = "arbitrary")]
#[doc(no_inline)]
pub use generators::from_arbitrary;
#[cfg(feature = "proptest")]
#[doc(no_inline)]
pub use generators::from_proptest;
#[cfg(feature = "quickcheck")]
#[doc(no_inline)]
pub use generators::from_quickcheck;
pub use generators::index::Index;
pub use generators::machine::{Machine, Rule};
pub use generators::pool::Pool;
#[doc(no_inline)]
pub use generators::{
    Generate, Generator, any, arrays, btree_maps, btree_sets, bytes, chars, durations, floats,
    from_fn, hash_maps, hash_sets, ints, just, one_of, options, permutations, recursive, regex,
    select, strings, subsequences, vecs,
};
#[doc = include_str!("derive.md")]
pub use nuif_property_macros::Generate;
#[doc = include_str!("attribute.md")]
pub use nuif_property_macros::nuif_property;
pub use run::{Counterexample, Report, Runner};
pub use source::{CannotMake, Choices, Flow, Source, Step, assume, usage_error};
pub use tolerance::{Comparison, Mismatch, Numbers, Tolerance};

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

    pub use crate::case::{Draws, Example, Generated, fails_noisily};
    pub use crate::generators::derived::*;
    pub use crate::run::{Test, example};
    #[cfg(feature = "__benchmark")]
    pub use crate::shrink::pass_names;
    pub use crate::source::hints::scheduling;
    pub use crate::units::{size, time};
    pub use crate::{
        __for_runs as for_runs, __fuzz_target as fuzz_target, __register as register,
        __test as test,
    };
}

/// What `cargo nuif` shares with the engine. It may change in any release.
#[doc(hidden)]
pub mod __command {
    pub use crate::run::{
        AUDIT_PREFIX, DEFAULT_STORE, EVENT_PREFIX, Folder, IMPORT_FINDING, Kind, Marker,
        SwitchedOff, TargetFolder, markers, property_folder,
    };
    pub use crate::store::{CaseFile, Stage, Stored, load};
    pub use crate::text::{printable, shell_word};
    pub use crate::units::{parse_size, parse_time};
}
