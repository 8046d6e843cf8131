//! A directory of any files.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt as _, symlink};
use std::path::Path;
use std::process::Stdio;

use crate::scratch::{INPUT, Ran, Scratch, wait_until};

const HAS_BUG: &str = "grep -q bug src/a";

/// With the directory `dir`, in which `src/a` matters.
fn project(script: &str) -> Scratch {
    Scratch::new(script).with("dir/src/a", INPUT).with("dir/src/b", INPUT).with("dir/doc/c", INPUT)
}

/// With what git and cargo leave too.
fn repository(script: &str) -> Scratch {
    let scratch = project(script).with("dir/.git/HEAD", "head").with("dir/.gitignore", "*.log\r\n");
    scratch.with("dir/src/old.log", "log").with("dir/target/CACHEDIR.TAG", "tag")
}

#[track_caller]
fn assert_is_the_original(scratch: &Scratch, name: &str) {
    let texts = ["src/a", "src/b", "doc/c", ".git/HEAD", "src/old.log", "target/CACHEDIR.TAG"]
        .map(|file| scratch.text(&format!("{name}/{file}")));
    assert_eq!(texts, [INPUT, INPUT, INPUT, "head", "log", "tag"]);
}

#[test]
fn the_script_starts_in_the_candidate_which_lacks_what_is_ignored() {
    let scratch = repository(&format!(
        r#"for it in .git target src/old.log; do test -e $it && touch "$SCRATCH/seen"; done
           test "$1" = "$PWD" && {HAS_BUG}"#
    ));
    scratch.reduce("test.sh dir").exits(0).says("dir.orig");
    assert_eq!(scratch.list(""), ["dir", "dir.orig", "test.sh", "tmp"]);
    assert_eq!([scratch.list("dir"), scratch.list("dir/src")], [["src"], ["a"]]);
    assert_eq!((scratch.text("dir/src/a"), scratch.list("tmp").len()), ("bug".into(), 0));
    assert_is_the_original(&scratch, "dir.orig");
}

#[test]
fn an_output_leaves_the_original_alone_even_from_within() {
    let scratch = repository(HAS_BUG);
    let from_within = |arguments| Ran::from(scratch.after("cd dir", arguments).output().unwrap());
    from_within("reduce ../test.sh .").exits(2).says("it is the working directory");
    from_within("reduce --timeout 10m ../test.sh . -o out").exits(0);
    assert_eq!(scratch.text("dir/out/src/a"), "bug");
    assert_is_the_original(&scratch, "dir");
}

#[test]
fn companions_may_be_ignored_files_or_lie_outside() {
    let script = format!("test -s src/old.log && test -s ../dependency/lib && {HAS_BUG}");
    let scratch = repository(&script).with("dependency/lib", INPUT);
    scratch.reduce("test.sh dir -o out").exits(2).says("not interesting");
    scratch.reduce("test.sh dir -o out --with dir/src/old.log --with dependency").exits(0);
    assert_eq!(["out/src/a", "out/src/old.log"].map(|it| scratch.text(it)), ["bug", "log"]);
}

#[test]
fn a_test_within_the_directory_is_not_reduced() {
    let (scratch, script) = (project(""), format!("#!/bin/sh\n{HAS_BUG}\n"));
    scratch.executable("dir/own.sh", &script);
    scratch.reduce("dir/own.sh dir").exits(0);
    assert_eq!(["dir/src/a", "dir/own.sh"].map(|it| scratch.text(it)), ["bug", &script]);
}

