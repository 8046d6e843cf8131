//! A bridged failure is stored with the steps that shrank it.

use nuif_property::prelude::*;
use nuif_property::{from_proptest, from_quickcheck};

/// Every later release must replay it to the same values.
const SAMPLE: &str = include_str!("../version-2/bridges.txt");

fn draw(src: &mut Source) -> (Vec<u32>, u16) {
    let list = src.draw_as("list", from_proptest(proptest::collection::vec(0..1000u32, 0..20)));
    (list, src.draw_as("number", from_quickcheck()))
}

fn property(src: &mut Source) {
    let (list, number) = draw(src);
    assert!(list.iter().all(|n| *n < 900) || number < 77);
}

/// The values of the first case, which must come without a complaint.
fn replayed<T>(runner: Runner, draw: impl Fn(&mut Source) -> T) -> T {
    let mut first = None;
    let report = runner.cases(0).run(|src| _ = first.get_or_insert(draw(src)));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    first.unwrap()
}

#[test]
fn a_stored_case_gives_the_shrunk_values_in_any_order_of_the_draws() {
    let store = tempfile::tempdir().unwrap();
    let runner = Runner::new().name("bridged").seed(1).store(store.path());
    let report = runner.run(property);
    assert!(!report.passed());
    assert_eq!(replayed(runner.clone(), draw), (vec![900], 77));
    let swapped = |src: &mut Source| {
        let number: u16 = src.draw_as("number", from_quickcheck());
        (number, src.draw_as("list", from_proptest(proptest::collection::vec(0..1000u32, 0..20))))
    };
    assert_eq!(replayed(runner, swapped), (77, vec![900]));
}

#[test]
fn a_strategy_that_has_changed_is_drift() {
    let store = tempfile::tempdir().unwrap();
    let runner = Runner::new().name("bridged").seed(1).store(store.path());
    assert!(!runner.run_with(from_proptest(0..1_000_000), |n| assert!(n < 500)).passed());
    let report = runner.cases(0).run_with(from_proptest(0..10), |n| assert!(n < 500));
    assert!(report.to_string().contains("drift"), "{report}");
}

#[test]
fn the_sample_replays() {
    assert_eq!(replayed(Runner::new().replay(SAMPLE), draw), (vec![900], 77));
}
