//! How the harness sees a property.

use crate::scratch::{Run as _, files_in, shell, test};

#[test]
fn a_second_test_attribute_does_not_run_it_twice() {
    test("marked_twice").passes().has("test marked_twice ... ok");
    shell("cargo test -p member --test marked -- --nocapture")
        .passes()
        .has("it ran")
        .has(" 1 passed");
}

#[test]
fn ignore_carries_over_from_above_and_below() {
    shell("cargo test -p member --lib nested").passes().has("ignored, slow").has("; 2 ignored;");
}

#[test]
fn an_expected_failure_stores_nothing() {
    let store = tempfile::tempdir().unwrap();
    test("expected_to_fail").env("NUIF_STORE", store.path()).passes().has(" 1 passed");
    assert!(files_in(store.path()).is_empty());
}

#[test]
fn only_a_counterexample_satisfies_should_panic() {
    test("rejects_everything").fails().has("too many cases were rejected");
    test("rejects_everything").env("NUIF_CASES", "many").fails().has("NUIF_CASES is \"many\"");
    test("expects_words_of_the_report").fails().has("panic did not contain expected string");
}

#[test]
fn the_engine_may_be_renamed_or_reexported() {
    shell("cargo test -p renamed --lib").passes().has(" 2 passed");
}

#[test]
fn the_engine_brings_in_no_serde_json_and_no_harness_unasked() {
    let plain = shell("cargo tree -p renamed").passes();
    plain.has("nuif-property-macros v").lacks("serde_json").lacks("linkme").lacks("libtest-mimic");
    shell("cargo tree -p listed").passes().has("libtest-mimic v").lacks("serde_json");
}
