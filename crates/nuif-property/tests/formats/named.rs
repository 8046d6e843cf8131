//! Version 2 of the case file, the token and the fixture, with every kind of name.

use std::fs;
use std::path::{Path, PathBuf};

use nuif_property::fixture::Serde;
use nuif_property::prelude::*;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2").join(name)
}

// The samples were stored with the fields, variants, rules and draws all in the opposite order, so
// they give these values only if their names are read.

#[derive(Debug, PartialEq, Generate)]
struct Rect {
    height: u128,
    width: u32,
}

#[derive(Debug, PartialEq, Generate)]
enum Shape {
    Label(Option<char>, bool),
    Frame { inside: Vec<Shape>, bounds: Rect },
    Empty,
}

#[track_caller]
fn assert_replays(runner: Runner) {
    let mut machine = Machine::<Vec<i8>>::new();
    machine.rule("sub", |log, src| log.push(-src.draw_as("amount", ints(0..9))));
    machine.rule("add", |log, src| log.push(src.draw(ints(0..9))));
    let mut runs = 0;
    let report = runner.cases(0).run(|src| {
        let mut log = Vec::new();
        machine.run(src, &mut log);
        let count = src.draw_as("count", any::<u8>().stored_as(Serde));
        let shape: Shape = src.draw_as("shape", any());
        let bounds = Rect { height: 1 << 100, width: 3 };
        let inside = vec![Shape::Label(Some('b'), true)];
        assert_eq!((shape, count, log), (Shape::Frame { inside, bounds }, 7, vec![2, -5]));
        runs += 1;
    });
    assert!(report.passed() && report.warnings().is_empty() && runs == 1, "{report}");
}

#[test]
fn the_token_replays() {
    assert_replays(Runner::new().replay(fs::read_to_string(sample("token.txt")).unwrap()));
}

#[test]
fn the_case_replays() {
    assert_replays(Runner::new().store(sample("")).name("case"));
}

#[test]
fn the_fixture_replays() {
    assert_replays(Runner::new().store(sample("")).name("fixture"));
}
