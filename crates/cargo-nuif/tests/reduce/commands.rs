//! A command in place of a script, whose failure must not slip to another.

use crate::scratch::{Ran, Scratch};

/// What is left when the command does `first` on a file with the bug, and else `other`.
fn reduced(first: &str, other: &str, flags: &str) -> String {
    let scratch =
        Scratch::buggy(&format!(r#"if grep -q bug "$1"; then {first}; else {other}; fi"#));
    scratch.reduce(&format!("input {flags} -- ./test.sh {{}}")).exits(0);
    scratch.text("input")
}

fn panic_at(place: &str) -> String {
    format!(r#"echo "thread 'main' ($$) panicked at {place}:" >&2; exit 101"#)
}

#[test]
fn the_exit_status_or_signal_is_pinned() {
    assert_eq!(reduced("exit 3", "exit 4", ""), "bug");
    assert_eq!(reduced("kill -SEGV $$", "kill -ABRT $$", ""), "bug");
    assert_eq!(reduced("kill -SEGV $$", "exit 139", ""), "bug");
}

#[test]
fn the_place_of_a_panic_is_pinned_unless_it_is_in_the_file_itself() {
    assert_eq!(reduced(&panic_at("src/a.rs:7:5"), &panic_at("src/a.rs:71:5"), ""), "bug");
    assert_eq!(reduced(&panic_at("src/a.rs:7:5"), "exit 101", ""), "bug");
    assert_eq!(reduced(&panic_at("$1:$(wc -l | xargs):1"), &panic_at("a.rs:1:1"), ""), "bug");
}

#[test]
fn a_pattern_pins_the_output_whatever_the_status() {
    assert_eq!(reduced("echo E1 >&2; exit 1", "echo E12 >&2; exit 1", "--match ^E1$"), "bug");
    assert_eq!(reduced("echo wrong", "echo right", "--match wrong"), "bug");
}

#[test]
fn the_first_and_the_final_output_are_shown() {
    let scratch = Scratch::buggy("echo size $(wc -c <input); grep -q bug && kill -SEGV $$");
    let ran = scratch.reduce("input -- ./test.sh").exits(0).says("keeping: signal SIGSEGV");
    let ran = ran.says("first run: signal SIGSEGV\n    stdout | size 27\n");
    ran.says("final run: signal SIGSEGV\n    stdout | size 3\n");
}

#[test]
fn relative_paths_and_places_within_words_work() {
    let scratch = Scratch::buggy(r#"! grep -q bug "${1#--file=}""#);
    scratch.reduce("input -- sh test.sh --file={}").exits(0);
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
fn a_command_that_does_not_fail_is_refused() {
    let scratch = Scratch::buggy("");
    scratch.reduce("input -- cat {}").exits(2).says("wanted: a failure").says("stdout | bug");
    scratch.reduce("input --match absent -- false").exits(2).says("matches `absent`");
}

#[test]
fn a_name_in_a_shells_code_stays_text() {
    const NAME: &str = "it's a \"$(touch ran)\";.txt";
    for place in ["{}", "'{}'", "\"{}\""] {
        let scratch = Scratch::new("").with(NAME, "a\nbug\n");
        let code = format!("grep -q bug {place} && [ ! -e ran ] && exit 7");
        let mut command = scratch.command("reduce --timeout 10m");
        let ran = Ran::from(command.args([NAME, "--", "sh", "-c", &code]).output().unwrap());
        ran.exits(0).says("keeping: exit status 7");
        assert_eq!(scratch.text(NAME), "bug");
    }
}

#[test]
fn a_test_that_looks_like_a_command_line_gets_a_hint() {
    let scratch = Scratch::buggy("");
    for test in ["grep -q bug", "./test.sh --strict"] {
        let ran = Ran::from(scratch.command("reduce").args([test, "input"]).output().unwrap());
        ran.exits(2).says("FILE -- COMMAND {}");
    }
    assert!(!scratch.reduce("./absent.sh input").exits(2).stderr.contains("--"));
}
