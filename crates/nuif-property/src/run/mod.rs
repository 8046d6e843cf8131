//! A run of one property: stored cases, fresh cases, and what follows a failure.

mod climb;
mod counterexample;
mod environment;
mod explain;
mod generate;
mod output;
mod progress;
mod reduce;
mod replay;
mod report;
mod runner;
mod save;
mod session;
mod statistics;
#[cfg(feature = "harness")]
mod stored;
mod test;
mod time;
mod triage;

pub use counterexample::Counterexample;
pub use report::Report;
pub use runner::Runner;
pub use test::{Test, example};
pub use time::{parse_time, time};
