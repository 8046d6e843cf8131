//! chaos_theory.

use chaos_theory::make::{self, arbitrary, int_in};
use chaos_theory::{Arbitrary, Effect, Env, Generator, Source, assume};

use super::challenges::{Inputs, is_bounded};
use super::quietly;
use crate::Input;
use crate::libraries::{Library, Peer};
use crate::needles::Haystacks;
use crate::problems::faults::{self, Expr, Heap};
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, Record, STEPS, Stack, TEXT_LEN, Workload};

/// Its cases have consecutive seeds, so runs from close seeds would share nearly all of them.
const SEED_STRIDE: u32 = 1_000_003;

pub(super) fn peer() -> Peer {
    let positive = |src: &mut Source, label| src.any_of(label, int_in(1..=i32::MAX));
    let sized_list =
        int_in(1..=100).and_then(|len| ("list", make::vec_n(int_in(0..=1000), len..=len)));
    let inputs = Inputs {
        list: default(),
        lists: default(),
        five_lists: input(make::array(arbitrary::<Vec<i16>>().filter(|list| is_bounded(list)))),
        positives: drawing(move |src| (positive(src, "a"), positive(src, "b"))),
        list_and_index: drawing(|src| (src.any("list"), src.any_of("index", int_in(0..=10)))),
        expression: Some(input(trees(Expr::DEPTH))),
        sized_list: Some(input(sized_list)),
        heap: Some(input(int_in(0..=20).and_then(|size| ("heap", heaps(0, size))))),
        indexes: Some(input(make::vec(int_in(0..=10)))),
    };
    let workloads = Workload::all(
        default(),
        input(make::vec_n(arbitrary(), LIST_LEN..=LIST_LEN)),
        input(make::vec_n(make::from_fn(record), RECORDS..=RECORDS)),
        input(make::string_n(arbitrary(), TEXT_LEN..=TEXT_LEN)),
        input(trees(Expr::DEPTH)),
        drawing(machine),
    );
    let haystacks = Haystacks {
        signed: default(),
        unsigned: default(),
        pair: default(),
        float: default(),
        text: default(),
        list: default(),
        machine: drawing(machine),
    };
    Peer { library: Library::ChaosTheory, challenges: inputs.challenges(), workloads, haystacks }
}

fn default<T: Arbitrary + 'static>() -> Input<T> {
    drawing(|src| src.any("input"))
}

fn input<G: Generator + 'static>(generator: G) -> Input<G::Item> {
    drawing(move |src| src.any_of("input", &generator))
}

fn drawing<T: 'static>(draw: impl Fn(&mut Source) -> T + 'static) -> Input<T> {
    Input::new(move |run, property| {
        let mut config = Env::builder().with_rng_seed((run.seed as u32).wrapping_mul(SEED_STRIDE));
        if let Some(cases) = run.cases {
            config = config.with_check_iters(cases as usize);
        }
        quietly(&property, |is_valid| config.build().check(|src| assume!(is_valid(&draw(src)))));
    })
}

fn record(src: &mut Source) -> Record {
    (src.any("number"), src.any("flag"), src.any_of("offset", int_in(OFFSETS)))
}

fn trees(depth: u32) -> impl Generator<Item = Expr> {
    make::from_fn(move |src| tree(src, depth))
}

fn tree(src: &mut Source, depth: u32) -> Expr {
    let kinds: &[_] = if depth == 0 { &["lit"] } else { &["lit", "add", "div"] };
    let pair = |src: &mut Source| {
        (src.any_of("left", trees(depth - 1)), src.any_of("right", trees(depth - 1)))
    };
    src.select("kind", kinds, |src, _, index| match index {
        0 => Expr::Lit(src.any("value")),
        1 => Expr::sum(pair(src)),
        _ => Expr::quotient(pair(src)),
    })
}

fn heaps(least: i32, size: u32) -> impl Generator<Item = Heap> {
    make::from_fn(move |src| heap(src, least, size))
}

fn heap(src: &mut Source, least: i32, size: u32) -> Heap {
    if size == 0 {
        return None;
    }
    src.maybe("node", |src| {
        let key = src.any_of("key", int_in(least..=i32::MAX));
        let [left, right] = ["left", "right"].map(|side| src.any_of(side, heaps(key, size / 2)));
        faults::node(key, left, right)
    })?
}

fn machine(src: &mut Source) -> Stack {
    let mut stack = Stack::default();
    src.repeat_n("step", STEPS..=STEPS, |src| {
        src.select("action", &["push", "pop"], |src, _, index| {
            stack.step((index == 0).then(|| src.any("value")));
        });
        Effect::Success
    });
    stack
}
