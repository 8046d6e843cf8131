//! Telling failures apart, and giving each its own message and place.

use std::panic::{catch_unwind, panic_any, resume_unwind};

use nuif_property::prelude::*;

use crate::{assert_says, below_1000, inputs, seeded};

#[test]
fn check_panics_with_the_report() {
    let payload = catch_unwind(|| seeded().check_with(any(), below_1000)).unwrap_err();
    let report = seeded().run_with(any(), below_1000);
    assert_eq!(payload.downcast_ref::<String>(), Some(&report.to_string()));
}

#[test]
fn a_panic_that_the_body_caught_lends_no_place() {
    let line = line!() + 3;
    let report = seeded().run_with(any::<u8>(), |number| {
        let _ = catch_unwind(|| panic!("same words"));
        assert!(number < 10, "same words");
    });
    assert_says(&report, &format!("panicked at {}:{line}:9:\nsame words", file!()));

    let report = seeded().run(|_| {
        let _ = catch_unwind(|| panic!("caught"));
        resume_unwind(Box::new("resumed"))
    });
    assert_says(&report, "panicked:\nresumed");
}

#[test]
fn a_panic_of_an_earlier_case_lends_no_place() {
    seeded().cases(1).check(|_| assert!(catch_unwind(|| panic!("same words")).is_err()));
    let report = seeded().cases(1).run(|_| resume_unwind(Box::new("same words")));
    assert!(!report.to_string().contains("flaky"), "{report}");
    assert_says(&report, "panicked:\nsame words");
}

#[test]
fn a_payload_need_not_be_text() {
    let report = seeded().run(|src| panic_any(src.draw(any::<u8>())));
    assert_eq!(inputs(&report), ["0"]);
    assert_says(&report, "payload is not text");
}

#[test]
fn distinct_failures_are_each_shrunk_stored_and_shown() {
    let store = tempfile::tempdir().unwrap();
    let property = |number: u32| {
        assert!(number < 1000, "large");
        assert!(number != 999, "met on the way");
    };
    let run = |runner: Runner| runner.store(store.path()).run_with(ints(0..1_000_000), property);
    let report = run(seeded());
    assert_eq!(inputs(&report), ["1000", "999"]);
    assert_says(&report, "==== failure 2 of 2 ====");
    assert_eq!(run(seeded().cases(0)).failures().len(), 2);
}

#[test]
fn errors_are_told_apart_by_variant_and_not_by_content() {
    #[derive(Debug)]
    #[expect(dead_code)]
    enum Error {
        Large(u32),
        Medium { number: u32 },
    }
    let report = seeded().run_with(ints(0..1_000_000), |number| match number {
        0..999 => Ok(()),
        999 => Err(Error::Medium { number }),
        _ => Err(Error::Large(number)),
    });
    assert_eq!(report.failures().len(), 2);
    assert_says(&report, "returned an error:\nLarge(1000)");
    assert_says(&report, "returned an error:\nMedium { number: 999 }");
}

#[test]
fn a_property_may_check_another() {
    let report = seeded().run_with(any::<u32>(), |outer| {
        seeded().cases(3).check(|_| below_1000(outer));
    });
    assert_eq!(inputs(&report), ["1000"]);
    assert_says(&report, "too big");
}
