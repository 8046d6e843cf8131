//! Where failures are stored, and what they survive.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt as _;
use std::path::Path;

use tempfile::tempdir;

use crate::scratch::{ROOT, Run as _, binary, files_in, shell, test};

#[test]
fn each_target_has_one_place_from_any_directory() {
    let store = ROOT.join("member/nuif-regressions");
    let _ = fs::remove_dir_all(&store);
    let run = |line: &str, directory: &Path| {
        shell(line).env_remove("NUIF_STORE").current_dir(directory).fails()
    };
    let first = run("cargo test -p member --tests --no-fail-fast namesake", &ROOT);
    for target in ["member.lib", "member.bin.the_tool", "member.test.with_hyphen"] {
        first.has(&format!("\nstored: member/nuif-regressions/{target}/namesake/"));
    }

    let elsewhere = tempdir().unwrap();
    let alone = format!("'{}' namesake", ROOT.join(binary()).display());
    run(&alone, elsewhere.path()).has("stored case:\n    in_lib = 100\n");
    run("cargo test --bins", &ROOT.join("member/tests")).has("stored case:\n    in_bin = 200\n");
    assert_eq!(files_in(&store).len(), 3);
    assert!(files_in(elsewhere.path()).is_empty());
}

#[test]
fn a_run_that_is_killed_while_shrinking_has_stored_its_failure() {
    let store = tempdir().unwrap();
    let run = || {
        let mut command = test("killed");
        command.env("NUIF_STORE", store.path());
        command
    };
    let stored = || files_in(store.path()).iter().flat_map(fs::read_to_string).collect::<Vec<_>>();

    run().env("KILL", "1").fails().lacks("minimal case");
    assert!(matches!(&stored()[..], [case] if case.contains("stage: unshrunk")));

    run().env("NUIF_CASES", "0").fails().has("minimal case:\n    number = 1000\n");
    let minimal = stored();
    assert!(matches!(&minimal[..], [case] if case.contains("| 1000\n") && !case.contains("stage")));

    let fixed = run().envs([("FIXED", "1"), ("CI", "true"), ("NUIF_STATISTICS", "1")]).passes();
    fixed.has("(256 cases passed, 1 replayed");
    assert_eq!(stored(), minimal);
}

#[test]
fn a_store_that_cannot_be_written_earns_one_warning() {
    let checkout = tempdir().unwrap();
    let store = checkout.path().join("store");
    fs::set_permissions(&checkout, Permissions::from_mode(0o555)).unwrap();
    // Permissions do not stop root, but a file in the directory's place does.
    let _ = fs::write(&store, "");

    let output = test("two_ways").env("SECOND_BUG", "1").env("NUIF_STORE", &store).fails();
    output.has("warning: cannot store").has("number = 1000\n").has_times(2, "replay: NUIF_REPLAY=");
    output.lacks("stored:");
    test("passing").env("NUIF_STORE", &store).passes().lacks("warning: cannot");
}

#[test]
fn parallel_processes_lose_nothing() {
    let (store, binary) = (tempdir().unwrap(), binary());
    // A process that finds a failing case in the store reports that one, and stores none.
    let line =
        format!("for n in 1 1 2 2 3 3 4 4; do BOUND=${{n}}00 '{binary}' above_a & done; wait");
    let output = shell(&line).env("NUIF_STORE", store.path()).passes();
    output.has_times(8, "property `above_a_bound` failed").lacks("cannot");

    let files = files_in(store.path());
    assert!(files.iter().all(|file| output.0.contains(file.to_str().unwrap())), "{files:?}");
    let texts: String = files.iter().flat_map(fs::read_to_string).collect();
    for minimal in output.0.split("minimal case:\n    number = ").skip(1) {
        assert!(texts.contains(&format!("| {}\nchoices: ", &minimal[..3])), "{texts}");
    }
    assert!(texts.contains("| 400\n") && !texts.contains("unshrunk"), "{texts}");
}

#[test]
fn bad_files_are_named_under_a_cap_on_memory() {
    let (store, binary) = (tempdir().unwrap(), binary());
    let run = || {
        // With one arena, the cap on address space is close to one on real memory.
        let line = format!("ulimit -v 400000; MALLOC_ARENA_MAX=1 BOUND=100 '{binary}' above_a");
        shell(&line).env("NUIF_STORE", store.path()).fails()
    };
    run();
    let [path] = &files_in(store.path())[..] else { panic!() };
    let good = fs::read_to_string(path).unwrap();
    let write = |name: &str, text: &str| fs::write(path.with_file_name(name), text).unwrap();
    write("crlf.case", &good.replace('\n', "\r\n"));
    write("cut.case", &good[..good.len() - 5]);
    write("lines.case", &format!("nuif-property case 1\n{}", "a:\n".repeat(10 << 20)));
    // A right checksum, on an array that claims 2^40 numbers.
    write("claim.case", "nuif-property case 1\nchoices: mwAAAQAAAAAAAQBcIj4r");
    fs::File::create(path.with_file_name("huge.case")).unwrap().set_len(8 << 30).unwrap();

    let output = run();
    output.has("stored case:\n    number = 100\n").has("2 replayed").has("crlf.case\n");
    output.has("cut.case: line 7: the choices are damaged or cut short");
    output.has("lines.case: line 2: unknown field");
    output.has("claim.case: line 2: the choices exceed the limit");
    output.has("huge.case: larger than the limit of 64 MiB");
}
