//! Every problem ends at its minimum, within a budget of evaluations.

use nuif_bench::Problem;
use nuif_bench::problems::{challenges, shapes};

const SEEDS: u64 = 10;

/// Budgets are for the mean over the seeds: one for each problem, and one for their sum.
fn assert_quality(problems: &[Problem], each: f64, sum: f64) {
    let mut total = 0.0;
    for problem in problems {
        let tally = problem.tally(SEEDS);
        assert_eq!(tally.minimal, SEEDS, "{}: {:#?}", problem.name, tally.results);
        assert!(tally.mean_evaluations() <= each, "{}: {}", problem.name, tally.mean_evaluations());
        total += tally.mean_evaluations();
    }
    assert!(total <= sum, "{total} evaluations in all");
}

#[test]
fn the_challenges() {
    assert_quality(&challenges::all(), 160.0, 800.0);
}

#[test]
fn the_challenges_in_other_styles() {
    assert_quality(&challenges::restyled(), 300.0, 1200.0);
}

#[test]
fn problems_of_other_shapes() {
    assert_quality(&shapes::all(), 300.0, 2000.0);
}
