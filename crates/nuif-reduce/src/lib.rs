//! Reducers for failing inputs that no generator made.
//!
//! ```
//! use nuif_reduce::{Oracle, ddmin};
//!
//! let fails = Oracle::new(|numbers: &Vec<u32>| numbers.contains(&3) && numbers.contains(&70));
//! assert_eq!(ddmin((0..100).collect(), fails)?.value, [3, 70]);
//! # Ok::<(), nuif_reduce::Refusal>(())
//! ```
//!
//! Every algorithm asks an [`Oracle`], which checks that a candidate is valid, runs the test and
//! remembers the answer. [`ddmin`] reduces a list and [`hdd`] a tree. [`isolate`] narrows the difference
//! between a passing and a failing input. A [`Reducer`] runs passes of your own to a fixpoint.
//! [`nuif`] reduces a NUIF document together with its patch, and [`project`] several files.

mod candidate;
mod delete;
pub mod file;
mod isolate;
pub mod nuif;
mod oracle;
pub mod project;
mod reducer;
mod reduction;
mod selection;
mod test;
mod tree;

pub use candidate::{Candidate, ContentHash};
pub use delete::ddmin;
pub use isolate::{Isolated, isolate};
pub use oracle::{Counts, Oracle, Refusal};
pub use reducer::{Reduced, Reducer, shortlex};
pub use reduction::Reduction;
pub use selection::Selection;
pub use test::{Outcome, Test};
pub use tree::hdd;
