//! A test harness that lists each property, stored case and fixture as a test of its own.
//!
//! Turn on the feature `harness`, set `harness = false` on a test target, and give it this `main`:
//!
//! ```standalone_crate
//! use nuif_property::prelude::*;
//!
//! #[nuif_property]
//! fn halving_never_grows(number: u32) {
//!     assert!(number / 2 <= number);
//! }
//!
//! fn main() {
//!     nuif_property::harness::main()
//! }
//! ```
//!
//! A stored case is then the test `halving_never_grows::4f0c1d9be2a67c35.case`, which runs that case
//! alone. The property's own test is the same as under libtest, so it too starts with the store.
//!
//! The compiler drops plain `#[test]` functions from such a target, and what tests print is captured
//! only under nextest.

mod arguments;
mod entry;
mod junit;
mod suite;

use std::process;

use self::arguments::{Arguments, Usage};
use crate::run::Test;

#[doc(hidden)]
pub use linkme;

/// Every property in the program, gathered by the linker.
#[doc(hidden)]
#[linkme::distributed_slice]
pub static NUIF_PROPERTIES: [fn() -> Test];

/// Adds the test that the function `$describe` gives to the harness's list.
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($describe:ident) => {
        const _: () = {
            #[$crate::harness::linkme::distributed_slice($crate::harness::NUIF_PROPERTIES)]
            #[linkme(crate = $crate::harness::linkme)]
            static ENTRY: fn() -> $crate::__private::Test = $describe;
        };
    };
}

/// Lists or runs the tests that the command line selects, and exits with 101 if one fails. It takes
/// every flag that libtest does.
pub fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        process::exit(101);
    }
}

fn run() -> Usage<()> {
    let Some(arguments) = Arguments::read()? else { return Ok(()) };
    let entries = NUIF_PROPERTIES.iter().flat_map(|test| entry::all_of(test()));
    suite::run(entries.collect(), &arguments)?.exit_if_failed();
    Ok(())
}
