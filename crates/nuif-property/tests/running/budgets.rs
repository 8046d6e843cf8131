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

#[test]
fn a_second_and_more_careful_shrink_gets_only_what_is_left_of_the_time() {
    const TIME: Duration = Duration::from_millis(200);
    let (mut has_failed, mut has_slept) = (false, false);
    let report = seeded().shrink_time(TIME).run_with(any(), |number: u32| {
        // The first candidate uses up the time, and fails only this once.
        if number == 0 && has_failed && !std::mem::replace(&mut has_slept, true) {
            std::thread::sleep(TIME);
        } else if number < 1000 {
            return;
        }
        has_failed = true;
        panic!();
    });
    assert_says(&report, "shrunk: 0 steps in 0 evaluations, until its time budget");
}

fn overflow(src: &mut Source) {
    src.draw(from_fn(overflow));
}

#[test]
fn a_generator_that_always_overflows_is_soon_given_up() {
    assert_says(&seeded().run(overflow), "rejected: 20, while 0 passed\n  20 by the depth limit");
}

#[test]
fn a_generator_may_overflow_in_half_of_its_cases() {
    let mut overflows = 0;
    let report = seeded().cases(40).run(|src| {
        if src.chance(0.5) {
            overflows += 1;
            overflow(src);
        }
    });
    assert!(report.passed() && overflows > 20, "{report}");
}

#[test]
fn a_label_is_not_judged_on_the_few_cases_of_a_slow_machine() {
    let run = |time| seeded().cases(300).time(time).cover("absent", 0.1).run(|_| ());
    let hurried = run(Duration::ZERO);
    assert!(hurried.passed() && hurried.warnings()[0].ends_with("but time ran out"), "{hurried}");
    assert_says(&run(HOUR), "error: the label \"absent\" is too rare");
}
