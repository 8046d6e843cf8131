//! The files that `NUIF_OBSERVE` writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::scratch::{ROOT, Run as _, files_in, shell, test};

fn isolated(name: &str) -> Command {
    shell(&format!("cargo test -p member --test crashes -- --exact {name}"))
}

/// The cases and the closing line of the only run in a directory.
fn run_in(directory: &Path) -> (Vec<Value>, Value) {
    let [file] = &files_in(directory)[..] else { panic!("{:?}", files_in(directory)) };
    assert_eq!(file.extension().unwrap(), "jsonl");
    let text = fs::read_to_string(file).unwrap();
    let mut cases: Vec<Value> = text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let info = cases.pop().unwrap();
    assert_eq!(info["type"], "info");
    for case in &cases {
        assert_eq!(case["type"], "test_case");
        assert_eq!(
            [&case["property"], &case["run_start"]],
            [&info["property"], &info["run_start"]]
        );
    }
    (cases, info)
}

fn count(cases: &[Value], field: &str, value: &str) -> usize {
    cases.iter().filter(|case| case[field] == value).count()
}

#[test]
fn a_worker_writes_each_case_and_the_run_is_the_same() {
    let directory = TempDir::new().unwrap();
    let observed = isolated("passes").env("NUIF_OBSERVE", directory.path()).passes();
    let counts = observed.after("property `passes` passed");
    isolated("passes").passes().has(counts);

    let (cases, info) = run_in(directory.path());
    assert_eq!(count(&cases, "status", "passed"), 500);
    assert!(count(&cases, "status", "gave_up") > 0);
    assert!(count(&cases, "how_generated", "variation of an earlier case") > 0);
    for case in cases.iter().filter(|case| case["arguments"] != json!({})) {
        let number: u8 = case["arguments"]["number"].as_str().unwrap().parse().unwrap();
        assert_eq!(case["representation"], format!("number = {number}"));
        assert!(case["timing"]["execute:test"].is_number());
        let reason = case["status_reason"].as_str().unwrap();
        if number.is_multiple_of(5) {
            assert!(reason.starts_with("rejected by the assumption at "), "{reason}");
        } else {
            let label = if number < 100 { "small" } else { "large" };
            assert_eq!(case["features"], json!({ "target": f64::from(number), label: "" }));
        }
    }
    observed.has(info["content"].as_str().unwrap());
}

#[test]
fn the_last_case_of_a_failing_run_is_the_minimal_one() {
    let directory = TempDir::new().unwrap();
    test("reported").env("NUIF_OBSERVE", directory.path()).fails().lacks("distinct:");
    let (cases, _) = run_in(directory.path());
    let [.., found, minimal] = &cases[..] else { panic!("{cases:?}") };
    assert_eq!([&found["status"], &minimal["status"]], ["failed"; 2]);
    assert_eq!(minimal["how_generated"], "minimal failing case");
    assert_eq!(minimal["representation"], "list = [100]\nunrelated = false\nlimit = 100");
    assert_eq!(minimal["metadata"]["notes"], json!(["the list holds 1"]));
    assert!(minimal["status_reason"].as_str().unwrap().ends_with(": over the limit"));
}

#[test]
fn a_crash_is_written_by_the_test_that_outlives_it() {
    let directory = TempDir::new().unwrap();
    isolated("aborts").env("NUIF_ISOLATE", "1").env("NUIF_OBSERVE", directory.path()).fails();
    let (cases, _) = run_in(directory.path());
    assert_eq!(count(&cases, "status", "failed"), 1);
    assert_eq!(cases.last().unwrap()["representation"], "numbers = [1000]");
}

#[test]
fn a_relative_directory_starts_in_the_package_and_each_run_adds_a_file() {
    let directory = TempDir::new_in(&*ROOT).unwrap();
    let relative = Path::new("..").join(directory.path().file_name().unwrap()).join("new/deep");
    test("passing").env("NUIF_OBSERVE", &relative).passes();
    assert_eq!(run_in(directory.path()).0.len(), 7);
    test("passing").env("NUIF_OBSERVE", &relative).passes();
    assert_eq!(files_in(directory.path()).len(), 2);
}

#[test]
fn a_directory_that_cannot_be_written_is_one_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let directory = file.path().join("observed");
    let warning = format!("warning: NUIF_OBSERVE: cannot write to {}: ", directory.display());
    let output = test("marked_twice").env("NUIF_OBSERVE", &directory).passes();
    assert!(output.after(&warning).starts_with("Not a directory"));
}
