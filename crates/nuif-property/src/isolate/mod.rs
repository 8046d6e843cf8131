//! Running cases in a worker process, so that a crash or a hang is a failure like any other.
//!
//! The worker is the same test binary, started again on this one test. It lasts until it crashes.

mod output;
mod process;
mod serve;
mod worker;

pub(crate) use serve::{is_worker_of, serve};
pub(crate) use worker::{Pace, Worker};

use crate::execute::{Draws, Execute, Executor, Part, Run};
use crate::explore::Stint;
use crate::search::{Ending, Search, Statistics};
use crate::source::{Journal, Script};
use crate::wire::wire;

/// Names the test that a process is the worker of.
const WORKER_VARIABLE: &str = "NUIF_WORKER";

enum Request {
    /// With a fuse: the number of events after which the case is cut short.
    Run(Part, Box<(Script, Journal)>, Option<u64>),
    Search(Search),
    Explore(Stint),
}
wire!(
    enum Request {
        Run(part, case, fuse),
        Search(search),
        Explore(stint),
    }
);

/// Runs cases in the worker if there is one, and otherwise on this thread.
pub(crate) struct Host<'a> {
    pub(crate) local: Executor<'a>,
    pub(crate) worker: Option<Worker>,
}

impl Host<'_> {
    pub(crate) fn search(&mut self, search: Search) -> (Statistics, Ending) {
        let _span = tracing::info_span!("generate").entered();
        match &mut self.worker {
            Some(worker) => worker.search(search),
            None => search.run(&mut self.local, None),
        }
    }

    /// Returns the pace before.
    pub(crate) fn set_pace(&mut self, pace: Pace) -> Pace {
        self.worker.as_mut().map_or(pace, |worker| std::mem::replace(&mut worker.pace, pace))
    }
}

impl Execute for Host<'_> {
    fn draws(&self) -> Draws {
        self.local.draws()
    }

    fn record(&mut self, part: Part, script: Script, journal: Journal) -> Run {
        match &mut self.worker {
            Some(worker) => worker.record(part, script, journal),
            None => self.local.record(part, script, journal),
        }
    }
}
