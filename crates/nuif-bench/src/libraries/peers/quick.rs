//! quickcheck.

use std::any::Any;
use std::cell::RefCell;
use std::convert::identity;
use std::fmt::Debug;

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult};

use super::challenges::Inputs;
use crate::libraries::{Library, Peer};
use crate::needles::Haystacks;
use crate::problems::faults::{Expr, Heap, node};
use crate::workloads::{LIST_LEN, OFFSETS, RECORDS, Record, STEPS, Stack, TEXT_LEN, Workload};
use crate::{Input, Verdict};

/// The size of `QuickCheck::new`, which has no seed.
const DEFAULT_SIZE: usize = 100;

thread_local! {
    /// The current property, since quickcheck takes only functions that capture nothing.
    static PROPERTY: RefCell<Box<dyn Any>> = RefCell::new(Box::new(()));
}

/// A way to run a type's `Arbitrary`, with a conversion to the input of a challenge.
pub(super) trait Arbitraries: Copy {
    fn mapped<A: Arbitrary + Debug, T: 'static>(self, convert: fn(A) -> T) -> Input<T>;
}

#[derive(Clone, Copy)]
struct OwnRunner;

impl Arbitraries for OwnRunner {
    fn mapped<A: Arbitrary + Debug, T: 'static>(self, convert: fn(A) -> T) -> Input<T> {
        mapped(convert)
    }
}

/// The inputs that quickcheck's own types express.
fn inputs(way: impl Arbitraries) -> Inputs {
    type List = Vec<i16>;
    Inputs {
        list: way.mapped(identity),
        lists: way.mapped(identity),
        five_lists: way.mapped(|lists: (List, List, List, List, List)| lists.into()),
        positives: way.mapped(identity),
        list_and_index: way.mapped(|(list, index): (Vec<i64>, u8)| (list, index.into())),
        expression: None,
        sized_list: None,
        heap: None,
        indexes: None,
    }
}

/// Also those that need a shrinker by hand or a remainder. They say little of quickcheck, but serve to
/// compare it with its bridge.
pub(super) fn all_inputs(way: impl Arbitraries) -> Inputs {
    Inputs {
        expression: Some(way.mapped(identity)),
        sized_list: Some(way.mapped(|list: Vec<u32>| list.iter().map(|n| n % 1001).collect())),
        heap: Some(way.mapped(|rises: Vec<u16>| heap(0, &rises[..rises.len().min(20)]))),
        indexes: Some(way.mapped(|list: Vec<usize>| list.iter().map(|n| n % 11).collect())),
        ..inputs(way)
    }
}

/// Each key lies above its parent's by the next of `rises`.
fn heap(least: i32, rises: &[u16]) -> Heap {
    let (rise, rest) = rises.split_first()?;
    let (key, (left, right)) = (least + i32::from(*rise), rest.split_at(rest.len() / 2));
    node(key, heap(key, left), heap(key, right))
}

pub(super) fn peer() -> Peer {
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
    Peer {
        library: Library::Quickcheck,
        challenges: inputs(OwnRunner).challenges(),
        workloads,
        haystacks,
    }
}

fn default<T: Arbitrary + Debug>() -> Input<T> {
    mapped(identity)
}

fn mapped<A: Arbitrary + Debug, T: 'static>(convert: fn(A) -> T) -> Input<T> {
    Input::new(move |run, property| {
        let mut runner = QuickCheck::new().rng(Gen::from_size_and_seed(DEFAULT_SIZE, run.seed));
        if let Some(cases) = run.cases {
            // Its default allows a hundred attempts for each case.
            runner = runner.tests(cases).max_tests(100 * cases);
        }
        check(runner, move |value| property(&convert(value)));
    })
}

pub(super) fn check<A: Arbitrary + Debug>(
    mut runner: QuickCheck,
    property: impl Fn(A) -> Verdict + 'static,
) {
    PROPERTY.set(Box::new(Box::new(property) as Box<dyn Fn(A) -> Verdict>));
    let _ = runner.quicktest(current_property::<A> as fn(A) -> TestResult);
}

fn current_property<A: 'static>(value: A) -> TestResult {
    PROPERTY.with_borrow(|current| {
        let property = current.downcast_ref::<Box<dyn Fn(A) -> Verdict>>().expect("`check` set it");
        match property(value) {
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

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (operation, operands): (fn(_) -> _, _) = match self.clone() {
            Self::Lit(value) => return Box::new(value.shrink().map(Self::Lit)),
            Self::Add(left, right) => (Self::sum, (*left, *right)),
            Self::Div(left, right) => (Self::quotient, (*left, *right)),
        };
        let simpler = operands.shrink().map(operation);
        Box::new([operands.0, operands.1].into_iter().chain(simpler))
    }
}

fn tree(random: &mut Gen, depth: u32) -> Expr {
    let kinds: [Option<fn(_) -> _>; 3] = [None, Some(Expr::sum), Some(Expr::quotient)];
    match if depth == 0 { None } else { random.choose(&kinds).copied().flatten() } {
        Some(operation) => operation((tree(random, depth - 1), tree(random, depth - 1))),
        None => Expr::Lit(i64::arbitrary(random)),
    }
}
