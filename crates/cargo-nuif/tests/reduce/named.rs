//! Several named files, and companions.

use crate::scratch::{INPUT, Scratch};

#[test]
fn several_files_are_reduced_in_place_and_keep_their_relative_paths() {
    let script = r#"grep -q bug src/a && grep -q six src/b && grep -q six "$2" && test -f "$3""#;
    let scratch =
        Scratch::new(script).with("src/a", INPUT).with("src/b", INPUT).with("src/c", INPUT);
    scratch.reduce("test.sh src/a src/b src/c").exits(0);
    assert_eq!(["src/a", "src/b", "src/c"].map(|it| scratch.text(it)), ["bug", "six", ""]);
    assert_eq!(["src/a.orig", "src/b.orig", "src/c.orig"].map(|it| scratch.text(it)), [INPUT; 3]);
}

#[test]
fn a_command_gets_all_files_and_the_output_is_a_folder() {
    let script = r#"! { test $# = 3 && grep -q bug "$1" && grep -q six "$2"; }"#;
    let scratch = Scratch::new(script).with("a", INPUT).with("x/a", INPUT).with("c", INPUT);
    scratch.reduce("a x/a c -o out -- ./test.sh {}").exits(0);
    assert_eq!(
        ["out/a", "out/x/a", "out/c", "a"].map(|it| scratch.text(it)),
        ["bug", "six", "", INPUT]
    );
}

#[test]
fn companions_are_copied_afresh_but_not_reduced() {
    let script = "grep -qf words/list input && test -f flag; found=$?; rm flag; echo e >words/list; exit $found";
    let scratch = Scratch::buggy(script).with("words/list", "bug\nabsent\n").with("flag", "on");
    scratch.reduce("test.sh input --with words --with flag").exits(0);
    assert_eq!(
        ["input", "words/list", "flag"].map(|it| scratch.text(it)),
        ["bug", "bug\nabsent\n", "on"]
    );
}

#[test]
fn a_companion_in_a_command_is_the_copy_beside_the_candidate() {
    let scratch = Scratch::buggy(r#"! grep -q bug "$(dirname "$1")/input""#).with("other", "");
    scratch.reduce("input --with other -o out -- ./test.sh other").exits(0);
    assert_eq!(scratch.text("out"), "bug");
}

#[test]
fn a_header_that_the_file_names_is_copied_and_inlined() {
    let script =
        r#"! { cat "$1"; grep -qF '#include "../a.h"' input.c && cat ../a.h; } | grep -q bug"#;
    let scratch = Scratch::new(script)
        .with("src/input.c", "#include \"../a.h\"\nint y;\n")
        .with("a.h", INPUT);
    scratch.reduce("src/input.c -- ./test.sh {}").exits(0).says("also copying");
    assert_eq!(["src/input.c", "a.h"].map(|it| scratch.text(it)), ["bug", INPUT]);
}

#[test]
fn a_command_that_only_lacks_a_file_is_not_taken_for_the_bug() {
    let scratch = Scratch::buggy("cat table || exit 1; ! grep -q bug input").with("table", "");
    scratch.reduce("input -- ./test.sh").exits(2).says("pass --with ./table");
    assert_eq!(scratch.text("input"), INPUT);
    scratch.reduce("input -o out --match such -- ./test.sh").exits(0);
    scratch.reduce("input -o other -- cat absent").exits(0).says("seems to lack a file");
    scratch.reduce("input --with table -- ./test.sh").exits(0);
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
fn what_cannot_go_together_is_refused() {
    let scratch = Scratch::buggy("").with("other", "");
    for (arguments, message) in [
        ("input --with absent", "absent: No such file"),
        ("input tmp", "tmp: not a regular file"),
        ("input input", "uses that file for something else"),
        ("input --with other -o other", "uses that file for something else"),
        ("input other --patch other", "take one document"),
    ] {
        scratch.reduce(&format!("test.sh {arguments}")).exits(2).says(message);
    }
}
