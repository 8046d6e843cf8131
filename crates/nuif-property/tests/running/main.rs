//! A run of a property, as a `Runner` reports it.

mod budgets;
mod fixtures;
mod flaky;
mod identity;
mod learning;
mod novelty;
mod panics;
mod progress;
mod reports;
mod search;
mod seeds;
mod spans;
mod statistics;
mod store;
mod version_1;

use nuif_property::{Report, Runner};

fn seeded() -> Runner {
    Runner::new().seed(1).name("subject")
}

/// The inputs of each failure.
fn inputs(report: &Report) -> Vec<String> {
    report.failures().iter().map(|it| it.inputs().collect::<Vec<_>>().join(", ")).collect()
}

#[track_caller]
fn assert_says(report: &Report, part: &str) {
    assert!(report.to_string().contains(part), "{part:?} is not in:\n{report}");
}

fn below_1000(number: u32) {
    assert!(number < 1000, "too big");
}