#[test]
fn a_path_in_a_command_leads_to_the_candidate() {
    let scratch = project(r#"test -f "$1" || exit 0; ! grep -q bug "$1""#);
    scratch.reduce("dir -o out -- ./test.sh dir/src/a").exits(0);
    assert_eq!(scratch.text("out/src/a"), "bug");
}

#[test]
fn a_panic_may_move_within_the_project_but_not_out_of_it() {
    let scratch = project(
        r#"line=$(grep -n bug src/a) && place=src/a:${line%:*} || place=other.rs:1
           echo "panicked at $place:1:" >&2; exit 101"#,
    );
    scratch.reduce("dir -- ./test.sh").exits(0).says("a panic at any line of the input");
    assert_eq!(scratch.text("dir/src/a"), "bug");
}

#[test]
fn modes_links_and_empty_folders_are_kept_and_no_link_is_followed() {
    let script =
        "test -x run && test -d empty && test -L away && grep -q bug near && grep -q bug far";
    let scratch = project(script).with("dir/run", "text").with("outside/file", INPUT);
    fs::create_dir(scratch.path("dir/empty")).unwrap();
    for (name, mode) in [("dir/run", 0o555), ("dir/src", 0o750)] {
        fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    }
    symlink("src/a", scratch.path("dir/near")).unwrap();
    for (link, target) in [("far", "dir/src/b"), ("away", "outside"), ("dangling", "absent")] {
        symlink(scratch.path(target), scratch.path("dir").join(link)).unwrap();
    }
    scratch.reduce("test.sh dir -o out").exits(0);

    assert_eq!(scratch.list("out"), ["away", "empty", "far", "near", "run", "src"]);
    let texts = ["out/src/a", "out/src/b", "out/run", "outside/file"].map(|it| scratch.text(it));
    assert_eq!(texts, ["bug", "bug", "", INPUT]);
    let mode = |name| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["out/run", "out/src"].map(mode), [0o555, 0o750]);
    assert_eq!(fs::read_link(scratch.path("out/far")).unwrap(), Path::new("./src/b"));
}

#[test]
fn nothing_that_a_run_does_to_its_directory_reaches_the_next() {
    let scratch = project(&format!(
        r#"test -e litter -o -e "$TMPDIR/litter" && touch "$SCRATCH/seen"
           {HAS_BUG}; found=$?
           mkdir -p litter/locked "$TMPDIR/litter"; chmod 0 litter/locked
           rm -rf src; ln -s "$SCRATCH/dir/src" src; exit $found"#
    ));
    scratch.reduce("test.sh dir -o out").exits(0);
    assert_eq!(
        ["out/src/a", "dir/src/a", "dir/src/b"].map(|it| scratch.text(it)),
        ["bug", INPUT, INPUT]
    );
    assert!(!scratch.path("seen").exists());
}

#[test]
fn a_job_keeps_its_path_its_cache_and_the_files_that_did_not_change() {
    // The first run makes a file look old, which it stays unless it is written again.
    let scratch = project(&format!(
        r#"test -e "$NUIF_CACHE/mark" || touch -t 200001010000 fixed
           touch -t 200101010000 "$NUIF_CACHE/mark"
           test fixed -ot "$NUIF_CACHE/mark" && echo "$PWD" >>"$SCRATCH/log"
           {HAS_BUG}"#
    ));
    let scratch = scratch.with("dir/fixed", "");
    let runs =
        scratch.reduce("test.sh dir -j1 --json --with dir/fixed").exits(0).json()["runs"].take();
    let log = scratch.text("log");
    assert_eq!(log.lines().filter(|&path| Some(path) == log.lines().next()).count(), runs);
}

#[test]
fn two_thousand_files_take_under_300_runs_and_one_copy_for_each_job() {
    let scratch = Scratch::new(
        r#"ls "$TMPDIR/../.." >>"$SCRATCH/copies"
           grep -q bug 0/17 && grep -q two 20/1003 && grep -q six 37/1871"#,
    );
    let scratch =
        (0..2_000).fold(scratch, |all, it| all.with(&format!("dir/{}/{it}", it / 50), INPUT));
    let summary = scratch.reduce("test.sh dir -o out -j2 --json").exits(0).json();
    assert!(summary["runs"].as_u64().unwrap() < 300, "{summary}");
    assert_eq!(summary["final_bytes"], "bugtwosix".len());
    let copies = scratch.text("copies");
    assert_eq!(std::collections::BTreeSet::from_iter(copies.lines()).len(), 2);
}

#[test]
fn a_kill_at_any_point_leaves_an_interesting_output_and_the_original() {
    for runs in (1..=15).step_by(2) {
        let scratch = repository(&format!(r#"echo >>"$SCRATCH/runs"; {HAS_BUG}"#)).with("runs", "");
        let mut command = scratch.command("reduce --timeout 10m -j1 test.sh dir");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| scratch.bytes("runs").len() >= runs);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(scratch.text("dir/src/a").contains("bug"));
        let is_untouched = scratch.path("dir/.git").exists();
        assert_is_the_original(&scratch, if is_untouched { "dir" } else { "dir.orig" });
    }
}
