//! A worker that is replaced when it dies, and the failures that its deaths stand for.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::message::{Case, Message};
use super::process::{PROGRAM, Process, no_temporary_file};
use crate::board::Slot;
use crate::case::{Failure, Limits, Request, Run, Verdict, WorkerError};
use crate::search::{Ending, Search, Statistics};
use crate::source::{Detail, Journal, Known};
use crate::supply::Fit;
use crate::tape::Packed;

const FILE_LOCK: &str = "cannot start a worker: it is this test again, so it would wait for the lock \
                         of `#[file_serial]` that this test holds; use `#[serial]`, or put \
                         `#[file_serial]` above `#[nuif_property]` to lock for each case";

/// How long a case may take before it counts as a hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timeout {
    Full,
    /// Much longer than any case that has ended. Shrinking a hang would otherwise take a full
    /// timeout for each step.
    Short,
}

pub(crate) struct Worker {
    test: &'static str,
    /// Whether the test holds a lock across processes, which its worker would wait for in vain.
    takes_file_lock: bool,
    pub(crate) limits: Limits,
    pub(super) timeout: Timeout,
    slowest: Duration,
    process: Option<Process>,
    /// The id of the tried tapes that the process holds, and how many of them it has.
    sent: Option<(u64, usize)>,
}

/// A case took its worker down.
struct Death {
    failure: Failure,
    process: Box<Process>,
}

impl Worker {
    /// The process starts with the first request.
    pub(crate) fn new(test: &'static str, takes_file_lock: bool, limits: Limits) -> Self {
        LazyLock::force(&PROGRAM);
        Self {
            test,
            takes_file_lock,
            limits,
            timeout: Timeout::Full,
            slowest: Duration::ZERO,
            process: None,
            sent: None,
        }
    }

    fn time_limit(&self) -> Duration {
        match self.timeout {
            Timeout::Full => self.limits.timeout,
            Timeout::Short => {
                self.limits.timeout.min(Duration::from_millis(100) + 5 * self.slowest)
            }
        }
    }

    fn ask<A: DeserializeOwned>(
        &mut self,
        message: &Message,
        timeout: Duration,
    ) -> Result<Result<A, Death>, WorkerError> {
        if self.takes_file_lock {
            return Err(WorkerError(FILE_LOCK.to_owned()));
        }
        let start = || Process::start(self.test, self.limits.memory);
        let mut process = self.process.take().map_or_else(start, Ok)?;
        let asked = Instant::now();
        match process.ask(message, timeout) {
            Ok(answer) => {
                if matches!(message, Message::Record(case) if case.last_checkpoint.is_none()) {
                    self.slowest = self.slowest.max(asked.elapsed());
                }
                self.process = Some(process);
                Ok(Ok(answer))
            }
            Err(crash) => {
                self.sent = None;
                process.output.check_room().map_err(no_temporary_file)?;
                let failure = Failure::crash(crash, self.limits);
                if process.board.get(Slot::Begun) == 0 {
                    return Err(outside_a_case(&failure));
                }
                Ok(Err(Death { failure, process: process.into() }))
            }
        }
    }

    pub(super) fn search(&mut self, search: Search) -> Result<(Statistics, Ending), WorkerError> {
        self.ask(&Message::Search(search), self.time_limit())?.or_else(
            |Death { failure, process }| {
                let script =
                    search.last_script(&process.board).ok_or_else(|| outside_a_case(&failure))?;
                let statistics = Statistics::of_passed(process.board.get(Slot::Passed));
                Ok((statistics, Ending::Failure(script.into(), failure)))
            },
        )
    }

    #[cfg(any(nuif_explore, test))]
    pub(crate) fn explore(
        &mut self,
        round: crate::explore::Round,
    ) -> Result<(crate::explore::Progress, Ending), WorkerError> {
        use crate::explore::{Progress, Running};

        self.ask(&Message::Explore(round), self.time_limit())?.or_else(
            |Death { failure, process }| {
                let Running { script, file, reach } =
                    process.board.note().ok_or_else(|| outside_a_case(&failure))?;
                let cases = process.board.get(Slot::Begun);
                let progress = Progress { cases, reach, fatal: file, ..Progress::default() };
                Ok((progress, Ending::Failure(script.into(), failure)))
            },
        )
    }

    pub(super) fn record(
        &mut self,
        Request { part, script, journal, cutoff }: Request,
    ) -> Result<Run, WorkerError> {
        let wants_output = journal.detail >= Detail::Text;
        let output =
            |process: &Process| if wants_output { process.output.tail() } else { String::new() };
        let best = cutoff.known.as_ref().map(|known| Packed(known.best.nodes().to_vec()));
        let case = Case {
            part,
            script,
            journal,
            best,
            tried_before: 0,
            newly_tried: Vec::new(),
            last_checkpoint: None,
        };
        let mut message = Message::Record(Box::new(case));
        self.update(&mut message, cutoff.known.as_ref(), None);
        let Death { failure, process } = match self.ask::<Run>(&message, self.time_limit())? {
            Err(death) => death,
            Ok(mut run) => {
                if let Some(process) = &self.process {
                    if run.verdict.failure().is_some() {
                        process.output.check_room().map_err(no_temporary_file)?;
                    }
                    run.journal.output = output(process);
                }
                return Ok(run);
            }
        };
        // A second run stops just short of the crash, and so gives the tape and the inputs.
        self.update(
            &mut message,
            cutoff.known.as_ref(),
            Some(process.board.get(Slot::Checkpoints)),
        );
        let (tape, fit, mut journal) =
            match self.ask(&message, self.limits.timeout + self.time_limit())? {
                Ok(Run { tape, fit, journal, .. }) => (tape, fit, journal),
                // Unwinding crashed too, as when it is dropping an input that overflows the stack.
                Err(second) => {
                    let (Packed(tape), entries) = second.process.board.note().ok_or_else(|| {
                        WorkerError(format!(
                            "a case that crashed could not be recorded: {}",
                            failure.message
                        ))
                    })?;
                    let mut journal = Journal::default();
                    journal.entries = entries;
                    (tape, Fit::Exact, journal)
                }
            };
        journal.output = output(&process);
        Ok(Run { verdict: Verdict::Fail(Box::new(failure)), tape, fit, journal })
    }

    /// Fills in what the process that will get this message does not have yet.
    fn update(
        &mut self,
        message: &mut Message,
        known: Option<&Known>,
        last_checkpoint: Option<u64>,
    ) {
        let Message::Record(case) = message else { return };
        case.last_checkpoint = last_checkpoint;
        if let Some(Known { tried, .. }) = known {
            let sent = self.sent.replace((tried.id, tried.in_order.len()));
            case.tried_before =
                sent.filter(|(id, _)| *id == tried.id).map_or(0, |(_, count)| count);
            case.newly_tried = tried.in_order[case.tried_before..].to_vec();
        }
    }
}

fn outside_a_case(failure: &Failure) -> WorkerError {
    WorkerError(format!("the worker ended while no case was running: {}", failure.message))
}
