//! A worker that is replaced when it dies, and the failures that its deaths stand for.

use std::time::{Duration, Instant};

use super::Request;
use super::process::Process;
use crate::board::Slot;
use crate::execute::{Confinement, Failure, Part, Run, Verdict};
use crate::explore::{Progress, Running, Stint};
use crate::search::{Ending, Search, Statistics};
use crate::source::{Detail, Fit, Journal, Script};
use crate::wire::Wire;

/// How long a case may take before it counts as a hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// The whole timeout.
    Patient,
    /// Much longer than any case that has ended. Shrinking a hang would otherwise take a timeout a step.
    Hasty,
}

pub(crate) struct Worker {
    test: String,
    pub(crate) confinement: Confinement,
    pub(super) pace: Pace,
    slowest: Duration,
    process: Option<Process>,
}

enum Loss {
    Crashed(Failure, Box<Process>),
    NotStarted(String),
}

impl Worker {
    /// The process starts with the first request.
    pub(crate) fn new(test: String, confinement: Confinement) -> Self {
        Self { test, confinement, pace: Pace::Patient, slowest: Duration::ZERO, process: None }
    }

    fn timeout(&self) -> Duration {
        match self.pace {
            Pace::Patient => self.confinement.timeout,
            Pace::Hasty => {
                self.confinement.timeout.min(Duration::from_millis(100) + 5 * self.slowest)
            }
        }
    }

    fn ask<A: Wire>(&mut self, request: &Request, timeout: Duration) -> Result<A, Loss> {
        let start = || Process::start(&self.test, self.confinement.memory);
        let started = self.process.take().map_or_else(start, Ok);
        let mut process =
            started.map_err(|error| Loss::NotStarted(format!("cannot start a worker: {error}")))?;
        let asked = Instant::now();
        match process.ask(request, timeout) {
            Ok(answer) => {
                if matches!(request, Request::Run(.., None)) {
                    self.slowest = self.slowest.max(asked.elapsed());
                }
                self.process = Some(process);
                Ok(answer)
            }
            Err(crash) => {
                Err(Loss::Crashed(Failure::crash(crash, self.confinement), process.into()))
            }
        }
    }

    pub(super) fn search(&mut self, search: Search) -> (Statistics, Ending) {
        match self.ask(&Request::Search(search), self.timeout()) {
            Ok(answer) => answer,
            Err(Loss::NotStarted(problem)) => (Statistics::default(), Ending::Problem(problem)),
            Err(Loss::Crashed(failure, process)) => {
                let statistics = Statistics::of_passed(process.board().get(Slot::Passed));
                (statistics, ending(search.last_script(process.board()), failure))
            }
        }
    }

    pub(crate) fn explore(&mut self, stint: Stint) -> (Progress, Ending) {
        match self.ask(&Request::Explore(stint), self.timeout()) {
            Ok(answer) => answer,
            Err(Loss::NotStarted(problem)) => (Progress::default(), Ending::Problem(problem)),
            Err(Loss::Crashed(failure, process)) => {
                let cases = process.board().get(Slot::Begun);
                let Some(Running { script, file, reach }) = process.board().note() else {
                    return (Progress::default(), ending(None, failure));
                };
                let progress = Progress { cases, reach, fatal: file, ..Progress::default() };
                (progress, ending(Some(script), failure))
            }
        }
    }

    pub(super) fn record(&mut self, part: Part, script: Script, journal: Journal) -> Run {
        let wants_output = journal.detail >= Detail::Text;
        let output =
            |process: &Process| if wants_output { process.output.tail() } else { String::new() };
        let mut request = Request::Run(part, Box::new((script, journal)), None);
        let (mut run, output) = match self.ask::<Run>(&request, self.timeout()) {
            Ok(run) => (run, self.process.as_ref().map(output).unwrap_or_default()),
            Err(Loss::NotStarted(problem)) => return unrecorded(problem),
            Err(Loss::Crashed(failure, process)) => {
                if let Request::Run(.., fuse) = &mut request {
                    *fuse = Some(process.board().get(Slot::Events));
                }
                (self.recover(&request, failure), output(&process))
            }
        };
        run.journal.output = output;
        run
    }

    /// Runs a case that crashed up to the last thing that it recorded, to learn its tape and inputs.
    fn recover(&mut self, fused: &Request, failure: Failure) -> Run {
        let mut run = match self.ask(fused, self.confinement.timeout + self.timeout()) {
            Ok(run) => run,
            Err(Loss::NotStarted(problem)) => return unrecorded(problem),
            // Unwinding crashed too, as when it is dropping an input that overflows the stack.
            Err(Loss::Crashed(_, process)) => match process.board().note() {
                Some((tape, entries)) => {
                    let mut run = Run { tape, ..unrecorded(String::new()) };
                    run.journal.entries = entries;
                    run
                }
                None => return unrecorded(lost(&failure)),
            },
        };
        run.verdict = Verdict::Fail(Box::new(failure));
        run
    }
}

fn ending(script: Option<Script>, failure: Failure) -> Ending {
    match script {
        Some(script) => Ending::Failure(script.into(), failure),
        None => Ending::Problem(lost(&failure)),
    }
}

fn lost(failure: &Failure) -> String {
    format!("the worker ended with a case that could not be recorded: {}", failure.message)
}

fn unrecorded(problem: String) -> Run {
    let (tape, journal) = Default::default();
    Run { verdict: Verdict::Misuse(problem), tape, fit: Fit::Exact, journal }
}
