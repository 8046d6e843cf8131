//! Cases in a worker process.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::scratch::{Run as _, files_in, shell};

fn test(name: &str) -> Command {
    shell(&format!("cargo test -p member --test crashes -- --exact {name}"))
}

#[test]
fn an_abort_is_shrunk_stored_and_replayed_in_a_worker_of_its_own() {
    let store = TempDir::new().unwrap();
    let stored = || {
        let mut command = test("aborts");
        command.env("NUIF_STORE", store.path());
        command
    };
    let found = stored().env("NUIF_ISOLATE", "1").fails();
    found.has(
        "numbers = [1000]\n\nits output:\n    looking at [1000]\n\ncrashed:\nabort (SIGABRT)\n",
    );
    found.has("looking at");
    let [case] = &files_in(store.path())[..] else { panic!("{}", found.0) };
    assert!(fs::read_to_string(case).unwrap().contains("timeout: 10s\nmemory: 2GiB\n"));

    stored().fails().has("stored case:\n    numbers = [1000]").has("test result: FAILED");
    stored().env("FIXED", "1").passes();
    shell(found.after("replay: ")).fails().has("replayed case:").has("test result: FAILED");
    // For a debugger.
    stored().env("NUIF_ISOLATE", "0").fails().lacks("test result");
}

#[test]
fn a_crash_between_draws_shows_those_before_it() {
    let output = test("overflows").fails();
    output.has("first = 10\n    half way with 10\n    second = 20\n\n");
    output.has("crashed:\nstack overflow\n");
}

#[test]
fn a_hang_is_named_and_its_replay_has_the_same_timeout() {
    let output = test("hangs").fails();
    output.has("number = 5\n").has("hang: the case did not end within the timeout of 1s");
    assert!(output.after("replay: ").contains(" NUIF_ISOLATE=1 NUIF_TIMEOUT=1s cargo test "));
}

#[test]
#[cfg(target_os = "linux")]
fn passing_the_memory_cap_is_a_failure() {
    let output = test("hoards").fails();
    output.has("mebibytes = 1024\n").has("out of memory: the case passed the memory cap of 128MiB");
}

#[test]
fn an_exit_is_a_failure_and_the_rule_that_made_it_is_shown() {
    let output = test("exits_in_a_rule").fails();
    output.has("step 1 = add(3)\n    step 2 = leave()\n").has("exit with code 0");
}

#[test]
fn a_panic_that_cannot_unwind_shows_the_panics_before_it() {
    test("panics_twice").fails().has("the first panic").has("too brittle").has("abort (SIGABRT)");
}

#[test]
fn a_case_that_crashes_even_when_cut_short_still_shrinks() {
    test("crashes_when_dropped").fails().has("_value = Explosive(7)");
}

#[test]
fn only_the_minimal_case_prints() {
    test("panics").fails().has("trying").has("    trying 10\n").lacks("---- output of");
}

#[test]
fn a_worker_runs_the_same_cases_as_the_test_would() {
    let report = |isolate| {
        let output = test("passes").env("NUIF_ISOLATE", isolate).passes().0;
        let start = output.find("property `passes` passed (500 cases passed, ").unwrap();
        output[start..output.find("highest score: 254").unwrap()].to_owned()
    };
    assert_eq!(report("1"), report("0"));
}

#[test]
fn an_example_may_crash() {
    test("example_aborts").fails().has("explicit example 1:\n    number = 3\n").has("crashed:");
}

#[test]
fn the_harness_can_start_workers() {
    let listed = shell("cargo test -p listed").env("NUIF_ISOLATE", "1").output().unwrap();
    let plain = shell("cargo test -p listed").output().unwrap();
    assert_eq!(listed.status, plain.status);
    assert!(!String::from_utf8_lossy(&listed.stdout).contains("cannot start a worker"));
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_can_start_workers() {
    shell("cargo nextest run -p member --test crashes overflows").fails().has("second = 20");
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_does_not_outlive_its_test() {
    let directory = TempDir::new().unwrap();
    let pid_file = directory.path().join("pid");
    let wait_until = |is_so: &dyn Fn() -> bool| {
        let is_ever_so =
            (0..6000).any(|_| is_so() || (thread::sleep(Duration::from_millis(50)), false).1);
        assert!(is_ever_so);
    };
    let mut cargo = test("waits")
        .env("PID_FILE", &pid_file)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_until(&|| fs::read_to_string(&pid_file).is_ok_and(|pid| pid.ends_with('\n')));
    let stat = format!("/proc/{}/stat", fs::read_to_string(&pid_file).unwrap().trim());
    let parent = fs::read_to_string(&stat).unwrap().split(' ').nth(3).unwrap().to_owned();
    shell(&format!("kill -KILL {parent}")).passes();
    cargo.wait().unwrap();
    wait_until(&|| !fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z ")));
}

#[test]
fn a_fuzzers_file_becomes_a_shrunk_stored_case() {
    let directory = TempDir::new().unwrap();
    let (crash, store) = (directory.path().join("crash"), directory.path().join("store"));
    let import = |bytes: &[u8]| {
        fs::write(&crash, bytes).unwrap();
        let mut command = test("parses_a_header");
        command.env("NUIF_IMPORT", &crash).env("NUIF_STORE", &store);
        command
    };
    import(b"harmless").passes().has("crash passes, so nothing is stored");
    let output = import(b"\xef\xbe\xad\xde\x06broken\x03xyz").fails();
    output.has("magic = 3735928559\n    name = \"ok\"\n    body = [0]\n");
    test("parses_a_header").env("NUIF_STORE", &store).fails().has("stored case:");
    import(b"").env("NUIF_IMPORT", "missing").fails().has("cannot read missing: ");
}

#[test]
fn a_crash_is_found_again_with_the_detours_that_led_to_it() {
    let output = test("aborts_at_the_end_of_a_detour").env("NUIF_THREADS", "2").fails();
    output.has("(200 cases passed").has("number = -1\n").has("abort (SIGABRT)");
    output.has("isolated cases run on one thread");
}
