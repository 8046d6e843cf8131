//! Running cases in a worker process, so that a crash or a hang is a failure like any other.
//!
//! The worker is the same test binary, started again on this one test. It lasts until it crashes.

mod client;
mod message;
mod output;
mod process;
mod serve;
mod sys;

pub(crate) use self::client::{Timeout, Worker};
pub(crate) use self::process::{TestName, WORKER_VARIABLE};
pub(crate) use self::serve::serve;
use crate::case::{Draws, Execute, Executor, Fallible, Request, Run};
use crate::search::{Ending, Search, Statistics};

/// Runs cases in the worker if there is one, and otherwise on this thread.
pub(crate) struct Host<'a> {
    pub(crate) local: Executor<'a>,
    pub(crate) worker: Option<Worker>,
}

impl Host<'_> {
    pub(crate) fn search(&mut self, search: Search) -> Fallible<(Statistics, Ending)> {
        match &mut self.worker {
            Some(worker) => worker.search(search),
            None => Ok(search.run(&mut self.local, None)),
        }
    }

    pub(crate) fn set_timeout(&mut self, timeout: Timeout) {
        if let Some(worker) = &mut self.worker {
            worker.timeout = timeout;
        }
    }
}

impl Execute for Host<'_> {
    fn draws(&self) -> Draws {
        self.local.draws()
    }

    fn execute(&mut self, request: Request) -> Fallible<Run> {
        match &mut self.worker {
            Some(worker) => worker.record(request),
            None => Ok(self.local.record(request)),
        }
    }
}
