//! What becomes of the user's files.

use std::fs::{self, File, Permissions};
use std::io::read_to_string;
use std::os::unix::fs::{PermissionsExt as _, symlink};

use crate::scratch::{INPUT, Scratch};

#[test]
fn bytes_pass_through_unchanged() {
    let wanted = b"\xe9\0\r\n\xff";
    let script = r#"od -An -v -tx1 | tr -d '\n' | tr -s ' ' | grep -q 'e9 00 0d 0a ff'"#;
    let scratch = Scratch::new(script).with("input", [b"caf".as_slice(), wanted, b"end"].concat());
    scratch.reduce("test.sh input").exits(0);
    assert_eq!(scratch.bytes("input"), wanted);
}

#[test]
fn the_output_is_always_one_that_passed() {
    let scratch = Scratch::buggy(
        r#"cksum <"$SCRATCH/input" >>"$SCRATCH/seen"
        grep -q bug input && cksum <input >>"$SCRATCH/passed""#,
    );
    scratch.reduce("test.sh input -j3").exits(0);
    let (seen, passed) = (scratch.text("seen"), scratch.text("passed"));
    assert!(seen.lines().all(|sum| passed.lines().any(|it| it == sum)), "{seen}\n{passed}");
    assert_ne!(seen.lines().next(), seen.lines().last());
}

#[test]
fn the_output_is_replaced_whole_through_a_link_and_keeps_its_mode() {
    let scratch = Scratch::buggy("[ -x link ] && grep -q bug");
    fs::set_permissions(scratch.path("input"), Permissions::from_mode(0o550)).unwrap();
    symlink("input", scratch.path("link")).unwrap();
    let reader = File::open(scratch.path("input")).unwrap();
    scratch.reduce("test.sh link").exits(0);
    assert_eq!([read_to_string(reader).unwrap(), scratch.text("input")], [INPUT, "bug"]);
    assert!(scratch.path("link").is_symlink());
    for name in ["input", "link.orig"] {
        assert_eq!(scratch.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o550);
    }
}

#[test]
fn no_backup_is_overwritten() {
    let scratch = Scratch::buggy("grep -q bug");
    scratch.reduce("test.sh input").exits(0);
    let scratch = scratch.with("input", "another bug");
    scratch.reduce("test.sh input -o ./input").exits(0).says("kept as ./input.orig.1");
    scratch.reduce("test.sh input").exits(0);
    assert_eq!(scratch.list(""), ["input", "input.orig", "input.orig.1", "test.sh", "tmp"]);
    assert_eq!([scratch.text("input.orig"), scratch.text("input.orig.1")], [INPUT, "another bug"]);
}

#[test]
fn an_input_that_cannot_shrink_is_still_written_out() {
    let scratch = Scratch::new("grep -q x").with("input", "x");
    scratch.reduce("test.sh input -o out").exits(0);
    assert_eq!(scratch.text("out"), "x");
}

#[test]
fn a_script_that_accepts_an_empty_file_is_warned_of_and_soon_done() {
    let scratch = Scratch::buggy("true");
    let ran = scratch.reduce("test.sh input -j1 --json").exits(0).says("an empty input");
    assert_eq!((&ran.json()["runs"], &*scratch.text("input")), (&9.into(), ""));
}

#[test]
fn a_script_that_reads_the_original_is_named_and_costs_nothing() {
    let scratch = Scratch::buggy(r#"grep -q bug "$SCRATCH/input""#);
    scratch.reduce("test.sh input -o out").exits(0).says("absolute path");
    scratch.reduce("test.sh input").exits(2).says("absolute path").says("put back");
    assert_eq!(scratch.text("input"), INPUT);
}

#[test]
fn edits_that_pass_alone_are_not_combined_untested() {
    let scratch = Scratch::new("grep -q '[AB]'").with("input", "A\nB\n");
    scratch.reduce("test.sh input -j4").exits(0);
    assert!(matches!(&*scratch.text("input"), "A" | "B"));
}

#[test]
fn the_result_is_the_same_for_any_number_of_jobs() {
    // There are many local minima, and runs take different times.
    let script = r#"set -- $(cksum); [ $(($1 % 5)) = 0 ] && sleep 0.01
        [ $(tr -cd 1-9 <input | wc -c) -ge 5 ] && [ $(($1 % 3)) != 0 -o $2 -gt 50 ]"#;
    let input: String = (1..30).map(|line| format!("{line}\n")).collect();
    let scratch = Scratch::new(script).with("input", input);
    let results = [1, 2, 7].map(|jobs| {
        scratch.reduce(&format!("test.sh input -o out -j{jobs}")).exits(0);
        scratch.text("out")
    });
    assert_eq!([&results[1], &results[2]], [&results[0]; 2]);
}

#[test]
fn unusable_paths_and_values_are_named() {
    let scratch = Scratch::buggy("grep -q bug");
    for (arguments, message) in [
        ("test.sh absent", "absent: No such file"),
        ("test.sh tmp", "tmp: it has no files to reduce"),
        ("test.sh input -o tmp", "cannot write tmp: not a regular file"),
        ("test.sh input -o absent/out", "cannot write absent/out: No such file"),
        ("test.sh input -o test.sh", "uses that file for something else"),
        ("test.sh input --fixture bug", "pass --bytes"),
        ("test.sh input --time 5", "such as 500ms"),
        ("test.sh input --memory lots", "such as 500M"),
        ("test.sh input --match (", "unclosed group"),
        ("test.sh input -j0", "--jobs"),
        ("test.sh input -- cat", "cannot be used with"),
        ("input", "Usage"),
    ] {
        scratch.reduce(arguments).exits(2).says(message);
    }
    assert_eq!(scratch.list(""), ["input", "test.sh", "tmp"]);
}
