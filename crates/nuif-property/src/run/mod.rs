//! A run of one property: stored cases, fresh cases, and what follows a failure.
//!
//! A [`Runner`] holds the `Settings`, whose `Mode` says what to do. Each phase is a function of
//! the `Session`, which holds what the phases share.

mod audit;
mod command;
mod counterexample;
mod drift;
#[cfg(any(nuif_explore, test))]
mod events;
mod examples;
mod explain;
#[cfg(any(nuif_explore, test))]
mod explore;
mod folder;
mod fuzz;
mod marker;
mod mode;
mod observe;
mod orphans;
mod phases;
mod progress;
mod reduce;
mod replay;
mod report;
mod runner;
mod save;
mod search;
mod session;
mod settings;
mod target;
mod test;
mod triage;

pub use counterexample::Counterexample;
pub use folder::{Kind, TargetFolder, property_folder};
pub use marker::{Marker, markers};
pub use mode::{AUDIT_PREFIX, EVENT_PREFIX, IMPORT_FINDING};
pub use orphans::{Folder, SwitchedOff};
pub use report::Report;
pub use runner::Runner;
pub use test::{DEFAULT_STORE, Test, example};
