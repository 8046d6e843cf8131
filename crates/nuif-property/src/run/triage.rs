//! From a failing case to a counterexample: shrink it, and see whether it recurs.

use std::collections::VecDeque;

use super::counterexample::{Counterexample, Found, Recurrence};
use super::events::Event;
use super::progress::Progress;
use super::runner::Task;
use super::session::Session;
use crate::execute::{Cause, Execute as _, Failure};
use crate::fixture::Files;
use crate::isolate::Pace;
use crate::shrink::{Limits, Shrinker, Shrunk};
use crate::source::{Detail, Journal, Script};
use crate::store::Stage;
use crate::tape::Node;

/// The most failures that one run shrinks.
pub(super) const MOST_FAILURES: usize = 10;
/// Replays that a shrunk case must fail in a row to count as reliable.
const CONFIRMATIONS: u32 = 4;
/// Replays by which a flaky failure's rate is measured, and that confirm each careful step.
const REPEATS: u32 = 20;

impl Session<'_> {
    /// Turns a failure, and every other one met while shrinking it, into a counterexample.
    pub(super) fn investigate(&mut self, script: Script, failure: Failure, found: Found) {
        let mut others = VecDeque::from(self.triage(script, failure, found));
        while let Some((failure, tape)) = others.pop_front() {
            let is_new = self.report.failure_with(&failure.cause).is_none();
            if is_new && self.report.failures.len() < MOST_FAILURES {
                others.extend(self.triage(Script::replay(&tape), failure, Found::WhileShrinking));
            }
        }
    }

    fn triage(
        &mut self,
        script: Script,
        failure: Failure,
        found: Found,
    ) -> Vec<(Failure, Vec<Node>)> {
        let pace = if failure.cause == Cause::HANG { Pace::Hasty } else { Pace::Patient };
        let outer = self.executor.set_pace(pace);
        let others = self.shrink_and_keep(script, failure, found);
        self.executor.set_pace(outer);
        others
    }

    fn shrink_and_keep(
        &mut self,
        script: Script,
        failure: Failure,
        found: Found,
    ) -> Vec<(Failure, Vec<Node>)> {
        self.head_other_output();
        let first = self.executor.run(script.clone(), self.journal(Detail::Text));
        let unshrunk = match &found {
            Found::Unshrunk(path) => Some(path.clone()),
            _ => self.save_case(&failure, &first, Stage::Unshrunk),
        };
        if matches!(self.runner.task, Task::Explore(..)) {
            Event::Found(&failure).send();
        }
        let cause = failure.cause.clone();
        if !first.verdict.fails_with(&cause) {
            let mut flaky = Counterexample::new(failure, &first.journal, found);
            flaky.recurrence = Some(self.recurrence(&script, &cause, &[]));
            self.keep(flaky, &first, unshrunk);
            return Vec::new();
        }
        let (mut shrunk, recurrence) = match cause {
            Cause::HANG => self.shrink_hang(&first.tape),
            _ => self.shrink_reliably(&first.tape, &cause),
        };
        let shown = self.executor.run(Script::replay(&shrunk.tape), Journal::new(Detail::Text));
        let can_vary = recurrence.is_none() && cause != Cause::HANG;
        let free = if can_vary { self.free_inputs(&shown, &cause) } else { Vec::new() };

        let mut journal = self.journal(Detail::Backtrace);
        journal.origin.shared.counts = shrunk.counts;
        journal.origin.shared.notes = shown.journal.notes().cloned().collect();
        journal.origin.original = first.journal.summaries();
        journal.origin.steps = std::mem::take(&mut shrunk.steps);
        let last = self.final_run(Script::replay(&shrunk.tape), journal);

        let recurred = [&last, &shown].into_iter().find(|run| run.verdict.fails_with(&cause));
        let failure = recurred.and_then(|run| run.verdict.failure()).cloned().unwrap_or(failure);
        let mut counterexample =
            Counterexample::new(failure, &recurred.unwrap_or(&last).journal, found);
        counterexample.recurrence = recurrence.or_else(|| {
            (!last.verdict.fails_with(&cause))
                .then(|| self.recurrence(&Script::replay(&shrunk.tape), &cause, &[]))
        });
        counterexample.counts = Some(shrunk.counts);
        counterexample.cut_short = shrunk.ran_out_of_time.then_some(self.runner.shrink_time);
        counterexample.free_inputs = free;
        self.keep(counterexample, &last, unshrunk);
        shrunk.others
    }

    /// Shrinks in haste, and if the result is only slow, again with the whole timeout.
    fn shrink_hang(&mut self, tape: &[Node]) -> (Shrunk, Option<Recurrence>) {
        let hasty = self.shrink(tape, &Cause::HANG, 1);
        self.executor.set_pace(Pace::Patient);
        let run = self.executor.run(Script::replay(&hasty.tape), Journal::default());
        if !run.verdict.fails_with(&Cause::HANG) {
            return self.shrink_reliably(tape, &Cause::HANG);
        }
        self.executor.set_pace(Pace::Hasty);
        (hasty, None)
    }

    /// Shrinks, and if that has traded a reliable failure for a rarer one, again with more care.
    fn shrink_reliably(&mut self, tape: &[Node], cause: &Cause) -> (Shrunk, Option<Recurrence>) {
        let shrunk = self.shrink(tape, cause, 1);
        let minimal = Script::replay(&shrunk.tape);
        let mut replay = || self.executor.run(minimal.clone(), Journal::default());
        if (0..CONFIRMATIONS).all(|_| replay().verdict.fails_with(cause)) {
            return (shrunk, None);
        }
        let of_minimal = self.recurrence(&minimal, cause, &[]);
        let of_original = self.recurrence(&Script::replay(tape), cause, &[]);
        let is_reliable = of_original.failed == of_original.replays;
        if !is_reliable && 2 * of_minimal.failed >= of_original.failed {
            return (shrunk, Some(of_minimal));
        }
        let careful = self.shrink(tape, cause, REPEATS);
        let of_careful = self.recurrence(&Script::replay(&careful.tape), cause, &[]);
        (careful, Some(of_careful).filter(|rate| rate.failed < rate.replays))
    }

    fn shrink(&mut self, tape: &[Node], cause: &Cause, confirmations: u32) -> Shrunk {
        let _span = tracing::info_span!("shrink").entered();
        let detail = if self.store.is_some() { Detail::Summaries } else { Detail::Choices };
        let limits = Limits { confirmations, detail, ..self.runner.shrink_limits() };
        let mut progress = Progress::new(&self.report.name);
        let mut on_progress = |counts: &_, choices| progress.update(counts, choices);
        Shrinker::new(&mut self.executor, tape.to_vec(), cause.clone(), limits, &mut on_progress)
            .shrink()
    }

    pub(super) fn recurrence(
        &mut self,
        script: &Script,
        cause: &Cause,
        values: &[Files],
    ) -> Recurrence {
        let mut replay =
            || self.executor.run(script.clone(), Journal::with_fixtures(Detail::Choices, values));
        let failed = (0..REPEATS).filter(|_| replay().verdict.fails_with(cause)).count();
        Recurrence { failed: failed as u32, replays: REPEATS }
    }
}
