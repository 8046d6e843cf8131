//! quickcheck.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Debug;

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult};

use super::challenges::Inputs;
use crate::libraries::{Library, Peer};
use crate::needles::Haystacks;
use crate::problems::faults::Expr;
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, Record, STEPS, Stack, TEXT_LEN, Workload};
use crate::{Input, Property, Verdict};

/// The size of `QuickCheck::new`, which has no seed.
const DEFAULT_SIZE: usize = 100;

thread_local! {
    /// The current property, since quickcheck takes only functions that capture nothing.
    static PROPERTY: RefCell<Box<dyn Any>> = RefCell::new(Box::new(()));
}

pub(super) fn peer() -> Peer {
    type List = Vec<i16>;
    let inputs = Inputs {
        list: default(),
        lists: default(),
        five_lists: mapped(|lists: (List, List, List, List, List)| lists.into()),
        positives: default(),
        list_and_index: mapped(|(list, index): (Vec<i64>, u8)| (list, index.into())),
        expression: None,
        sized_list: None,
        heap: None,
        indexes: None,
    };
    let workloads = Workload::all(
        default(),
        mapped(|FullList(list)| list),
        mapped(|Records(records)| records),
        mapped(|FullText(text)| text),
        default(),
        mapped(|Steps(steps)| Stack::from_iter(steps)),
    );
    let haystacks = Haystacks {
        signed: default(),
        unsigned: default(),
        pair: default(),
        float: default(),
        text: default(),
        list: default(),
        machine: mapped(|Steps(steps)| Stack::from_iter(steps)),
    };
    Peer { library: Library::Quickcheck, challenges: inputs.challenges(), workloads, haystacks }
}

fn default<T: Arbitrary + Debug>() -> Input<T> {
    mapped(|value| value)
}

fn mapped<A: Arbitrary + Debug, T: 'static>(convert: fn(A) -> T) -> Input<T> {
    Input::new(move |run, property| {
        PROPERTY.set(Box::new((convert, property)));
        let mut runner = QuickCheck::new().rng(Gen::from_size_and_seed(DEFAULT_SIZE, run.seed));
        if let Some(cases) = run.cases {
            // Its default allows a hundred attempts for each case.
            runner = runner.tests(cases).max_tests(100 * cases);
        }
        let _ = runner.quicktest(current_property::<A, T> as fn(A) -> TestResult);
    })
}

fn current_property<A: 'static, T: 'static>(value: A) -> TestResult {
    PROPERTY.with_borrow(|current| {
        let (convert, property): &(fn(A) -> T, Property<T>) =
            current.downcast_ref().expect("`mapped` set it");
        match property(&convert(value)) {
            Verdict::Pass => TestResult::passed(),
            Verdict::Fail => TestResult::failed(),
            Verdict::Reject => TestResult::discard(),
        }
    })
}

#[derive(Clone, Debug)]
struct FullList(Vec<i64>);

impl Arbitrary for FullList {
    fn arbitrary(random: &mut Gen) -> Self {
        Self((0..LIST_LEN).map(|_| i64::arbitrary(random)).collect())
    }
}

#[derive(Clone, Debug)]
struct Records(Vec<Record>);

impl Arbitrary for Records {
    fn arbitrary(random: &mut Gen) -> Self {
        // quickcheck has no ranges, so its users take a remainder.
        let width = OFFSETS.end() - OFFSETS.start() + 1;
        let record =
            |(number, flag, wide): Record| (number, flag, OFFSETS.start() + wide.rem_euclid(width));
        Self((0..RECORDS).map(|_| record(Record::arbitrary(random))).collect())
    }
}

#[derive(Clone, Debug)]
struct FullText(String);

impl Arbitrary for FullText {
    fn arbitrary(random: &mut Gen) -> Self {
        Self((0..TEXT_LEN).map(|_| char::arbitrary(random)).collect())
    }
}

#[derive(Clone, Debug)]
struct Steps(Vec<Option<i64>>);

impl Arbitrary for Steps {
    fn arbitrary(random: &mut Gen) -> Self {
        Self((0..STEPS).map(|_| Option::arbitrary(random)).collect())
    }
}

impl Arbitrary for Expr {
    fn arbitrary(random: &mut Gen) -> Self {
        tree(random, Self::DEPTH)
    }
}

fn tree(random: &mut Gen, depth: u32) -> Expr {
    let kinds: [Option<fn(_) -> _>; 3] = [None, Some(Expr::sum), Some(Expr::quotient)];
    match if depth == 0 { None } else { random.choose(&kinds).copied().flatten() } {
        Some(operation) => operation((tree(random, depth - 1), tree(random, depth - 1))),
        None => Expr::Lit(i64::arbitrary(random)),
    }
}
