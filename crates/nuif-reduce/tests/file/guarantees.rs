//! What holds for any file and any test.

use std::hash::{DefaultHasher, Hash, Hasher};

use nuif_property::prelude::*;
use nuif_reduce::{Candidate, Oracle, Outcome, Test, file, shortlex};

use crate::check;

/// Pieces that mean something to the lexer or to a pass.
const PIECES: &str = "(|)|[|]|{|}|<a|<a>|</a>|/>|>|\"|'|\\|,|;|=|->|*|\n|\r\n|\n  | |/*|*/|//|# |a|name|f(|b|do |end |\\begin|case |::|:|.|$|${|f<|7|0x1f|é|\0|\x02";

fn files() -> impl Generator<Value = Vec<u8>> {
    let pieces = vecs(select(Vec::from_iter(PIECES.split('|')))).len(0..=30);
    one_of((pieces.map(|it| it.concat().into_bytes()), vecs(any::<u8>()).len(0..=30)))
}

/// A test with no structure: it accepts the original, and one other file in `odds`.
#[derive(Clone, Debug)]
struct Erratic {
    name: &'static str,
    original: Vec<u8>,
    odds: u64,
    lookahead: usize,
}

impl Erratic {
    fn draw(src: &mut Source) -> Self {
        let name = src.draw(select(vec!["a.txt", "a.c", "a.json", "a.py", "a.rs", "a.sh", "a.h"]));
        Self { name, original: src.draw(files()), odds: src.draw(ints(2..=200)), lookahead: 0 }
    }

    fn fails(&self, file: &[u8]) -> bool {
        let mut hasher = DefaultHasher::new();
        file.hash(&mut hasher);
        file == self.original || hasher.finish().is_multiple_of(self.odds)
    }

    /// The original and every file that was accepted.
    fn steps(self) -> Vec<Vec<u8>> {
        let (reducer, original) = (file::reducer(self.name.as_ref()), self.original.clone());
        let mut steps = vec![original.clone()];
        let oracle = Oracle::of(self).on_step(|_, best: &Vec<u8>| steps.push(best.clone()));
        assert!(reducer.run(original, oracle).unwrap().is_complete);
        steps
    }
}

impl Test<Vec<u8>> for Erratic {
    fn run(&mut self, input: &Candidate<Vec<u8>>, _: &[Candidate<Vec<u8>>]) -> Outcome {
        self.fails(input).into()
    }

    fn lookahead(&self) -> usize {
        self.lookahead
    }
}

#[test]
fn every_step_on_any_bytes_is_strictly_simpler() {
    Runner::new().seed(1).cases(600).check(|src| {
        let steps = Erratic::draw(src).steps();
        assert!(steps.is_sorted_by(|earlier, later| shortlex(later, earlier)));
    });
}

#[test]
fn the_steps_are_the_same_however_far_the_test_looks_ahead() {
    Runner::new().seed(2).cases(150).check(|src| {
        let serial = Erratic::draw(src);
        let parallel = Erratic { lookahead: src.draw(ints(0..=8)), ..serial.clone() };
        assert_eq!(serial.steps(), parallel.steps());
    });
}

#[test]
fn no_single_byte_of_a_result_can_go() {
    Runner::new().seed(3).cases(100).check(|src| {
        let test = Erratic::draw(src);
        let result = test.clone().steps().pop().unwrap();
        let without = |at| [&result[..at], &result[at + 1..]].concat();
        assert_eq!((0..result.len()).map(without).find(|file| test.fails(file)), None);
    });
}

#[test]
fn indenting_changes_only_whitespace() {
    let ink =
        |file: &[u8]| Vec::from_iter(file.iter().copied().filter(|it| !it.is_ascii_whitespace()));
    Runner::new().seed(4).cases(2_000).check(|src| {
        let file = src.draw(files());
        assert_eq!(ink(&file::indent(&file)), ink(&file));
    });
}

#[test]
fn deep_nesting_takes_no_stack_and_few_tests() {
    let nested = |depth: usize| ["[".repeat(depth), "7".into(), "]".repeat(depth)].concat();
    let fails = |file: &[u8]| file.len() >= 7 && file == nested(file.len() / 2).as_bytes();
    for name in ["deep.txt", "deep.json"] {
        check(name, nested(20_000).as_bytes(), fails, b"[[[7]]]", 100);
    }
}
