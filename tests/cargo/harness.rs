//! A target with `harness = false`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::scratch::{Output, Run as _, binary, shell};

fn test(arguments: &str) -> Command {
    shell(&format!("cargo test -q -p listed --test properties -- --format pretty {arguments}"))
}

fn with_store(mut command: Command, store: &TempDir) -> Command {
    command.env("NUIF_STORE", store.path());
    command
}

/// A store in which `short` has failed, and the names of its case and its fixture as tests.
fn failed_store() -> (TempDir, [String; 2]) {
    let store = tempdir().unwrap();
    let output = with_store(test("short"), &store).fails();
    let name = |line: &str| Path::new(line).file_name().unwrap().to_str().unwrap().to_owned();
    let paths = output.0.lines().filter(|line| line.starts_with("stored: "));
    let names = Vec::from_iter(paths.map(|line| format!("short::{}", name(line))));
    (store, names.try_into().unwrap())
}

#[test]
fn properties_cases_and_fixtures_are_listed() {
    let (store, [case, fixture]) = failed_store();
    let list = |arguments: &str| {
        let line = "cargo test -q -p listed --test properties -- --list --format terse";
        with_store(shell(&format!("{line} {arguments}")), &store)
            .passes()
            .0
            .replace(": test\n", " ")
    };
    let panics = "panics::as_expected panics::never panics::otherwise";
    assert_eq!(list(""), format!("has_its_own_thread ignored {panics} short {case} {fixture} "));
    assert_eq!(list("--ignored"), "ignored ");
    assert_eq!(list("--exact short"), "short ");
    assert_eq!(list("short --skip .case"), format!("short {fixture} "));
    assert_eq!(list("never .case --skip panics own"), format!("has_its_own_thread {case} "));
    assert_eq!(list("--exact short ignored panics"), "ignored short ");
}

#[test]
fn a_stored_test_runs_its_case_alone() {
    let (store, names) = failed_store();
    for name in names {
        let run = || with_store(test(&format!("--exact {name}")), &store);
        let failed = run().fails();
        failed.has("stored case:\n    text = \"aaa\"\n").has("(0 cases passed, 1 replayed");
        with_store(shell(failed.after("replay: ")), &store).fails().has("text = \"aaa\"\n");
        run().env("FIXED", "1").passes().has("ran\n").has("ok. 1 passed");
    }
}

#[test]
fn a_damaged_case_is_a_test_that_fails() {
    let (store, _) = failed_store();
    fs::write(store.path().join("listed.test.properties/short/by hand.case"), "?").unwrap();
    let output = with_store(test("short::"), &store).env("FIXED", "1").fails();
    output.has("---- short::by hand.case ----").has("line 1: expected").has("2 passed; 1 failed");
}

#[test]
fn an_ignored_property_runs_on_request_and_takes_its_cases_along() {
    let store = tempdir().unwrap();
    let output = with_store(test("--ignored"), &store).fails();
    output.has("minimal case:\n    number = 400\n");
    with_store(test("ignored"), &store).passes().has("0 passed; 0 failed; 2 ignored");
    shell(output.after("replay: ")).fails().has("replayed case:\n    number = 400\n");
}

#[test]
fn only_the_expected_counterexample_satisfies_should_panic() {
    test("as_expected").passes().has("ok. 1 passed").lacks("output of");
    test("as_expected").env("NUIF_CASES", "many").fails().has("NUIF_CASES is \"many\"");
    test("otherwise").fails().has("did not contain expected string \"minimal case\"");
    test("never").fails().has("too many cases were rejected").has("did not panic as expected");
}

