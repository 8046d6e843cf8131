//! A result that people can read.

use crate::scratch::{Ran, Scratch};

const PROGRAM: &str = "int unused;\nint main() {\n  crash();\n}\n";
/// It needs `main(){crash();}`, with any whitespace.
const SCRIPT: &str = r#"tr -d ' \n' | grep -qF 'main(){crash();}'"#;
const CRAMPED: &str = "main(){crash();}";

fn reduce(script: &str, flag: &str) -> (String, Ran) {
    let scratch = Scratch::new(script).with("a b.c", PROGRAM).with("margin", "  ");
    let mut command = scratch.command("reduce --timeout 10m");
    let ran = Ran::from(command.args([flag, "test.sh", "a b.c"]).output().unwrap()).exits(0);
    (scratch.text("a b.c"), ran)
}

#[test]
fn the_summary_of_a_program_mentions_the_flag() {
    let (result, ran) = reduce(SCRIPT, "-j1");
    assert_eq!(result, CRAMPED);
    ran.says("hint: --format");
    assert!(!Scratch::buggy("grep -q bug").reduce("test.sh input").stdout.contains("--format"));
}

#[test]
fn without_a_formatter_the_result_is_indented() {
    let (result, ran) = reduce(SCRIPT, "--format");
    assert_eq!(result, "main() {\n    crash();\n}\n");
    assert!(!ran.says("-> 24 bytes").stdout.contains("--format"));
}

#[test]
fn a_formatter_prints_the_file_or_rewrites_it() {
    for formatter in
        ["cat margin -", "cat margin {}", r#"text=$(cat margin {}); printf %s "$text" >{}"#]
    {
        let (result, _) = reduce(SCRIPT, &format!("--format={formatter}"));
        assert_eq!(result, format!("  {CRAMPED}"), "{formatter}");
    }
}

#[test]
fn a_layout_that_fails_or_loses_the_bug_is_dropped() {
    for (formatter, message) in
        [("echo dull", "no longer be interesting"), ("echo no >&2; exit 3", "stderr | no")]
    {
        let (result, ran) = reduce(SCRIPT, &format!("--format={formatter}"));
        ran.says("the result is not formatted").says(message);
        assert_eq!(result, CRAMPED);
    }
}

#[test]
fn names_can_be_kept() {
    let script = "grep -q '[a-z]();'";
    assert_eq!(reduce(script, "-j1").0, "a();");
    assert_eq!(reduce(script, "--keep-names").0.replace("main", "crash"), "crash();");
}

#[test]
fn in_a_project_the_programs_are_laid_out_and_keep_their_names() {
    let script =
        r#"grep -qF '{"a":1}' list.json && tr -d ' \n' <a.c | grep -q '^main(){[a-z]*h();}'"#;
    let scratch = Scratch::new(script).with("dir/a.c", "main() { crash(); }\nint unused;");
    let scratch = scratch.with("dir/list.json", r#"[{"a":1}]"#);
    scratch.reduce("test.sh dir -o plain").exits(0).says("hint: --format");
    let ran = scratch.reduce("test.sh dir -o out --format --keep-names").exits(0);
    assert!(!ran.stderr.contains("not formatted"), "{}", ran.stderr);
    let texts = ["plain/a.c", "out/a.c", "out/list.json"].map(|it| scratch.text(it));
    assert_eq!(texts, ["main(){h();}", "main() {\n    crash();\n}\n", r#"{"a":1}"#]);
}

#[test]
fn a_dropped_layout_does_not_stay_where_the_script_copied_it() {
    let scratch = Scratch::buggy(r#"cp "$1" "$SCRATCH/input"; grep -q bug"#);
    scratch.reduce("test.sh input -j1 --format=date").exits(0).says("not formatted");
    assert_eq!(scratch.text("input"), "bug");
}
