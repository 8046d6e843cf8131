//! Earlier results, edits made on the way, and passes that are left out.

use crate::scratch::{INPUT, Scratch};

#[test]
fn an_earlier_result_is_backed_up() {
    let scratch = Scratch::buggy("grep -q bug").with("out", "a bug");
    let ran = scratch.reduce("test.sh input -o out --json").exits(0).says("kept as out.orig");
    assert_eq!(ran.json()["backups"][0], "out.orig");
    assert_eq!([scratch.text("out"), scratch.text("out.orig")], ["bug", "a bug"]);
    scratch.with("empty", "").reduce("test.sh input -o empty --json").says(r#""backups":[]"#);
}

#[test]
fn resuming_starts_from_the_output_if_there_is_one() {
    let scratch = Scratch::buggy("grep -q -e bug -e fly").with("out", "a fly\n");
    scratch.reduce("test.sh input -o out --resume").exits(0).says("resuming from out");
    scratch.reduce("test.sh input -o new --resume").exits(0);
    assert_eq!(["input", "out", "new"].map(|it| scratch.text(it)), [INPUT, "fly", "bug"]);
}

#[test]
fn resuming_from_a_dull_output_changes_nothing() {
    let scratch = Scratch::buggy("grep -q bug").with("out", "dull");
    scratch.reduce("test.sh input -o out --resume").exits(2).says("out is not interesting");
    assert_eq!(scratch.text("out"), "dull");
}

/// Its script saves `edit` over `file` in the first run for which `when` holds.
fn editing(file: &str, edit: &str, when: &str) -> Scratch {
    Scratch::buggy(&format!(
        r#"{when} && mkdir "$SCRATCH/edited" 2>/dev/null && printf '{edit}' >"$SCRATCH/{file}"
        grep -q -e bug -e fly"#
    ))
}

const AT_ONCE: &str = "true";
const AFTER_A_GAIN: &str = r#"[ -e "$SCRATCH/input.orig" ]"#;
const AT_THE_END: &str = r#"[ "$(cat input "$SCRATCH/input")" = bugbug ]"#;

#[test]
fn an_interesting_edit_is_adopted_and_reduced() {
    for when in [AT_ONCE, AFTER_A_GAIN, AT_THE_END] {
        let scratch = editing("input", "a fly on the wall", when);
        scratch.reduce("test.sh input -j1").exits(0).says("your edit is interesting");
        assert_eq!([scratch.text("input"), scratch.text("input.orig")], ["fly", INPUT], "{when}");
    }
}

#[test]
fn any_other_edit_is_kept_aside() {
    for when in [AT_ONCE, AFTER_A_GAIN, AT_THE_END] {
        let scratch = editing("input", "a wall", when);
        scratch.reduce("test.sh input -j1").exits(0).says("your edit is kept as input.edit");
        let texts = ["input", "input.edit", "input.orig"].map(|it| scratch.text(it));
        assert_eq!(texts, ["bug", "a wall", INPUT], "{when}");
    }
}

#[test]
fn an_output_elsewhere_may_be_edited_too() {
    let scratch = editing("out", "a fly on the wall", r#"[ -e "$SCRATCH/out" ]"#);
    scratch.reduce("test.sh input -o out -j1").exits(0);
    assert_eq!([scratch.text("out"), scratch.text("input")], ["fly", INPUT]);
}

#[test]
fn an_edit_that_there_is_no_time_to_test_is_kept_aside() {
    let scratch =
        editing("input", "a fly", &format!("{AFTER_A_GAIN} && trap 'kill $PPID; sleep 600' EXIT"));
    scratch.reduce("test.sh input -j1").exits(0).says("too late to be tested");
    assert_eq!(scratch.text("input.edit"), "a fly");
    assert!(scratch.text("input").contains("bug"));
}

#[test]
fn a_pass_can_be_left_out() {
    // Only `numbers` takes one off a number.
    let scratch =
        Scratch::new(r#"case $(cat) in 9000 | 8999) ;; *) exit 1 ;; esac"#).with("input", "9000");
    scratch.reduce("test.sh input -o all").exits(0);
    scratch.reduce("test.sh input -o some --skip-pass names,numbers").exits(0);
    assert_eq!([scratch.text("all"), scratch.text("some")], ["8999", "9000"]);
    scratch.reduce("test.sh input --skip-pass number").exits(2).says("`number`").says("numbers, ");
}

#[test]
fn a_directory_may_be_edited_and_resumed_from() {
    let script = r#"[ -e "$SCRATCH/dir.orig" ] && mkdir "$SCRATCH/edited" 2>/dev/null &&
            rm "$SCRATCH/dir/input" && echo a fly >"$SCRATCH/dir/new"
        grep -rq -e bug -e fly ."#;
    let scratch = Scratch::new(script).with("dir/input", INPUT).with("dir/spare", "text");
    scratch.reduce("test.sh dir -j1").exits(0).says("your edit is interesting");
    assert_eq!((scratch.list("dir"), scratch.text("dir/new")), (vec!["new".into()], "fly".into()));

    scratch.reduce("test.sh dir.orig -o dir").exits(2).says("exists");
    scratch.reduce("test.sh dir.orig -o dir --resume").exits(0).says("resuming from dir");
    assert_eq!([scratch.text("dir/new"), scratch.text("dir.orig/input")], ["fly", INPUT]);
}

#[test]
fn what_git_or_a_build_writes_meanwhile_is_no_edit() {
    let scratch = Scratch::new(
        r#"(cd "$SCRATCH/dir" && [ -d .git ] && echo >>.git/index && echo >>run.log)
        grep -rq bug ."#,
    );
    let scratch = scratch.with("dir/input", INPUT).with("dir/.git/index", "");
    let scratch = scratch.with("dir/.gitignore", "*.log");
    let ran = scratch.reduce("test.sh dir -j1 --time 1m").exits(0);
    assert!(!ran.stderr.contains("your edit"), "{}", ran.stderr);
    assert_eq!(scratch.text("dir/input"), "bug");
}

#[test]
fn a_script_that_writes_to_the_input_does_not_hold_the_reduction_up() {
    for write in [r#"cp "$1" "$SCRATCH/input""#, r#"echo >>"$SCRATCH/input""#] {
        let scratch = Scratch::buggy(&format!("{write}; grep -q bug"));
        let ran = scratch.reduce("test.sh input -j1 --time 1m").exits(0).says("-> 3 bytes");
        ran.says("the script seems to write to it");
        assert_eq!([scratch.text("input"), scratch.text("input.orig")], ["bug", INPUT], "{write}");
    }
}
