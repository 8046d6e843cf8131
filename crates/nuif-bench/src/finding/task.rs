//! Searching for one bug, and counting what that costs in the same way for every library.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::{Input, Run, Verdict, cpu_seconds};

/// The most executions that a search may take, discarded ones included.
pub const BUDGET: u64 = 50_000;

thread_local! {
    /// The values that filters have dropped since the property last ran.
    static DROPPED: Cell<u64> = const { Cell::new(0) };
}

/// Wraps a filter's answer, so that each value that it drops counts as an execution.
pub(super) fn counted(keeps: bool) -> bool {
    DROPPED.set(DROPPED.get() + u64::from(!keeps));
    keeps
}

/// What a search took, up to and including its first failure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Find {
    /// Runs of the property, and values that a filter dropped.
    pub executions: u64,
    /// Cases that passed.
    pub passed: u64,
    /// Cases that broke the property's assumption.
    pub rejected: u64,
    /// CPU time.
    pub seconds: f64,
}

/// A property that fails because of one bug, with the generator of one library.
pub struct Task {
    /// The bug, and the property if there are several.
    pub name: String,
    search: Box<dyn Fn(u64) -> Option<Find>>,
}

impl Task {
    pub(super) fn new<T: 'static>(
        name: String,
        input: Input<T>,
        property: impl Fn(&T) -> Verdict + Copy + 'static,
    ) -> Self {
        let search = move |seed| {
            let search = Rc::new(RefCell::new(Search::start()));
            let shared = Rc::clone(&search);
            let run = Run { seed, cases: Some(BUDGET) };
            input.check(run, move |value| shared.borrow_mut().judge(|| property(value)));
            search.borrow().find
        };
        Self { name, search: Box::new(search) }
    }

    /// One search. `None` if it spent the [`BUDGET`] or gave up.
    pub fn search(&self, seed: u64) -> Option<Find> {
        // Tasks share generators. With the same seeds they would share their luck as well.
        let mix = |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(u64::from(byte));
        (self.search)(self.name.bytes().fold(seed, mix))
    }
}

struct Search {
    start: f64,
    spent: Find,
    find: Option<Find>,
}

impl Search {
    fn start() -> Self {
        DROPPED.set(0);
        Self { start: cpu_seconds(), spent: Find::default(), find: None }
    }

    /// Once the search is over every case fails, which ends the run and leaves little to shrink.
    fn judge(&mut self, property: impl FnOnce() -> Verdict) -> Verdict {
        if self.find.is_some() || self.spent.executions >= BUDGET {
            return Verdict::Fail;
        }
        self.spent.executions += 1 + DROPPED.take();
        let verdict = property();
        match verdict {
            Verdict::Pass => self.spent.passed += 1,
            Verdict::Reject => self.spent.rejected += 1,
            Verdict::Fail => {
                self.find = Some(Find { seconds: cpu_seconds() - self.start, ..self.spent });
            }
        }
        verdict
    }
}
