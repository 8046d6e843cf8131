//! What generators give, and what their values shrink to.

mod collections;
mod entangled;
mod filters;
mod floats;
mod foreign;
mod index;
mod integers;
mod inverses;
mod machines;
mod reach;
mod repeats;
mod system_time;
mod text;
mod tolerance;

use std::fmt::Debug;

use nuif_property::prelude::*;

/// The values of one seeded run.
fn sample<G: Generator<Value: Debug>>(generator: G, cases: u64) -> Vec<G::Value> {
    let mut values = Vec::new();
    Runner::new().seed(1).cases(cases).check_with(generator, |value| values.push(value));
    values
}

fn share<T>(values: &[T], test: impl Fn(&T) -> bool) -> f64 {
    values.iter().filter(|value| test(value)).count() as f64 / values.len() as f64
}

/// Runs of `cases` cases must meet each of the wanted kinds of value, under all seeds but one.
#[track_caller]
fn assert_met<G: Generator<Value: Debug>>(cases: u64, generator: G, wanted: &[Wanted<G::Value>]) {
    let mut misses = vec![0; wanted.len()];
    for seed in 0..8 {
        let mut met = vec![false; wanted.len()];
        Runner::new().seed(seed).cases(cases).check_with(&generator, |value| {
            met.iter_mut().zip(wanted).for_each(|(met, test)| *met = *met || test(&value));
        });
        misses.iter_mut().zip(met).for_each(|(misses, met)| *misses += u32::from(!met));
    }
    assert!(misses.iter().all(|misses| *misses <= 1), "seeds that missed each kind: {misses:?}");
}

type Wanted<T> = fn(&T) -> bool;

/// Every seed must find a value that passes `test`, and shrink it to `expected`.
#[track_caller]
fn assert_minimum<G: Generator<Value: Debug>>(
    generator: G,
    test: impl Fn(&G::Value) -> bool,
    expected: G::Value,
) {
    for seed in 0..10 {
        let found = Runner::new().seed(seed).cases(10_000).find(&generator, &test);
        // By text, so that NaN equals itself and the two zeros differ.
        assert_eq!(format!("{found:?}"), format!("{:?}", Some(&expected)), "seed {seed}");
    }
}

/// The run must end in a usage error that names `call` and this file's caller, with no counterexample.
#[track_caller]
fn assert_misuse<T>(call: &str, draw: impl Fn(&mut Source) -> T) {
    let report = Runner::new().seed(1).run(|src| drop(draw(src)));
    let (text, file) = (report.to_string(), std::panic::Location::caller().file());
    assert!(!report.passed() && report.failures().is_empty(), "{text}");
    assert!(text.contains(&format!("usage error in `{call}` at {file}:")), "{text}");
}
