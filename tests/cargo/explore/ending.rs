//! The deadline, Ctrl-C, and runs that cannot go on.

use std::time::Duration;
use std::{fs, thread};

use super::user::{User, read};
use crate::scratch::Run as _;

const STUCK: &str = "hangs --include-ignored --timeout 1h -j1 --json";

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_stuck_case_does_not_pass_and_the_deadline_holds() {
    let ended = User::new().explore(&format!("{STUCK} --time 1s")).exits(2);
    assert_eq!(ended.json()["status"], "complete");
    assert!((1.0..60.0).contains(&ended.json()["seconds"].as_f64().unwrap()));
    assert!(ended.property()["errors"][0].to_string().contains("a case that may hang"));
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_case_that_sticks_after_others_have_passed_does_not_pass() {
    let user = User::new();
    let running = user.explore("sticks_later --include-ignored --timeout 1h -j1 --json");
    let running = running.until_it_counts("sticks_later");
    fs::write(user.path("stick"), "").unwrap();
    let property = running.until(|| user.path("stuck").exists()).ctrl_c().exits(2).property();
    assert!(property["cases"].as_u64() > Some(0));
    assert!(property["errors"][0].to_string().contains("a case that may hang"));
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_property_that_had_no_turn_is_named() {
    let ended = User::new().explore("holds --time 1ms -j1").exits(0);
    assert!(ended.log.0.contains("the run ended before any of its cases"), "{}", ended.log.0);
}

#[test]
#[ignore = "slow: needs the instrumented build"]
#[cfg_attr(not(target_os = "linux"), ignore = "it reads /proc")]
fn no_worker_outlives_the_run() {
    let user = User::new();
    let worker = || read(&user.path("worker"));
    user.explore(STUCK).until(|| !worker().is_empty()).ctrl_c().exits(2);
    // A zombie has no command line.
    let is_gone = |_| {
        thread::sleep(Duration::from_millis(100));
        read(format!("/proc/{}/cmdline", worker()).as_ref()).is_empty()
    };
    assert!((0..600).any(is_gone));
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn ctrl_c_keeps_the_findings_the_corpus_and_the_report() {
    let user = User::new();
    let running = user.explore(r#"guards_a_constant --json --report "$TRACES/page.html""#);
    let ended = running.until(|| !user.files("store").is_empty()).ctrl_c().exits(1);
    assert_eq!(ended.json()["status"], "interrupted");
    assert_eq!(ended.finding()["message"], "the safe is open");
    assert!(!user.files("corpus").is_empty());
    assert!(read(&user.path("page.html")).contains("the safe is open"));
    user.test("guards_a_constant").fails().has("the safe is open");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn cargo_test_finishes_a_shrinking_that_was_cut_short() {
    let user = User::new();
    let running = user.explore("shrinks_slowly --include-ignored --timeout 1h -j1");
    let ended = running.until(|| read(&user.path("failures")) == "xxx").ctrl_c().exits(1);
    ended.stdout.has("`cargo test` goes on shrinking it");
    assert_eq!(user.files("store").len(), 1);
    user.test("shrinks_slowly").fails().has("number = 1000\n");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_run_with_nothing_left_to_explore_ends_by_itself() {
    let ended = User::new().nuif("explore expected_to_fail --json").exits(0);
    assert_eq!(ended.property()["skipped"], "it is expected to fail");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_test_that_stops_early_is_an_error_with_its_output() {
    let user = User::new();
    let mut command = user.shell(r#"exec "$BINARY" explore holds_for_bytes -j1"#);
    let log = user.start(command.env("NUIF_CASES", "many")).exits(2).log;
    log.has("its test stopped early").has(r#"NUIF_CASES is "many""#);
}

#[test]
fn an_unusable_path_is_refused_before_the_build() {
    let user = User::new();
    for flag in ["--report missing/page.html", "--report subject", "--corpus Cargo.toml"] {
        user.nuif(&format!("explore {flag}")).exits(2).log.has("cannot write").lacks("Finished");
    }
}
