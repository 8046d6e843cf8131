//! Classic faults of concurrent code, each with a version that is correct.

mod closures;
mod objects;

use std::cell::Cell;
use std::fmt::Debug;

use nuif_concurrent::Threads;
use nuif_property::Report;
use nuif_property::prelude::*;

/// Whether code has its fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// It has.
    Faulty,
    /// It has been mended.
    Correct,
}

/// How large a case is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The operations, or the threads that a closure's input asks for.
    pub operations: usize,
    /// The switches of its schedule.
    pub switches: usize,
}

type Run = dyn Fn(&Runner, Version, &Cell<Size>) -> Report;

/// A property of concurrent code.
pub struct Race {
    /// Its name in tables.
    pub name: &'static str,
    /// The smallest case that fails, as derived beside the fault.
    pub least: Size,
    run: Box<Run>,
}

impl Race {
    fn new<G: Generator<Value: Debug> + 'static>(
        name: &'static str,
        (operations, switches): (usize, usize),
        generator: G,
        size: fn(&G::Value) -> (usize, usize),
        property: fn(G::Value, Version),
    ) -> Self {
        let run = move |runner: &Runner, version, last: &Cell<Size>| {
            runner.run_with(&generator, |value| {
                let (operations, switches) = size(&value);
                last.set(Size { operations, switches });
                property(value, version);
            })
        };
        Self { name, least: Size { operations, switches }, run: Box::new(run) }
    }

    fn of_threads<Op: Generate + Debug + 'static>(
        name: &'static str,
        least: (usize, usize),
        property: fn(Threads<Op>, Version),
    ) -> Self {
        let size =
            |it: &Threads<Op>| (it.prefix().len() + it.threads().concat().len(), it.switches());
        Self::new(name, least, any(), size, property)
    }

    /// One run of the property.
    pub fn run(&self, runner: &Runner, version: Version) -> Report {
        (self.run)(runner, version, &Cell::default())
    }

    /// The size of the case that a token replays, if that fails.
    pub fn replay(&self, token: &str) -> Option<Size> {
        let (size, runner) = (Cell::default(), Runner::new().replay(token));
        let report = (self.run)(&runner, Version::Faulty, &size);
        (!report.failures().is_empty()).then(|| size.get())
    }
}

/// The faults on which the generators of schedules were tuned.
pub fn tuned() -> Vec<Race> {
    objects::tuned().into_iter().chain(closures::tuned()).collect()
}

/// Faults that were first run after that.
pub fn set_aside() -> Vec<Race> {
    objects::set_aside().into_iter().chain(closures::set_aside()).collect()
}