#[test]
fn a_test_has_a_thread_of_its_name() {
    test("own_thread --test-threads 1").passes().has("ok. 1 passed");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_runs_each_as_a_test() {
    let (store, [_, fixture]) = failed_store();
    let line = "cargo nextest run -p listed --test properties --no-fail-fast short ignored";
    let run = || with_store(shell(line), &store);
    run().fails().has("3 tests run: 0 passed, 3 failed");
    run().env("FIXED", "1").passes().has(&fixture).has("3 tests run: 3 passed");
}

#[test]
fn the_feature_leaves_libtest_targets_and_doctests_as_they_are() {
    shell("cargo test -p listed --lib").passes().has("ok. 1 passed");
    shell("cargo test -p listed --doc").passes().has("ok. 1 passed");
    shell("cargo check -p listed").passes().lacks("warning");
}

/// The flags are taken from libtest's own help, so one that it gains fails this test.
#[test]
fn every_flag_of_libtest_is_accepted() {
    let help = shell(&format!("{} --help", binary())).passes();
    let rows =
        help.0.lines().filter(|line| line.starts_with("    -") || line.starts_with("        --"));
    let flags = rows.flat_map(|row| {
        row.split([' ', ',']).filter(|it| !it.is_empty()).take_while(|it| it.starts_with('-'))
    });
    let flags: Vec<_> = flags.collect();
    assert!(flags.contains(&"--no-capture") && flags.contains(&"-q"), "{flags:?}");
    let log = tempdir().unwrap();
    for flag in flags.into_iter().chain(["--nocapture", "--test --bench", "-q --format pretty"]) {
        let value = match flag {
            "--logfile" => r#""$LOG""#,
            "--test-threads" | "--shuffle-seed" => "1",
            "--skip" => "-x",
            "--color" => "never",
            "--format" => "junit",
            "-Z" => "unstable-options",
            _ => "",
        };
        let line =
            format!("cargo test -p listed --test properties -- {flag} {value} -- own_thread");
        shell(&line).env("LOG", log.path().join("log")).passes();
    }
    test("--no-such-flag").fails().has("Unrecognized option: 'no-such-flag'");
    test("--test-threads 0").fails().has("--test-threads is \"0\"");
}

#[test]
fn properties_that_should_panic_can_be_left_out() {
    test("--exclude-should-panic panics own").passes().has("1 passed").has("5 filtered out");
}

#[test]
fn a_shuffled_order_comes_again_with_its_seed() {
    let order = |output: &Output| {
        let names =
            output.0.lines().filter_map(|line| line.strip_prefix("test ")?.split_once("..."));
        Vec::from_iter(names.map(|(name, _)| name.to_owned()))
    };
    // With `--bench`, each test is named in its turn and none runs.
    let run = |flags: &str| test(&format!("--bench --test-threads 1 {flags}")).passes();
    let first = run("--shuffle");
    let seed = first.after("shuffle seed: ");
    assert_eq!(order(&run(&format!("--shuffle-seed {seed}"))), order(&first));
    let mut shuffled = order(&run("--shuffle-seed 1"));
    assert!(!shuffled.is_sorted());
    shuffled.sort();
    assert_eq!(shuffled, order(&run("")));
}

#[test]
fn no_test_starts_after_a_failure_with_fail_fast() {
    let output = test("--fail-fast --test-threads 1 never short").fails();
    output.has("0 passed; 1 failed; 1 ignored");
}

#[test]
fn times_are_reported_and_ensured() {
    let run = |flag: &str, limits| {
        let mut command = test(&format!("own_thread {flag}"));
        command.env("RUST_TEST_TIME_INTEGRATION", limits);
        command
    };
    run("--report-time", "0,0").passes().has("has_its_own_thread <");
    run("--ensure-time", "0,3600000").passes().has("has_its_own_thread <");
    run("--ensure-time", "0,0").fails().has("time limit exceeded");
}

#[test]
fn junit_is_all_that_is_printed() {
    let line = "cargo test -p listed --test properties -- --format junit own ignored otherwise";
    let output = shell(&format!("{line} 2>/dev/null")).fails();
    assert_eq!(output.0.lines().count(), 1);
    output.has(r#"failures="1" tests="3" skipped="1""#).has_times(2, "<testcase ").has("<failure ");
    output.has("&#10;note: panic did not contain expected string &#34;minimal case&#34;");
}
