//! A worker that is replaced when it dies, and the failures that its deaths stand for.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::message::{Message, News};
use super::process::{PROGRAM, Patience, Process, TestName, no_temporary_file};
use crate::board::Slot;
use crate::case::{Crash, Failure, Fallible, Limits, Request, Run, Verdict, WorkerError};
#[cfg(any(nuif_explore, test))]
use crate::explore::{Progress, Round, Running};
use crate::search::{Ending, Search, Statistics};
use crate::source::Detail;
use crate::supply::Fit;
use crate::tape::Packed;

/// How long a case may take before it counts as a hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timeout {
    /// The timeout, after a grace for set-up that runs only once.
    Full,
    /// The timeout, and the time that set-up is known to take.
    Strict,
    /// Much longer than any case that has ended. Shrinking a hang would otherwise take a full
    /// timeout for each step.
    Short,
}

/// The grace is as long as the timeout, and at least this.
const LEAST_GRACE: Duration = Duration::from_secs(5);

pub(crate) struct Worker {
    test: TestName,
    pub(crate) limits: Limits,
    pub(super) timeout: Timeout,
    /// Whether each failure ends the process, for a property whose failures spoil later cases.
    pub(crate) restarts: bool,
    slowest: Duration,
    set_up: Duration,
    process: Option<Process>,
}

/// An answer, or the failure of a case that took its worker down, with what is left of that worker.
type Answer<A> = Result<A, (Failure, Box<Process>)>;

impl Worker {
    /// The process starts with the first request.
    pub(crate) fn new(test: TestName, limits: Limits) -> Self {
        LazyLock::force(&PROGRAM);
        Self {
            test,
            limits,
            timeout: Timeout::Full,
            restarts: false,
            slowest: Duration::ZERO,
            set_up: Duration::ZERO,
            process: None,
        }
    }

    fn process(&mut self) -> Fallible<Process> {
        self.process.take().map_or_else(|| Process::start(self.test, self.limits.memory), Ok)
    }

    fn ask<A: DeserializeOwned>(&mut self, message: &Message) -> Fallible<Answer<A>> {
        let (full, short) = (self.limits.timeout, Duration::from_millis(100) + 5 * self.slowest);
        let with_set_up =
            |timeout: Duration| (timeout.saturating_add(2 * self.set_up), Duration::ZERO);
        let (timeout, grace) = match (message, self.timeout) {
            // This case has to get as far as it did before, with some room to spare.
            (Message::Record { last_checkpoint: Some(_), .. }, _) => {
                with_set_up(full.saturating_mul(2))
            }
            (_, Timeout::Full) => (full, full.max(LEAST_GRACE)),
            (_, Timeout::Strict) => with_set_up(full),
            (_, Timeout::Short) => with_set_up(full.min(short)),
        };
        let mut process = self.process()?;
        let asked = Instant::now();
        let answer = process.ask(message, Patience { timeout, grace });
        let set_up = process.set_up().filter(|_| !matches!(answer, Err(Crash::Hang)));
        self.set_up = self.set_up.max(set_up.unwrap_or_default());
        let crash = match answer {
            Ok(answer) => {
                if set_up.is_none()
                    && matches!(message, Message::Record { last_checkpoint: None, .. })
                {
                    self.slowest = self.slowest.max(asked.elapsed());
                }
                self.process = Some(process);
                return Ok(Ok(answer));
            }
            Err(crash) => Failure::crash(crash, self.limits),
        };
        process.output.check_room().map_err(no_temporary_file)?;
        let has_begun = process.board.get(Slot::Begun) > 0;
        if has_begun { Ok(Err((crash, process.into()))) } else { Err(lost(&crash)) }
    }

    pub(super) fn search(&mut self, search: Search) -> Fallible<(Statistics, Ending)> {
        self.ask(&Message::Search(search.clone()))?.or_else(|(crash, dead)| {
            let script = search.last_script(&dead.board).ok_or_else(|| lost(&crash))?;
            let statistics = Statistics::of_passed(dead.board.get(Slot::Passed));
            Ok((statistics, Ending::Failure(script.into(), crash.into())))
        })
    }

    #[cfg(any(nuif_explore, test))]
    pub(crate) fn explore(&mut self, round: Round) -> Fallible<(Progress, Ending)> {
        self.ask(&Message::Explore(round))?.or_else(|(crash, dead)| {
            let Running { script, file, reach } = dead.board.note().ok_or_else(|| lost(&crash))?;
            let cases = dead.board.get(Slot::Begun);
            let progress = Progress { cases, reach, fatal: file, ..Progress::default() };
            Ok((progress, Ending::Failure(script.into(), crash.into())))
        })
    }

    pub(super) fn record(&mut self, request: Request) -> Fallible<Run> {
        let wants_output = request.journal.detail >= Detail::Text;
        let output = |of: &Process| Some(of).filter(|_| wants_output).map(|it| it.output.tail());
        let (crash, dead) = match self.ask_to_record(&request, None)? {
            Ok(mut run) => {
                if let (Some(process), Verdict::Fail(_)) = (&self.process, &run.verdict) {
                    process.output.check_room().map_err(no_temporary_file)?;
                }
                run.journal.output = self.process.as_ref().and_then(output).unwrap_or_default();
                self.process.take_if(|_| self.restarts && run.verdict.failure().is_some());
                return Ok(run);
            }
            Err(death) => death,
        };
        // A second run stops just short of the crash, and so gives the tape and the inputs.
        let last_checkpoint = Some(dead.board.get(Slot::Checkpoints));
        let (tape, fit, mut journal) = match self.ask_to_record(&request, last_checkpoint)? {
            Ok(Run { tape, fit, journal, .. }) => (tape, fit, journal),
            // Unwinding crashed too, as when it is dropping an input that overflows the stack.
            Err((_, second)) => {
                let (Packed(tape), journal) = second.board.note().ok_or_else(|| lost(&crash))?;
                (tape, Fit::Exact, journal)
            }
        };
        journal.output = output(&dead).unwrap_or_default();
        Ok(Run { verdict: Verdict::Fail(Box::new(crash)), tape, fit, journal })
    }

    fn ask_to_record(
        &mut self,
        case: &Request,
        last_checkpoint: Option<u64>,
    ) -> Fallible<Answer<Run>> {
        let mut process = self.process()?;
        let news = case.cutoff.known.as_ref().map(|known| News::of(known, &mut process.sent));
        self.process = Some(process);
        let case = Box::new((case.part, case.script.clone(), case.journal.clone()));
        self.ask(&Message::Record { case, news, last_checkpoint })
    }
}

fn lost(crash: &Failure) -> WorkerError {
    WorkerError(format!("a worker ended, and its case is not known: {}", crash.message))
}
