//! Every problem ends at its minimum, within a budget of evaluations, and needles are found.

use nuif_bench::libraries::ours;
use nuif_bench::problems::large::{Length, long_list, nested, nested_report};
use nuif_bench::problems::{challenges, shapes};
use nuif_bench::{Counts, Problem};
use nuif_property::Runner;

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
    assert_quality(&challenges::all(), 200.0, 900.0);
}

#[test]
fn the_challenges_in_other_styles() {
    assert_quality(&challenges::restyled(), 300.0, 1200.0);
}

#[test]
fn problems_of_other_shapes() {
    assert_quality(&shapes::all(), 500.0, 5000.0);
}

#[test]
#[ignore = "slow"]
fn a_generator_nested_500_deep() {
    for problem in nested(500) {
        let trial = problem.trial(&Runner::new(), 0).expect("the failure is found");
        assert!(trial.is_minimal && trial.evaluations <= 700, "{}: {trial:?}", problem.name);
    }
}

#[test]
fn nesting_past_the_limit_names_it() {
    let report = nested_report(5000);
    assert!(!report.passed() && report.to_string().contains("the depth limit"), "{report}");
}

#[test]
fn three_elements_of_a_long_list() {
    for length in [Length::Exact, Length::Minimum] {
        for seed in 0..3 {
            let trial = long_list(length, 2000, seed).expect("the failure is found");
            assert!(trial.is_minimal && trial.evaluations <= 300, "{length:?}, {seed}: {trial:?}");
        }
    }
}

#[test]
fn default_runs_hit_the_needles() {
    for (needle, meter) in ours::haystacks().needles() {
        let share = meter.hit_rate(40);
        assert!(share >= 0.95, "{needle}: {share}");
    }
}

#[test]
fn edges_and_ordinary_values_are_both_drawn() {
    for (class, meter) in ours::haystacks().mix() {
        let share = meter.readings(SEEDS).sum::<Counts>().mean();
        // A run of 256 cases has a single value, such as the empty list, only once.
        assert!((1.0 / 256.0..=0.9).contains(&share), "{class}: {share}");
    }
}

/// Three entities can lie inside each other, and one operation then removes them all.
#[test]
fn an_edit_that_loses_three_entities_ends_with_one_removal() {
    for seed in 0..SEEDS {
        let edit = Runner::new().seed(seed).cases(20_000).find(nuif_generate::edits(), |edit| {
            let mut after = edit.document.clone();
            let is_applied = after.apply(&edit.patch).is_ok();
            let lost = edit.document.entities.keys().filter(|id| !after.entities.contains_key(id));
            is_applied && lost.count() >= 3
        });
        let patch = edit.expect("the failure is found").patch;
        assert_eq!(patch.transactions.iter().flat_map(|it| &it.operations).count(), 1, "{seed}");
    }
}
