//! proptest.

use proptest::array::uniform5;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::challenges::{Inputs, is_bounded};
use super::muted;
use crate::libraries::{Library, Peer};
use crate::needles::Haystacks;
use crate::problems::faults::{self, Expr, Heap};
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, STEPS, Stack, TEXT_LEN, Workload};
use crate::{Input, Property, Run, Verdict};

/// A way to run strategies.
pub(super) trait Strategies: Copy {
    fn input<S: Strategy + 'static>(self, strategy: S) -> Input<S::Value>;
}

#[derive(Clone, Copy)]
struct OwnRunner;

impl Strategies for OwnRunner {
    fn input<S: Strategy + 'static>(self, strategy: S) -> Input<S::Value> {
        input(strategy)
    }
}

pub(super) fn inputs(way: impl Strategies) -> Inputs {
    let bounded = any::<Vec<i16>>().prop_filter("the sum is too large", |list| is_bounded(list));
    Inputs {
        list: way.input(any::<Vec<i64>>()),
        lists: way.input(any::<Vec<Vec<i64>>>()),
        five_lists: way.input(uniform5(bounded)),
        positives: way.input((1..=i32::MAX, 1..=i32::MAX)),
        list_and_index: way.input((any::<Vec<i64>>(), 0..=10usize)),
        expression: Some(way.input(trees())),
        sized_list: Some(way.input((1..=100usize).prop_flat_map(|len| vec(0..=1000u32, len)))),
        heap: Some(way.input((0..=20u32).prop_flat_map(|size| heaps(0, size)))),
        indexes: Some(way.input(vec(0..=10usize, 0..100))),
    }
}

pub(super) fn peer() -> Peer {
    let machine = input(vec(any::<Option<i64>>(), STEPS).prop_map(Stack::from_iter));
    let workloads = Workload::all(
        default(),
        input(vec(any::<i64>(), LIST_LEN)),
        input(vec((any::<u32>(), any::<bool>(), OFFSETS), RECORDS)),
        input(vec(any::<char>(), TEXT_LEN).prop_map(String::from_iter)),
        input(trees()),
        machine.clone(),
    );
    let haystacks = Haystacks {
        signed: default(),
        unsigned: default(),
        pair: default(),
        float: default(),
        text: default(),
        list: default(),
        machine,
    };
    Peer {
        library: Library::Proptest,
        challenges: inputs(OwnRunner).challenges(),
        workloads,
        haystacks,
    }
}

fn default<T: Arbitrary + 'static>() -> Input<T> {
    input(any::<T>())
}

fn input<S: Strategy + 'static>(strategy: S) -> Input<S::Value> {
    Input::new(move |run, property| muted(|| check(config(run), &strategy, &property)))
}

pub(crate) fn config(run: Run) -> Config {
    let defaults = Config::default();
    Config {
        cases: run.cases.map_or(defaults.cases, |cases| cases as u32),
        rng_seed: RngSeed::Fixed(run.seed),
        failure_persistence: None,
        ..defaults
    }
}

pub(crate) fn check<S: Strategy>(config: Config, strategy: &S, property: &Property<S::Value>) {
    let _ = TestRunner::new(config).run(strategy, |value| match property(&value) {
        Verdict::Pass => Ok(()),
        Verdict::Fail => Err(TestCaseError::fail("the property failed")),
        Verdict::Reject => Err(TestCaseError::reject("an assumption failed")),
    });
}

fn trees() -> impl Strategy<Value = Expr> {
    any::<i64>().prop_map(Expr::Lit).prop_recursive(Expr::DEPTH, 64, 2, |inner| {
        let pair = (inner.clone(), inner);
        prop_oneof![pair.clone().prop_map(Expr::sum), pair.prop_map(Expr::quotient)]
    })
}

fn heaps(least: i32, size: u32) -> BoxedStrategy<Heap> {
    if size == 0 {
        return Just(None).boxed();
    }
    let nodes = (least..=i32::MAX).prop_flat_map(move |key| {
        let children = (heaps(key, size / 2), heaps(key, size / 2));
        children.prop_map(move |(left, right)| faults::node(key, left, right))
    });
    prop_oneof![Just(None), nodes].boxed()
}
