//! Each bridge, and its own tool started from the failing value that the bridge found.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::rc::Rc;

use nuif_property::{Generator, Runner, assume, from_proptest, from_quickcheck};
use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::{TestCaseError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use super::muted;
use super::prop::{self, Strategies};
use super::quick::{self, Arbitraries};
use crate::libraries::{Bridge, Library};
use crate::{Input, Property, Run, Verdict};

pub(crate) fn all() -> Vec<Bridge> {
    let (ours, its_own) = (Shrinker::Bridge, Shrinker::Tool);
    vec![
        Bridge {
            library: Library::Proptest,
            through_bridge: prop::inputs(ours).challenges(),
            by_tool: prop::inputs(its_own).challenges(),
        },
        Bridge {
            library: Library::Quickcheck,
            through_bridge: quick::all_inputs(ours).challenges(),
            by_tool: quick::all_inputs(its_own).challenges(),
        },
    ]
}

/// Who shrinks the failure that the bridge has found.
#[derive(Clone, Copy, PartialEq)]
enum Shrinker {
    Bridge,
    Tool,
}

impl Shrinker {
    /// Runs the bridge. If the tool is to shrink, this gives what `capture` saw at the first failure, and
    /// the property is not run again.
    fn search<G: Generator<Value: Debug>, C>(
        self,
        run: Run,
        generator: G,
        property: impl Fn(&G::Value) -> Verdict,
        capture: impl Fn(&G::Value) -> C,
    ) -> Option<C> {
        let mut first = None;
        let runner = Runner::new().seed(run.seed).cases(run.cases.unwrap_or(256));
        let _ = runner.run_with(generator, |value| {
            let verdict = if first.is_some() { Verdict::Pass } else { property(&value) };
            assume(verdict != Verdict::Reject);
            if verdict == Verdict::Fail && self == Self::Tool {
                first = Some(capture(&value));
            }
            assert!(verdict == Verdict::Pass);
        });
        first
    }
}

/// A strategy that keeps the state from which it made its last value.
#[derive(Debug)]
struct Watched<S>(S, RefCell<Option<TestRunner>>);

impl<S: Strategy> Strategy for Watched<S> {
    type Tree = S::Tree;
    type Value = S::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.1.replace(Some(runner.clone()));
        self.0.new_tree(runner)
    }
}

impl Strategies for Shrinker {
    fn input<S: Strategy + 'static>(self, strategy: S) -> Input<S::Value> {
        let watched = Watched(strategy, RefCell::default());
        Input::new(move |run, property| {
            let start = self.search(run, from_proptest(&watched), &*property, |_| watched.1.take());
            let Some(mut runner) = start.flatten() else { return };
            let tree = watched.0.new_tree(&mut runner).expect("it has made this value before");
            let test = |value| match property(&value) {
                Verdict::Pass => Ok(()),
                Verdict::Fail => Err(TestCaseError::fail("the property failed")),
                Verdict::Reject => Err(TestCaseError::reject("an assumption failed")),
            };
            let _ = muted(|| runner.run_one(tree, test));
        })
    }
}

thread_local! {
    static START: Cell<Option<Rc<dyn Any>>> = const { Cell::new(None) };
}

/// Always begins as the value in `START`, and shrinks as `A` does.
#[derive(Clone, Debug)]
struct Given<A>(A);

impl<A: Arbitrary> Arbitrary for Given<A> {
    fn arbitrary(_: &mut Gen) -> Self {
        let start = START.take().and_then(|start| start.downcast_ref().cloned());
        Self(start.expect("the first case fails"))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}

impl Arbitraries for Shrinker {
    fn mapped<A: Arbitrary + Debug, T: 'static>(self, convert: fn(A) -> T) -> Input<T> {
        Input::new(move |run, property: Property<T>| {
            let judge = move |value: &A| property(&convert(value.clone()));
            let Some(start) = self.search(run, from_quickcheck(), &judge, A::clone) else { return };
            START.set(Some(Rc::new(start)));
            quick::check(QuickCheck::new(), move |Given(value): Given<A>| judge(&value));
        })
    }
}
