use nuif_property::prelude::*;

use crate::assert_minimum;

#[test]
fn the_limit_is_on_the_rate_of_rejection() {
    for cases in [100, 100_000] {
        let mut ran = 0;
        let report = Runner::new().seed(1).cases(cases).run(|src| {
            let is_rejected = src.chance(0.15);
            src.assume(!is_rejected);
            ran += 1;
        });
        assert!(report.passed());
        assert_eq!((ran, report.cases()), (cases, cases));
    }
}

#[test]
fn rejecting_everything_names_the_filter_or_assumption() {
    let (never, line) = (any::<u8>().filter(|_| false), line!());
    let report = Runner::new().seed(1).run_with(never, drop);
    assert!(!report.passed() && report.cases() == 0);
    assert!(report.to_string().contains(&format!("the filter at {}:{line}:", file!())), "{report}");

    let (report, line) = (Runner::new().seed(1).run(|src| src.assume(false)), line!());
    assert!(
        report.to_string().contains(&format!("the assumption at {}:{line}:", file!())),
        "{report}"
    );
}

#[test]
fn a_failure_among_many_rejections_is_reported() {
    let report = Runner::new().seed(1).run_with(ints(0..200), |n| {
        assume(n == 77);
        panic!("reached");
    });
    assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["77"]);
}

#[test]
fn a_caught_rejection_still_rejects() {
    let report = Runner::new().seed(1).run(|src| {
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| src.assume(false)));
    });
    assert_eq!(report.cases(), 0);
}

#[test]
fn filtered_values_shrink_past_the_gaps() {
    assert_minimum(any::<u32>().filter(|n| n % 7 == 3), |n| *n > 1000, 1004);
    assert_minimum(vecs(any::<u8>().filter(|n| n % 2 == 1)), |list| list.len() > 1, vec![1, 1]);
    assert_minimum(any::<u32>().filter_map(char::from_u32), |c| *c > '\u{d7ff}', '\u{e000}');
}

fn endless(src: &mut Source) -> u32 {
    1 + src.draw(from_fn(endless))
}

#[test]
fn endless_nesting_names_the_depth_limit() {
    let report = Runner::new().seed(1).run_with(from_fn(endless), drop);
    assert!(
        report.to_string().contains("the depth limit (generators nest at most 4096"),
        "{report}"
    );
}

#[test]
fn a_case_may_draw_deeply_and_be_rejected_on_another_thread() {
    fn nest(src: &mut Source, depth: u32) -> u8 {
        src.draw(from_fn(|src| if depth > 0 { nest(src, depth - 1) } else { any().generate(src) }))
    }
    let report = Runner::new().seed(1).cases(256).run(|src| {
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let number = nest(src, 40);
                src.assume(number.is_multiple_of(2));
            });
        });
    });
    assert!(report.passed() && report.cases() == 256, "{report}");
}
