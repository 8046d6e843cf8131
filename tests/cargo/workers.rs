//! A case that could not be run fails its test with the cause, and is never taken for a verdict.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::scratch::{Run as _, files_in, shell};

/// The binary is run directly, since cargo needs temporary files of its own.
fn binary() -> String {
    let built = shell("cargo test -p member --test crashes --no-run").passes();
    built.after("Executable tests/crashes.rs (").trim_end_matches(')').to_owned()
}

fn test(name: &str) -> Command {
    shell(&format!("{} --exact '{name}'", binary()))
}

/// Stores the crash of `aborts`, and gives its token.
fn store_a_crash(store: &Path) -> String {
    let found = test("aborts").env("NUIF_STORE", store).env("NUIF_ISOLATE", "1").fails();
    found.after("NUIF_REPLAY=").split(' ').next().unwrap().to_owned()
}

#[test]
fn a_binary_that_is_rebuilt_while_a_crash_shrinks_leaves_the_case_stored() {
    let directory = TempDir::new().unwrap();
    let path = |name: &str| directory.path().join(name);
    let run = || {
        let line = format!("cp {} $COPY && $COPY --exact is_rebuilt", binary());
        let variables = [("COPY", "copy"), ("MARK", "mark"), ("NUIF_STORE", "store")];
        let _ = fs::remove_file(path("copy"));
        shell(&line).envs(variables.map(|(name, file)| (name, path(file)))).fails()
    };
    run().has("failing case:").has("the test binary has been replaced or removed during this run");
    let [case] = &files_in(&path("store"))[..] else { panic!() };
    assert!(fs::read_to_string(case).unwrap().contains("stage: unshrunk"));
    run().has("minimal case:\n    numbers = [1000]").has("(0 cases passed, 1 replayed");
}

#[test]
fn without_a_temporary_directory_a_stored_or_replayed_crash_fails_with_the_cause() {
    let store = TempDir::new().unwrap();
    let token = store_a_crash(store.path());
    let stored = [("NUIF_STORE", store.path().to_str().unwrap())];
    let replayed = [("NUIF_REPLAY", token.as_str()), ("NUIF_ISOLATE", "1")];
    for variables in [&stored[..], &replayed, &replayed[1..]] {
        let output = test("aborts").envs(variables.to_vec()).env("TMPDIR", "/missing").fails();
        output.has("a worker cannot write to /missing (see TMPDIR)").lacks("drifted");
    }
    assert_eq!(files_in(store.path()).len(), 1);
}

/// A limit on the size of files stands in for a full disk, since it needs no privileges.
#[test]
fn a_temporary_file_that_cannot_grow_fails_the_test_with_the_cause() {
    let output = shell(&format!("trap '' XFSZ; ulimit -f 1; {} --exact panics", binary())).fails();
    output.has("(see TMPDIR): File too large").has("test result: FAILED");
}

#[test]
fn a_null_pointer_is_reported_with_its_message_and_place() {
    let output = test("reads_null").fails();
    output.has("number = 6\n").has("null pointer dereference").has("at member/tests/crashes.rs:");
}

#[test]
fn a_raw_identifier_starts_its_worker() {
    test("r#match").passes().has("1 passed");
    shell(&format!("{} plain", binary())).passes().has("1 passed");
}

#[test]
fn a_file_lock_that_the_worker_would_wait_for_is_named() {
    test("takes_a_file_lock").fails().has("would wait for the lock of `#[file_serial]`");
}

#[test]
fn a_worker_exits_by_itself_so_that_it_can_write_its_coverage() {
    let directory = TempDir::new().unwrap();
    let profile = directory.path().join("profile");
    test("leaves_a_profile").env("PROFILE", &profile).passes();
    assert_eq!(fs::read_to_string(profile).unwrap(), "counts");
}

#[test]
fn exploration_is_not_in_a_plain_build() {
    test("passes").env("NUIF_EXPLORE", "corpus").fails().has("that `cargo nuif explore` has built");
}
