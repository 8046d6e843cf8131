//! The generators, used through the public API.

mod fixtures;
mod merges;
mod packages;
mod parts;
mod reach;
mod refusals;
mod screens;
mod settings;
mod validity;
mod version_1;
mod version_2;

use std::fmt::Debug;

use nuif_generate::Edit;
use nuif_generate::nuif_document::Stepper;
use nuif_property::{Generator, Runner};

/// Asserts that the patch applies, and that the document is valid before and after each operation.
fn assert_valid(edit: &Edit) {
    let (mut document, mut stepper) = (edit.document.clone(), Stepper::new());
    assert!(document.is_valid(), "{:?}\n{edit:?}", document.validate());
    for operation in edit.patch.operations() {
        stepper.apply(&mut document, operation).unwrap();
        assert!(document.is_valid(), "after `{operation}`: {:?}\n{edit:?}", document.validate());
    }
    edit.document.clone().apply(&edit.patch).unwrap();
}

/// The values of one seeded run.
fn sample<G: Generator<Value: Debug>>(generator: G, cases: u64) -> Vec<G::Value> {
    let mut values = Vec::new();
    Runner::new().seed(1).cases(cases).check_with(generator, |value| values.push(value));
    values
}

/// In how many of a hundred values `test` holds.
fn percent<T>(values: &[T], test: impl Fn(&T) -> bool) -> usize {
    100 * values.iter().filter(|value| test(value)).count() / values.len()
}

/// Calls `check` on fresh values, on their variations and on the candidates of a long shrink.
fn for_all_sorts<G: Generator<Value: Debug>>(generator: G, check: impl Fn(&G::Value)) {
    let mut newest = 0.0;
    Runner::new().seed(1).cases(300).check(|src| {
        check(&generator.generate(src));
        newest += 1.0;
        src.target(newest);
    });
    let found = Runner::new().seed(2).find(&generator, |value| {
        check(value);
        format!("{value:?}").lines().count() >= 10
    });
    assert!(found.is_some());
}

/// The value that a default run ends at, and the evaluations that shrinking took.
fn minimum<G: Generator<Value: Debug>>(
    generator: G,
    seed: u64,
    fails: impl Fn(&G::Value) -> bool,
) -> (G::Value, usize) {
    let mut evaluations = 0;
    let found = Runner::new().seed(seed).find(generator, |value| {
        let is_failing = fails(value);
        evaluations += usize::from(is_failing || evaluations > 0);
        is_failing
    });
    (found.unwrap_or_else(|| panic!("seed {seed} finds nothing")), evaluations)
}
