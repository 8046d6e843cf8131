//! No stored failure stops protecting without a word.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use nuif_property::prelude::*;
use tempfile::TempDir;

use crate::scratch::{ROOT, Run as _, files_in, shell, shell_in};

static BINARY: LazyLock<String> = LazyLock::new(|| {
    let built = shell("cargo test -p member --test kept --no-run").passes();
    built.after("Executable tests/kept.rs (").trim_end_matches(')').to_owned()
});

fn test(name: &str, store: &Path) -> Command {
    let mut command = shell(&format!("exec {} --exact {name} --nocapture", *BINARY));
    command.env("NUIF_STORE", store);
    command
}

#[test]
fn drift_warns_locally_and_fails_in_ci_unless_the_case_is_of_version_1() {
    let store = TempDir::new().unwrap();
    test("selects", store.path()).fails();
    let drifted = |variables: &[(&str, &str)]| {
        let mut command = test("selects", store.path());
        command.env("NEXT", "1").envs(variables.to_vec());
        command
    };
    drifted(&[]).passes().has("warning: ").has("has drifted");
    drifted(&[("CI", "false")]).passes().has("has drifted");
    drifted(&[("CI", "true")]).fails().has("has drifted").has("NUIF_DRIFT=warn");
    drifted(&[("CI", "true"), ("NUIF_DRIFT", "warn")]).passes().has("has drifted");
    drifted(&[("NUIF_DRIFT", "fail")]).fails().has("has drifted");
    drifted(&[("NUIF_DRIFT", "no")]).fails().has("should be warn or fail");
    test("selects", store.path()).env("FIXED", "1").env("CI", "1").passes().lacks("drifted");

    let version_1 = "nuif-property case 1\ninput: number\n  | 12\nchoices: VERSION1\n";
    fs::write(&files_in(store.path())[0], version_1).unwrap();
    test("selects", store.path()).fails().has("stored case:\n    number = 12");
    drifted(&[("CI", "true")]).passes().has("has drifted");
    drifted(&[("NUIF_DRIFT", "fail")]).fails().has("has drifted");
}

#[test]
fn the_path_of_a_case_replays_as_a_report_shows_it() {
    let store = TempDir::new_in(&*ROOT).unwrap();
    let cargo = || shell("cargo test -p member --test kept -- --exact selects");
    let found = cargo().env("NUIF_STORE", store.path()).fails();
    assert!(Path::new(found.after("stored: ")).is_relative());
    cargo()
        .env("NUIF_REPLAY", found.after("stored: "))
        .fails()
        .has("stored case:\n    number = 12");
}

#[test]
fn an_example_pins_a_whole_case_among_the_others() {
    let output = test("is_pinned", Path::new("off")).fails();
    output.has("explicit example 2:\n    first = 7\n    second = 1000\n");
    output.has("explicit example 3:\n    first = 2\n").lacks("explicit example 1:");
}

#[test]
fn a_failure_that_poisons_a_lock_is_shrunk_in_fresh_workers() {
    let store = TempDir::new().unwrap();
    for heading in ["minimal case", "stored case"] {
        let output = test("poisons", store.path()).fails();
        output.has(&format!("{heading}:\n    number = 1000\n")).has("PoisonError").lacks("flaky");
    }
}

#[test]
fn set_up_that_runs_once_is_no_hang() {
    test("sets_up_slowly", Path::new("off")).passes();
}

#[test]
fn a_fixture_survives_git_s_conversion_of_line_ends() {
    let directory = TempDir::new().unwrap();
    test("is_killed", &directory.path().join("first")).fails();
    let script = "git init -q first && git -C first add . && \
                  git -C first -c core.autocrlf=true checkout-index -a --prefix=../second/";
    shell_in(directory.path(), script).passes();
    let second = directory.path().join("second");
    assert!(files_in(&second).iter().any(|it| fs::read(it).unwrap().ends_with(b"\r\n")));
    let output = test("is_killed", &second).fails();
    output.has("(0 cases passed, 2 replayed").lacks("cannot replay").lacks("drifted");
}

/// A run dies in one of its evaluations, or in the midst of writing a file that passes a limit.
#[test]
fn a_run_that_is_killed_at_any_point_leaves_a_failure_that_the_next_run_finishes() {
    let runner = Runner::new().seed(1).cases(60).cover("killed after the failure", 0.3);
    runner.check(|src| {
        let (seed, store) = (src.draw(any::<u32>()).to_string(), TempDir::new().unwrap());
        let mut has_met_it = false;
        src.repeat(1..=2, |src| {
            // The first case file is smaller than this many blocks, and a fixture is larger.
            let limit = if src.draw(any()) { "ulimit -c 0; ulimit -f 4;" } else { "" };
            let mut command =
                shell(&format!("{limit} exec {} --exact is_killed --nocapture", *BINARY));
            command.env("NUIF_STORE", store.path()).env("NUIF_SEED", &seed);
            let output =
                command.env("KILL_AT", src.draw(ints(0..50)).to_string()).output().unwrap();
            has_met_it |= String::from_utf8_lossy(&output.stdout).contains("met the failure");
            if has_met_it && output.status.code().is_none() {
                src.label("killed after the failure");
            }
        });
        let mut next = test("is_killed", store.path());
        next.env("NUIF_SEED", &seed).envs(has_met_it.then_some(("NUIF_CASES", "0")));
        next.fails().has("letters = [110, 110, 110]").lacks("error: ");
        assert!(files_in(store.path()).iter().any(|path| path.ends_with("bytes")));
    });
}
