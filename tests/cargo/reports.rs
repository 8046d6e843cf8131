//! What a failing test prints.

use crate::scratch::{Run as _, shell, test};

const HEADING: &str = "---- output of the reported case, if any ----";

#[test]
fn a_failure_gives_one_report() {
    let output = test("reported").fails();
    output.has("property `reported` failed").has("panicked").lacks("RUST_BACKTRACE").has(
        "minimal case:
    list = [100]
    unrelated = false  // does not matter
    limit = 100
    the list holds 1

panicked at member/src/lib.rs:18:5:
over the limit

shrunk: ",
    );
}

#[test]
fn the_output_of_the_minimal_case_comes_just_before_the_report() {
    test("reported")
        .fails()
        .has(&format!("{HEADING}\nout [100] false\nerr [100] false\n\nproperty"));
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_shows_a_heading_in_each_stream() {
    let mut output = shell("cargo nextest run -p member --lib reported").fails();
    output.0 = output.0.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
    output.has(&format!("{HEADING}\nout [100] false\n")).has("minimal case:");
    output.has(&format!("{HEADING}\nerr [100] false\n\nproperty `reported` failed"));
    shell(output.after("replay: ")).fails().has("replayed case:\n    list = [100]\n");
}

#[test]
fn the_output_of_each_failure_has_its_own_heading() {
    let output = test("two_ways").env("SECOND_BUG", "1").fails();
    output.has("failed in 2 ways").has(&format!("{HEADING}\nout 1000\n---- output of other cases"));
    output.has("---- output of reported case 2, if any ----\nout 999\n\nproperty");
}

#[test]
fn a_failing_example_is_shown_and_shrunk() {
    let output = test("with_examples").fails();
    output.has(&format!("{HEADING}\nout 0\n"));
    output.has("minimal case:\n    number = 0");
    output.has("explicit example 2:\n    number = 77\n    text = \"needle\"\n");
    shell(output.after("replay: ")).fails().has("explicit example 2:");
}

#[test]
fn the_one_backtrace_holds_only_the_frames_of_the_case() {
    let output = test("reported").env("RUST_BACKTRACE", "1").fails();
    output.has("backtrace").has(": member::check\n").has(": member::__nuif_reported::reported\n");
    output.lacks("nuif_property::").lacks("__property").lacks("panicking");

    let output = test("in_a_rule").env("RUST_BACKTRACE", "1").fails();
    output.has(": member::check\n").has("::in_a_rule\n").lacks("nuif_property::").lacks("unwind");
}

#[test]
fn other_threads_and_an_earlier_hook_are_left_alone() {
    let output = test("beside_another_panic").fails();
    output.has("own hook: ").has("\non another thread\n").has("\nin the property\n");
}

#[test]
fn the_replay_command_replays_in_each_kind_of_target() {
    for (target, input) in [
        ("--lib namesake", "in_lib = 100"),
        ("--bin the-tool", "in_bin = 200"),
        ("--test with-hyphen", "in_test = 300"),
        ("--lib ignored_above -- --ignored", "number = 400"),
        ("--lib match -- --ignored", "number = 500"),
    ] {
        let output = shell(&format!("cargo test -p member {target}")).fails();
        let replayed = shell(output.after("replay: ")).fails();
        replayed.has(&format!("replayed case:\n    {input}\n")).has("(0 cases passed, 1 replayed");
    }
}

#[test]
fn a_draw_is_named_only_by_a_variable_that_holds_it() {
    let output = test("named").fails();
    output.has("\n    (left, _) = (0, 0)").has("\n    type = 0").has("\n    typed = []\n");
    output.has(" = \"abc\"  // member/src/lib.rs:").has(" = (1, 2)  // member/src/lib.rs:");
    output.has("\n    inner = 4\n").lacks("length =");
}
