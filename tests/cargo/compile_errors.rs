//! Mistakes in the use of the macros.

use std::fs;

use crate::scratch::{ROOT, Run as _, shell};

/// `TRYBUILD=overwrite` renews the expected messages.
#[test]
#[ignore = "slow: trybuild compiles every dependency of these tests again"]
fn the_macros_name_a_mistake_at_its_place() {
    trybuild::TestCases::new().compile_fail("mistakes/*.rs");
}

/// The compiler's wording varies between versions, so this pins only places and our own words.
#[test]
fn the_compiler_blames_what_the_user_wrote() {
    let source = fs::read_to_string(ROOT.join("member/tests/mistyped.rs")).unwrap();
    let output = shell("cargo test -p member --test mistyped --message-format short").fails();
    for (culprit, words) in [
        ("bool {", "a property cannot return `bool`"),
        ("Opaque) {}", "`Opaque` has no default generator"),
        ("strings())] _", "u8"),
        ("\"one\"", "u8"),
        ("\"30 seconds\"", "expected a time such as"),
        ("std::thread::spawn", "escapes"),
        ("Opaque);", "`Opaque` has no default generator"),
        ("strings())] u8", "u8"),
        ("DIGITS)]", "is not a generator"),
        ("4f32", "`f32` is not a length"),
    ] {
        let place = |(line, text): (usize, &str)| Some((line + 1, text.find(culprit)? + 1));
        let (line, column) = source.lines().enumerate().find_map(place).unwrap();
        let error = output.after(&format!("mistyped.rs:{line}:{column}: error"));
        assert!(error.contains(words), "{error}");
    }
    output.has_times(10, ": error");
}
