//! Settings from the environment.

use crate::scratch::{Run as _, test};

#[test]
fn attributes_apply_when_nothing_overrides_them() {
    let output = test("passing").env("NUIF_CASES", "").passes();
    output.has("property `passing` passed (7 cases passed, seed 5)\n  100.0%        7  any\n");
}

#[test]
fn the_environment_overrides_attributes() {
    let settings = [("NUIF_CASES", "1_000"), ("NUIF_SEED", "0x10")];
    test("passing").envs(settings).passes().has("(1000 cases passed, seed 16)");
    test("passing").env("NUIF_TIME", "0s").passes().has("(1 case passed, seed 5)");
    test("passing").env("NUIF_STATISTICS", "0").passes().lacks("property `passing`");
    test("reported").env("NUIF_SHRINK_TIME", "0s").fails().has("may not be minimal");
}

#[test]
fn a_malformed_value_is_an_error_that_names_it() {
    for (name, value) in [
        ("NUIF_CASES", "-1"),
        ("NUIF_SEED", "18446744073709551616"),
        ("NUIF_TIME", "30"),
        ("NUIF_SHRINK_TIME", "soon"),
        ("NUIF_STATISTICS", "maybe"),
        ("NUIF_ISOLATE", "yes"),
        ("NUIF_TIMEOUT", "0s"),
        ("NUIF_MEMORY", "512"),
    ] {
        test("passing")
            .env(name, value)
            .fails()
            .has(&format!("{name} is {value:?}, but should be"));
    }
    test("passing").env("NUIF_REPLAY", "hAEAAA").fails().has("NUIF_REPLAY cannot be read");
}
