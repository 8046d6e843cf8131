//! Naming what turns one file into another.

use crate::nuif::nested;
use crate::scratch::Scratch;

fn isolate(script: &str, passing: &str, failing: &str) -> String {
    let scratch = Scratch::new(script).with("old", passing).with("new", failing);
    let names = scratch.run("isolate --timeout 10m test.sh old new").exits(0).stdout;
    assert_eq!([scratch.text("old"), scratch.text("new")], [passing, failing]);
    names
}

#[test]
fn documents_differ_by_operations() {
    let [old, new] = [["a", "b", "c"], ["x", "trigger", "z"]].map(|it| nested(&it).to_text());
    let names = isolate("grep -q trigger", &old.unwrap(), &new.unwrap());
    assert_eq!(names, "rename #2 \"trigger\"\n");
}

#[test]
fn other_files_differ_by_lines() {
    let (old, new) = ("a\nlevel=1\nsame\nguard\nend\n", "b\nlevel=3\nsame\nend\nextra\x1b");
    assert_eq!(isolate("grep -q level=3", old, new), "old:2: -level=1\nnew:2: +level=3\n");
    assert_eq!(isolate("! grep -q guard", old, new), "old:4: -guard\n");
    assert_eq!(isolate("grep -q ^extra", old, new), "new:5: +extra\\u{1b}\n");
}

#[test]
fn lines_that_cannot_be_judged_apart_are_named_together() {
    let script = r#"case $(grep -c '[()]') in 0) exit 1;; 1) exit 125;; esac"#;
    assert_eq!(isolate(script, "", "a\n(\nb\n)\n"), "new:2: +(\nnew:4: +)\n");
}

#[test]
fn each_side_must_be_what_it_is_said_to_be() {
    let scratch = Scratch::new("grep -q bug").with("old", "fine").with("new", "bug");
    scratch.run("isolate --timeout 10m test.sh new old").exits(2).says("old is not interesting");
    scratch.run("isolate --timeout 10m test.sh new new").exits(2).says("new does not pass");
}
