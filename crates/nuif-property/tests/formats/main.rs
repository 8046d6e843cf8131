//! Samples of each stored format, which every later release must replay to the same values.
//!
//! Neither the samples nor `property.rs` may change. A new generator gets samples of its own.

mod named;
mod property;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use nuif_property::*;

use self::property::every_generator;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1").join(name)
}

#[track_caller]
fn assert_replays(runner: Runner) {
    let mut values = Vec::new();
    let report = runner.cases(0).run(|src| values = every_generator(src));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    let expected = fs::read_to_string(sample("values.txt")).unwrap();
    assert_eq!(values.len(), expected.lines().count());
    values.iter().zip(expected.lines()).for_each(|(value, expected)| assert_eq!(value, expected));
}

#[test]
fn the_token_replays() {
    assert_replays(Runner::new().replay(fs::read_to_string(sample("token.txt")).unwrap()));
}

#[test]
fn the_entry_of_a_corpus_replays() {
    let entry = fs::read_to_string(sample("corpus/1c58c4ea3845d648.choices")).unwrap();
    assert_replays(Runner::new().replay(entry));
}

#[test]
fn the_case_replays() {
    assert_replays(Runner::new().store(sample("")).name("case"));
}

#[test]
fn the_fixture_replays() {
    assert_replays(Runner::new().store(sample("")).name("fixture"));
}

/// The values also depend on the `Arbitrary` of these types.
#[cfg(feature = "arbitrary")]
#[test]
fn a_token_of_arbitrary_replays() {
    let mut value = None;
    let inputs = from_arbitrary::<(u8, u16)>();
    Runner::new().replay("jQEAAAECBgEYIgYCGCIGA4j5nEQ").check_with(inputs, |it| value = Some(it));
    assert_eq!(value, Some((1, 0x302)));
}
