//! hegeltest.

use std::cell::RefCell;
use std::rc::Rc;

use hegel::generators::{self as gs, Generator, integers, vecs};
use hegel::{Database, HealthCheck, Hegel, Settings, TestCase, Verbosity, compose, one_of, tuples};

use super::challenges::{Inputs, is_bounded};
use super::quietly;
use crate::Input;
use crate::libraries::{Library, Peer};
use crate::needles::Haystacks;
use crate::problems::faults::{self, Expr, Heap};
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, STEPS, Stack, TEXT_LEN, Workload};

pub(super) fn peer() -> Peer {
    let positive = || integers().min_value(1);
    let index = || integers().max_value(10);
    let sized_list = integers::<usize>()
        .min_value(1)
        .max_value(100)
        .flat_map(|len| vecs(integers().max_value(1000)).min_size(len).max_size(len));
    let inputs = Inputs {
        list: input(vecs(integers())),
        lists: input(vecs(vecs(integers()))),
        five_lists: input(gs::arrays(vecs(integers()).filter(|list: &Vec<i16>| is_bounded(list)))),
        positives: input(tuples!(positive(), positive())),
        list_and_index: input(tuples!(vecs(integers()), index())),
        expression: Some(input(trees())),
        sized_list: Some(input(sized_list)),
        heap: Some(input(integers().max_value(20).flat_map(|size| heaps(0, size)))),
        indexes: Some(input(vecs(index()))),
    };
    let offset = integers().min_value(*OFFSETS.start()).max_value(*OFFSETS.end());
    let record = tuples!(integers::<u32>(), gs::booleans(), offset);
    let workloads = Workload::all(
        input(integers()),
        input(vecs(integers()).min_size(LIST_LEN).max_size(LIST_LEN)),
        input(vecs(record).min_size(RECORDS).max_size(RECORDS)),
        input(gs::text().min_size(TEXT_LEN).max_size(TEXT_LEN)),
        input(trees()),
        drawing(machine),
    );
    let haystacks = Haystacks {
        signed: input(integers()),
        unsigned: input(integers()),
        pair: input(tuples!(integers(), integers())),
        float: input(gs::floats()),
        text: input(gs::text()),
        list: input(vecs(integers())),
        machine: drawing(machine),
    };
    Peer { library: Library::Hegel, challenges: inputs.challenges(), workloads, haystacks }
}

fn input<T: 'static>(generator: impl Generator<T> + 'static) -> Input<T> {
    drawing(move |case| case.draw_silent(&generator))
}

fn drawing<T: 'static>(draw: impl Fn(&TestCase) -> T + 'static) -> Input<T> {
    Input::new(move |run, property| {
        // The health checks would end the challenges that reject most of their cases.
        let settings = Settings::new()
            .seed(Some(run.seed))
            .database(Database::Disabled)
            .verbosity(Verbosity::Quiet)
            .suppress_health_check(HealthCheck::all());
        let settings = run.cases.into_iter().fold(settings, Settings::test_cases);
        quietly(&property, |is_valid| {
            Hegel::new(|case: TestCase| case.assume(is_valid(&draw(&case))))
                .settings(settings)
                .run();
        });
    })
}

fn trees() -> impl Generator<Expr> {
    let operations = |inner: gs::SubtreeGenerator<Expr>| {
        let pair = || tuples!(inner.clone(), inner.clone());
        one_of!(pair().map(Expr::sum), pair().map(Expr::quotient))
    };
    gs::recursive(integers().map(Expr::Lit), operations).max_depth(Expr::DEPTH as usize)
}

fn heaps(least: i32, size: u32) -> gs::BoxedGenerator<'static, Heap> {
    compose!(|case| {
        if size == 0 || !case.draw_silent(gs::booleans()) {
            return None;
        }
        let key = case.draw_silent(integers().min_value(least));
        let child = || case.draw_silent(heaps(key, size / 2));
        faults::node(key, child(), child())
    })
    .boxed()
}

struct Rules(Rc<RefCell<Stack>>);

#[hegel::state_machine]
impl Rules {
    #[rule]
    fn push(&mut self, case: TestCase) {
        self.0.borrow_mut().step(Some(case.draw_silent(integers())));
    }

    #[rule]
    fn pop(&mut self, _: TestCase) {
        self.0.borrow_mut().step(None);
    }
}

fn machine(case: &TestCase) -> Stack {
    let stack = Rc::new(RefCell::default());
    hegel::stateful::machine(Rules(Rc::clone(&stack))).steps(STEPS as i64).run(case.clone());
    stack.take()
}
