//! Counts of cases, and limits on time.

use std::time::Duration;

use nuif_property::prelude::*;

use crate::{assert_says, below_1000, inputs, seeded};

const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn rejected_cases_do_not_use_up_the_count() {
    let mut completed = 0;
    let report = seeded().cases(100).run(|src| {
        assume(src.draw(any()));
        completed += 1;
    });
    assert_eq!((report.cases(), completed), (100, 100));
}

#[test]
fn the_first_budget_to_run_out_ends_the_run() {
    let cases = |runner: Runner| runner.run(|_| ()).cases();
    assert_eq!(cases(seeded()), 256);
    assert_eq!(cases(seeded().cases(5).time(HOUR)), 5);
    assert_eq!(cases(seeded().cases(5).time(Duration::ZERO)), 1);
}

#[test]
fn a_time_replaces_the_default_count() {
    let mut cases = 0..;
    let report = seeded().time(HOUR).run(|_| assert!(cases.next() < Some(1000)));
    assert_eq!(report.cases(), 1000);
}

#[test]
fn shrinking_that_runs_out_of_time_says_so_and_goes_on_in_the_next_run() {
    let store = tempfile::tempdir().unwrap();
    let run = |runner: Runner| runner.store(store.path()).run_with(any(), below_1000);
    let hurried = run(seeded().shrink_time(Duration::ZERO));
    assert_says(&hurried, "ran out; this case may not be minimal");
    assert_ne!(inputs(&hurried), ["1000"]);

    assert_eq!(inputs(&run(seeded().cases(0))), ["1000"]);
    assert!(!hurried.failures()[0].paths()[0].exists());
}
