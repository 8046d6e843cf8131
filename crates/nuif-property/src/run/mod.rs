//! A run of one property: stored cases, fresh cases, and what follows a failure.
//!
//! A [`Runner`] holds the `Settings`, whose `Mode` says what to do. Each phase is a function of
//! the `Session`, which holds what the phases share.

mod audit;
mod counterexample;
mod drift;
#[cfg(any(nuif_explore, test))]
mod events;
mod explain;
#[cfg(any(nuif_explore, test))]
mod explore;
mod fuzz;
mod mode;
mod phases;
mod progress;
mod reduce;
mod replay;
mod report;
mod runner;
mod save;
mod session;
mod settings;
mod test;
mod triage;

pub use counterexample::Counterexample;
pub use mode::{AUDIT_PREFIX, EVENT_PREFIX};
pub use report::Report;
pub use runner::Runner;
pub use test::{MARKER, Test, example};
