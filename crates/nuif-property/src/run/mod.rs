//! A run of one property: stored cases, fresh cases, and what follows a failure.

mod counterexample;
mod environment;
mod events;
mod explain;
mod explore;
mod fuzz;
mod isolation;
mod output;
mod progress;
mod reduce;
mod replay;
mod report;
mod runner;
mod save;
mod session;
#[cfg(feature = "harness")]
mod stored;
mod test;
mod triage;

pub use counterexample::Counterexample;
pub use events::EVENT_PREFIX;
pub use report::Report;
pub use runner::Runner;
pub use test::{MARKER, Test, example};
