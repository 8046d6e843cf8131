//! Reducing files, with tests that run in process.

mod formats;
mod guarantees;
mod passes;
mod readable;
#[cfg(feature = "syntax")]
mod syntax;

use nuif_reduce::{Oracle, file};

/// Reduces a file to exactly `minimum`, in at most `budget` tests.
#[track_caller]
fn check(name: &str, input: &[u8], fails: impl Fn(&[u8]) -> bool, minimum: &[u8], budget: u64) {
    let oracle = Oracle::new(|candidate: &Vec<u8>| fails(candidate));
    let reduced = file::reducer(name.as_ref()).run(input.to_vec(), oracle).unwrap();
    let (result, tests) = (reduced.value.escape_ascii().to_string(), reduced.counts.tests);
    assert_eq!(result, minimum.escape_ascii().to_string(), "after {tests} tests");
    assert!(tests <= budget, "{tests} tests");
}

/// [`check`] for a file that has to stay UTF-8.
#[track_caller]
fn check_text(input: &str, fails: impl Fn(&str) -> bool, minimum: &str, budget: u64) {
    let fails = |candidate: &[u8]| str::from_utf8(candidate).is_ok_and(&fails);
    check("input.txt", input.as_bytes(), fails, minimum.as_bytes(), budget);
}

fn contains(file: &[u8], part: &[u8]) -> bool {
    file.windows(part.len()).any(|window| window == part)
}
