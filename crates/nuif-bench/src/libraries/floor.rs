//! The workloads with no framework.

use std::iter::repeat_with;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::Input;
use crate::problems::faults::Expr;
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, Record, STEPS, TEXT_LEN, Workload};

/// One workload of each shape, from uniform draws.
pub fn workloads() -> Vec<Workload> {
    let step = |random: &mut ChaCha8Rng| (below(random, 2) == 0).then(|| number(random));
    Workload::all(
        input(ChaCha8Rng::next_u64),
        input(|random| (0..LIST_LEN).map(|_| number(random)).collect()),
        input(|random| (0..RECORDS).map(|_| record(random)).collect()),
        input(|random| {
            let codes = repeat_with(|| below(random, u32::from(char::MAX) + 1));
            codes.filter_map(char::from_u32).take(TEXT_LEN).collect()
        }),
        input(|random| tree(random, Expr::DEPTH)),
        input(move |random| (0..STEPS).map(|_| step(random)).collect()),
    )
}

fn input<T: 'static>(draw: impl Fn(&mut ChaCha8Rng) -> T + 'static) -> Input<T> {
    Input::new(move |run, property| {
        let mut random = ChaCha8Rng::seed_from_u64(run.seed);
        for _ in 0..run.cases.expect("the floor has no default number of cases") {
            property(&draw(&mut random));
        }
    })
}

fn number(random: &mut ChaCha8Rng) -> i64 {
    random.next_u64() as i64
}

fn record(random: &mut ChaCha8Rng) -> Record {
    let offset = below(random, OFFSETS.end().abs_diff(*OFFSETS.start()) + 1);
    (random.next_u32(), below(random, 2) == 0, OFFSETS.start() + offset as i32)
}

fn below(random: &mut ChaCha8Rng, bound: u32) -> u32 {
    random.next_u32() % bound
}

fn tree(random: &mut ChaCha8Rng, depth: u32) -> Expr {
    let operation = match if depth == 0 { 0 } else { below(random, 3) } {
        0 => return Expr::Lit(number(random)),
        1 => Expr::sum,
        _ => Expr::quotient,
    };
    operation((tree(random, depth - 1), tree(random, depth - 1)))
}
