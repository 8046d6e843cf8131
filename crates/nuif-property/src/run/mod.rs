//! A run of one property: stored cases, fresh cases, and what follows a failure.

mod climb;
mod environment;
mod generate;
mod progress;
mod replay;
mod report;
mod runner;
mod session;
mod statistics;
mod test;
mod time;
mod triage;

pub use report::{Counterexample, Report};
pub use runner::Runner;
pub use test::{Test, example};
pub use time::time;
