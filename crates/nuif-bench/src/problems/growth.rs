//! Problems that come in any size. Each comment derives the minimum from the fault.

use nuif_property::prelude::*;

use super::is;
use super::large::nested_functions;
use crate::Problem;

/// Makes a problem of the given size.
pub type Family = fn(usize) -> Problem;

/// Each family with the smaller of the two sizes at which it is measured.
pub const ALL: [(Family, usize); 5] = [
    (large_sum, 30),
    (unsorted_permutation, 100),
    (long_machine, 100),
    (unique_list, 30),
    (nested_functions, 50),
];

/// The fewest values are all at their maximum, if the size is a multiple of five.
fn large_sum(size: usize) -> Problem {
    Problem::new(
        "sum of 40 N",
        vecs(ints(0..=100usize)).len(..=size),
        move |list| list.iter().sum::<usize>() >= 40 * size,
        is(vec![100; 40 * size / 100]),
    )
}

/// Every order takes as many choices, so the simplest swaps only the last two.
fn unsorted_permutation(size: usize) -> Problem {
    let mut minimum = Vec::from_iter(0..size);
    minimum.swap(size - 2, size - 1);
    Problem::new("unsorted permutation", permutations(0..size), |it| !it.is_sorted(), is(minimum))
}

/// The stack must reach half the size, which takes that many pushes of 0 and no pop.
fn long_machine(size: usize) -> Problem {
    let steps = move |src: &mut Source| {
        let mut machine = Machine::<Vec<Option<u8>>>::new();
        machine.rule("push", |steps, src| steps.push(Some(src.draw(any())))).weight(|_| 4);
        machine.rule("pop", |steps, _| steps.push(None));
        let mut steps = Vec::new();
        machine.steps(..=size).run(src, &mut steps);
        steps
    };
    let overflows = move |steps: &Vec<Option<u8>>| {
        let mut depth = 0usize;
        steps.iter().any(|step| {
            depth = if step.is_some() { depth + 1 } else { depth.saturating_sub(1) };
            depth >= size / 2
        })
    };
    Problem::drawing("machine of N/2 steps", steps, overflows, is(vec![Some(0); size / 2]))
}

/// The values count up from 0, and the one that must be large goes last.
fn unique_list(size: usize) -> Problem {
    const LARGE: u32 = 1_000_000;
    Problem::new(
        "unique list",
        vecs(any::<u32>()).unique().len(size..=size),
        |list| list.iter().any(|n| *n >= LARGE),
        is(Vec::from_iter((0..).take(size - 1).chain([LARGE]))),
    )
}
