//! Every failure that is met is reported as itself.

use std::sync::Mutex;
use std::thread;

use nuif_property::Report;
use nuif_property::prelude::*;

use crate::{assert_says, inputs, seeded};

/// The inputs and the message of each failure, in order of their inputs.
fn failures(report: &Report) -> Vec<String> {
    let messages = report.failures().iter().map(|it| it.message());
    let mut all =
        Vec::from_iter(inputs(report).iter().zip(messages).map(|it| format!("{}: {}", it.0, it.1)));
    all.sort();
    all
}

#[test]
fn two_string_errors_are_two_failures() {
    for seed in 0..10 {
        let mut was_corrupted = false;
        let report = seeded().seed(seed).run_with(any(), |list: Vec<u32>| {
            if list.len() >= 3 && list.iter().any(|n| *n > 1_000_000) {
                was_corrupted = true;
                return Err(format!("data corrupted in {} items", list.len()));
            }
            if list == [0] || list == [0, 0] { Err("zero unsupported".to_owned()) } else { Ok(()) }
        });
        let expected =
            [r#"[0, 0, 1000001]: "data corrupted in 3 items""#, r#"[0]: "zero unsupported""#];
        assert_eq!(failures(&report), expected[usize::from(!was_corrupted)..], "seed {seed}");
    }
}

#[test]
fn an_error_that_repeats_its_input_is_one_failure() {
    let check = |word: String| -> Result<(), Box<dyn std::error::Error>> {
        if word.contains('z') { Err(format!("{word} is not a name").into()) } else { Ok(()) }
    };
    for seed in 0..10 {
        let runner = seeded().seed(seed);
        let drawing = runner.run(|src| check(src.draw(regex("[a-z ]{0,20}"))));
        for report in [runner.run_with(any(), check), drawing] {
            assert_eq!(failures(&report), [r#""z": "z is not a name""#], "seed {seed}");
        }
    }
}

/// Properties that shrink at the same time must not be blamed for each other's threads.
#[test]
fn the_panics_of_threads_are_reported_with_their_own_messages_and_places() {
    let scoped = || {
        let report = seeded().run_with(
            (ints(200..=255u8).map(|a| if a < 210 { 0 } else { a }), ints(50..=255u8)),
            |(a, b)| {
                thread::scope(|scope| {
                    scope.spawn(|| assert!(a < 200, "bug A"));
                    scope.spawn(|| assert!(b < 100, "bug B"));
                });
            },
        );
        assert_eq!(failures(&report), ["(0, 100): bug B", "(210, 50): bug A"]);
        assert_says(&report, &format!("panicked at {}:", file!()));
        assert!(!report.to_string().contains("scoped thread"), "{report}");
    };
    let joined = || {
        let spawn = |n: u32| thread::spawn(move || assert!(n < 1000, "bug C")).join();
        assert_eq!(failures(&seeded().run_with(any(), |n| spawn(n).unwrap())), ["1000: bug C"]);
        assert_eq!(failures(&seeded().run_with(any(), spawn)), ["1000: bug C"]);
        let resumed = |n| spawn(n).unwrap_or_else(|it| std::panic::resume_unwind(it));
        assert_says(&seeded().run_with(any(), resumed), &format!("panicked at {}:", file!()));
    };
    thread::scope(|scope| {
        scope.spawn(scoped);
        scope.spawn(joined);
    });
}

#[test]
fn replays_that_fail_in_another_way_are_shown_and_are_not_called_flaky() {
    let row = Mutex::new(0);
    let report = seeded().run_with(any(), |number: u32| {
        let mut row = row.lock().unwrap();
        *row = number;
        assert!(*row < 1000, "too big");
    });
    assert_eq!(report.failures()[0].message(), "too big");
    assert_says(&report, "fail in another way");
    assert!(report.to_string().contains("PoisonError") && !report.to_string().contains("flaky"));
}

#[test]
fn a_failure_that_is_met_while_an_input_is_explained_is_reported_too() {
    let mut has_shrunk = false;
    let report = seeded().run(|src| {
        let (first, second): (u8, u8) = (src.draw(any()), src.draw(any()));
        has_shrunk |= (first, second) == (0, 100);
        assert!(!has_shrunk || first < 50, "late");
        assert!(second < 100, "early");
    });
    assert_eq!(failures(&report), ["0, 100: early", "50, 0: late"]);
}

#[test]
fn an_error_that_shows_a_computed_value_is_one_failure() {
    for seed in 0..10 {
        let report = seeded().seed(seed).run_with(regex("[g-z]{0,30}"), |text| {
            let reversed: String = text.chars().rev().collect();
            if text.len() < 8 || text == reversed {
                Ok(())
            } else {
                Err(format!("expected {text}, got {reversed}"))
            }
        });
        assert_eq!(inputs(&report), [r#""gggggggh""#], "seed {seed}");
    }
}

#[test]
fn a_thread_that_poisons_a_lock_is_blamed_and_its_case_is_kept() {
    let row = Mutex::new(());
    let report = seeded().run_with(any(), |number: u32| {
        let check = || {
            let _guard = row.lock().unwrap();
            assert!(number < 1000, "too big");
        };
        thread::scope(|scope| scope.spawn(check).join().unwrap());
    });
    assert_eq!(report.failures()[0].message(), "too big");
    assert!(inputs(&report)[0].parse::<u32>().unwrap() >= 1000, "{report}");
}

#[test]
fn the_panic_of_a_task_on_the_same_thread_is_reported_as_itself() {
    let report = seeded().run_with(any(), |number: u32| {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(runtime.spawn(async move { assert!(number < 1000, "bug D") })).unwrap();
    });
    assert_eq!(failures(&report), ["1000: bug D"]);
}

#[test]
fn a_failure_that_may_have_a_cause_of_its_own_is_shown_after_the_thread_s() {
    let report = seeded().run_with(any(), |number: u32| {
        let worker = thread::spawn(move || assert!(number < 1000, "bug E"));
        worker.join().map_err(|_| "the worker panicked")
    });
    assert_eq!(failures(&report), ["1000: bug E"]);
    assert_says(&report, "the case itself:\n    returned an error:\n    \"the worker panicked\"");
}
