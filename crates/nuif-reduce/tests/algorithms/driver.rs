use std::cell::RefCell;

use nuif_property::prelude::*;
use nuif_reduce::{Candidate, Oracle, Outcome, Reducer, Test, shortlex};

use crate::{Erratic, runner};

fn reducer() -> Reducer<'static, Vec<u8>> {
    Reducer::<Vec<u8>>::new(shortlex)
        .pass("delete", |reduction| {
            let list = reduction.best();
            reduction.sweep(list.len(), |kept| Some(kept.of(&list).copied().collect()));
        })
        .pass("lower", |reduction| {
            for index in 0..reduction.best().len() {
                let list = reduction.best();
                reduction.lower(list[index].into(), |value| {
                    Some([&list[..index], &[value as u8], &list[index + 1..]].concat())
                });
            }
        })
        .on_stall("reverse", |reduction| {
            reduction.attempt(reduction.best().iter().rev().copied().collect());
        })
}

struct Recorder<F> {
    test: F,
    lookahead: usize,
    asked: Vec<Vec<u8>>,
    foreseen: Option<Vec<u8>>,
}

impl<F: Fn(&Vec<u8>) -> Outcome> Test<Vec<u8>> for Recorder<F> {
    fn run(&mut self, input: &Candidate<Vec<u8>>, next: &[Candidate<Vec<u8>>]) -> Outcome {
        assert!(next.len() <= self.lookahead);
        assert!(self.foreseen.take().is_none_or(|foreseen| foreseen == **input));
        self.asked.push(input.to_vec());
        let outcome = (self.test)(input);
        self.foreseen = next.first().filter(|_| outcome != Outcome::Fail).map(|it| it.to_vec());
        outcome
    }

    fn lookahead(&self) -> usize {
        self.lookahead
    }
}

#[test]
fn looking_ahead_changes_neither_the_questions_nor_the_result() {
    runner().check_with(
        ((bytes().len(0..=12), any::<Erratic>()), ints(1..9usize)),
        |((list, erratic), ahead)| {
            let run = |lookahead| {
                let test = erratic.failing_on(list.clone());
                let mut recorder = Recorder { test, lookahead, asked: Vec::new(), foreseen: None };
                let reduced = reducer().run(list.clone(), Oracle::of(&mut recorder)).unwrap();
                (reduced.value, reduced.counts, recorder.asked)
            };
            assert_eq!(run(0), run(ahead));
        },
    );
}

#[test]
fn every_step_is_simpler_and_the_end_is_a_fixpoint() {
    runner().check_with((bytes().len(0..=12), any::<Erratic>()), |(list, erratic)| {
        let test = erratic.failing_on(list.clone());
        let mut last = list.clone();
        let oracle = Oracle::new(&test).on_step(|_, best| {
            assert!(shortlex(best, &last));
            last.clone_from(best);
        });
        let reduced = reducer().run(list, oracle).unwrap().value;
        assert_eq!(reduced, last);
        assert_eq!(reducer().run(reduced, Oracle::new(&test)).unwrap().counts.accepted, 0);
    });
}

#[test]
fn costly_passes_wait_for_a_stall() {
    let log = RefCell::new(String::new());
    let step = |name, from: u8| {
        let log = &log;
        move |reduction: &mut nuif_reduce::Reduction<'_, u8>| {
            log.borrow_mut().push(name);
            reduction.first((*reduction.best() == from).then(|| from - 1), |&less| Some(less));
        }
    };
    let reducer = Reducer::new(|a, b| a < b)
        .on_stall("x", step('x', 2))
        .on_stall("y", step('y', 9))
        .pass("a", step('a', 3))
        .first_pass("f", step('f', 4));
    assert_eq!(reducer.run(4, Oracle::new(|_| true)).unwrap().value, 1);
    assert_eq!(*log.borrow(), "faaxaxy");
}

#[test]
fn lowering_finds_a_threshold() {
    runner().check_with(any::<(u128, u128)>(), |(a, b)| {
        let reducer = Reducer::new(|a, b| a < b).first_pass("lower", |reduction| {
            reduction.lower(*reduction.best(), Some);
        });
        let reduced = reducer.run(a.max(b), Oracle::new(|&n: &u128| n >= a.min(b))).unwrap();
        assert_eq!(reduced.value, a.min(b));
        assert!(reduced.counts.tests <= 16 + u64::from(128 - a.min(b).leading_zeros()));
    });
}

/// Finds everything interesting, and skips each pass after its first gain.
#[derive(Default)]
struct Impatient {
    has_gained: bool,
    passes: Vec<String>,
}

impl Test<u8> for Impatient {
    fn run(&mut self, _: &Candidate<u8>, _: &[Candidate<u8>]) -> Outcome {
        Outcome::Fail
    }

    fn begin_pass(&mut self, name: &str) {
        self.has_gained = false;
        self.passes.push(name.to_owned());
    }

    fn should_skip(&self) -> bool {
        self.has_gained
    }

    fn accept(&mut self, _: &Candidate<u8>) {
        self.has_gained = true;
    }
}

#[test]
fn a_skipped_pass_ends_and_the_next_begins() {
    let count_down = |reduction: &mut nuif_reduce::Reduction<'_, u8>| {
        while reduction.attempt(reduction.best().saturating_sub(1)) {}
    };
    let reducer = nuif_reduce::Reducer::new(|a: &u8, b| a < b);
    let reducer = reducer.first_pass("one", count_down).first_pass("two", count_down);
    let mut test = Impatient::default();
    let reduced = reducer.run(9, Oracle::of(&mut test)).unwrap();
    assert_eq!((reduced.value, reduced.is_complete), (7, true));
    assert_eq!(test.passes, ["one", "two"]);
}
