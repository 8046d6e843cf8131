//! The workloads and haystacks in nuif-property.

use std::fmt::Debug;

use nuif_property::prelude::*;

use crate::needles::Haystacks;
use crate::problems::challenges::{expression, expressions};
use crate::problems::faults::Expr;
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, STEPS, Stack, TEXT_LEN, Workload};
use crate::{Input, Run, Verdict};

/// Its name in tables.
pub const NAME: &str = "nuif-property";

/// Each shape, in every way that a user is likely to write it.
pub fn workloads() -> Vec<Workload> {
    let mut workloads = Workload::all(
        input(any()),
        input(vecs(any()).len(LIST_LEN..=LIST_LEN)),
        input(vecs((any::<u32>(), any::<bool>(), ints(OFFSETS))).len(RECORDS..=RECORDS)),
        input(strings().len(TEXT_LEN..=TEXT_LEN)),
        input(from_fn(|src| expression(src, Expr::DEPTH))),
        drawing(by_repeat),
    );
    workloads.extend([
        Workload::tree(input(expressions())).styled("`recursive`"),
        Workload::tree(input(any())).styled("derived"),
        Workload::machine(drawing(by_machine)).styled("`Machine`"),
    ]);
    workloads.sort_by_key(|workload| workload.shape as u8);
    workloads
}

/// The default generators.
pub fn haystacks() -> Haystacks {
    Haystacks {
        signed: input(any()),
        unsigned: input(any()),
        pair: input(any()),
        float: input(any()),
        text: input(any()),
        list: input(any()),
        machine: drawing(by_machine),
    }
}

/// A parameter of a property that passes.
pub fn input<G: Generator<Value: Debug> + 'static>(generator: G) -> Input<G::Value> {
    Input::new(move |run, property| {
        runner(run).check_with(&generator, |value| assert!(property(&value) == Verdict::Pass));
    })
}

pub(crate) fn drawing(draw: fn(&mut Source) -> Stack) -> Input<Stack> {
    Input::new(move |run, property| {
        runner(run).check(|src| assert!(property(&draw(src)) == Verdict::Pass));
    })
}

pub(crate) fn runner(Run { seed, cases }: Run) -> Runner {
    cases.into_iter().fold(Runner::new().seed(seed), Runner::cases)
}

fn by_repeat(src: &mut Source) -> Stack {
    let mut stack = Stack::default();
    src.repeat(STEPS..=STEPS, |src| stack.step((src.branch(2) == 0).then(|| src.draw(any()))));
    stack
}

fn by_machine(src: &mut Source) -> Stack {
    run_on_new_stack(machine().steps(STEPS..=STEPS), src)
}

pub(crate) fn machine() -> Machine<'static, Stack> {
    let mut machine = Machine::<Stack>::new();
    machine.rule("push", |stack, src| stack.step(Some(src.draw(any()))));
    machine.rule("pop", |stack, _| stack.step(None));
    machine
}

pub(crate) fn run_on_new_stack(machine: &Machine<Stack>, src: &mut Source) -> Stack {
    let mut stack = Stack::default();
    machine.run(src, &mut stack);
    stack
}
