//! From a failing case to a counterexample: shrink it, and see whether it recurs.

use std::collections::VecDeque;

use super::counterexample::{Counterexample, Found, Recurrence};
use super::mode::Mode;
use super::progress::Progress;
use super::session::Session;
use super::{explain, save};
use crate::case::{Cause, Draws, Execute as _, Failure, Fallible, Limits, Part, Request, Run};
use crate::shrink::{Others, Plan, Shrinker, Shrunk, shrink};
use crate::source::{Detail, Journal};
use crate::store::Stage;
use crate::supply::Script;
use crate::tape::{Node, choice_count};
use crate::worker::Timeout;

/// The most failures that one run shrinks.
pub(super) const MOST_FAILURES: usize = 10;
/// Replays that a shrunk case must fail in a row to count as reliable.
const CONFIRMATIONS: u32 = 4;

/// Turns a failure, and every other one met while shrinking it, into a counterexample.
pub(super) fn investigate(
    session: &mut Session,
    script: Script,
    failure: Failure,
    found: Found,
) -> Fallible {
    let alongside =
        failure.alongside.iter().map(|it| (script.clone(), it.clone(), Found::WhileShrinking));
    let mut queue = VecDeque::from_iter(alongside);
    queue.push_front((script, failure, found));
    while let Some((script, failure, found)) = queue.pop_front() {
        let has_room = session.report.failures.len() < MOST_FAILURES
            || !matches!(found, Found::WhileShrinking);
        if session.report.failure_with(&failure.cause).is_none() && has_room {
            let (cause, plan) = (failure.cause.clone(), session.settings.shrink_plan());
            session.host.set_timeout(if cause == Cause::HANG {
                Timeout::Short
            } else {
                Timeout::Full
            });
            let others =
                Triage { session, cause, plan, progress: None }.run(script, failure, found);
            session.host.set_timeout(Timeout::Full);
            for (failure, tape) in others?.0 {
                queue.push_back((Script::replay(&tape), failure, Found::WhileShrinking));
            }
        }
    }
    Ok(())
}

/// The work on one failure.
struct Triage<'a, 's> {
    session: &'a mut Session<'s>,
    cause: Cause,
    plan: Plan,
    progress: Option<Progress>,
}

impl Triage<'_, '_> {
    fn run(&mut self, script: Script, failure: Failure, found: Found) -> Fallible<Others> {
        self.session.head_other_output();
        // It is stored as soon as its choices are known, so that it survives whatever ends this run.
        let part =
            if self.session.host.draws() == Draws::First { Part::Inputs } else { Part::Whole };
        let request = |session: &Session, part: Part| {
            Request::of(part, script.clone(), session.journal(Detail::Text))
        };
        let mut first = self.session.host.execute(request(self.session, part))?;
        let path = match &found {
            Found::Unshrunk(path) => Some(path.clone()),
            _ => {
                let case = save::case_file(self.session, &failure, &first, Stage::Unshrunk);
                save::write(self.session, &case, None)
            }
        };
        (self.session.on_found)(&failure);
        let unshrunk_from = |run: &Run| Counterexample {
            paths: Vec::from_iter(path.clone()),
            ..Counterexample::new(failure.clone(), &run.journal, found.clone())
        };
        self.progress = self.start_progress(&unshrunk_from(&first), &first);
        if matches!(part, Part::Inputs) {
            first = self.session.host.execute(request(self.session, Part::Whole))?;
        }
        let mut unshrunk = unshrunk_from(&first);
        if first.verdict.fails_with(&self.cause) {
            if first.journal.is_noisy
                && self.session.host.worker.is_none()
                && let Some(others) = self.minimise_apart(&script, &unshrunk)
            {
                return others;
            }
            return self.minimise_or_report(unshrunk, &first);
        }
        let recurrence = self.session.recurrence(&script, &self.cause, &[])?;
        let is_spoilt = recurrence.failed + recurrence.passed == 0;
        unshrunk.recurrence = Some(recurrence);
        if is_spoilt && let Some(others) = self.minimise_apart(&script, &unshrunk) {
            return others;
        }
        match unshrunk.found {
            // Only the stored choices have been seen to fail, so nothing may take their place.
            Found::Unshrunk(_) => save::report(self.session, unshrunk, Some(&first)),
            _ => save::keep(self.session, unshrunk, &first, &first.tape)?,
        }
        Ok(Others::default())
    }

    fn start_progress(&self, unshrunk: &Counterexample, first: &Run) -> Option<Progress> {
        let Session { settings, report, .. } = &*self.session;
        // `cargo nuif explore` reads the test's output, and tells of each finding itself. Under Miri
        // every shrink is slow, and a thread that outlives the test is an error.
        if cfg!(miri) || matches!(settings.mode, Mode::Explore(_) | Mode::Minimize(_)) {
            return None;
        }
        // The test of an expected failure will pass, so it must not say that it has failed.
        let notice =
            if settings.expects_failure() { Vec::new() } else { self.notice(unshrunk, first) };
        Progress::start(&report.name, notice, choice_count(&first.tape))
    }

    /// What has failed, and how to get the case back if the run is killed.
    fn notice(&self, unshrunk: &Counterexample, first: &Run) -> Vec<String> {
        let headline = unshrunk.failure.headline();
        let failure = match &unshrunk.failure.cause {
            Cause::Panic(Some(place)) => format!("failed at {place}: {headline}"),
            _ => format!("failed: {headline}"),
        };
        let case = match unshrunk.paths.first() {
            Some(path) => Some(format!("the unshrunk case is in {}", self.session.shown(path))),
            None => save::command(self.session, unshrunk, Some(&save::token(first)))
                .map(|command| format!("the unshrunk case runs with {command}")),
        };
        [failure].into_iter().chain(case).collect()
    }

    /// A failure may spoil its process, as by poisoning a lock. It can then only be shrunk in a worker
    /// that starts afresh after each failure. Gives `None` if it does not recur there either.
    fn minimise_apart(
        &mut self,
        script: &Script,
        unshrunk: &Counterexample,
    ) -> Option<Fallible<Others>> {
        let mut worker = self.session.spare_worker(Limits::default())?;
        worker.restarts = true;
        let (cause, plan, progress) = (self.cause.clone(), self.plan, self.progress.take());
        self.session.in_worker(worker, |session| {
            let first = session.host.run(script.clone(), session.journal(Detail::Text));
            let first = first.ok().filter(|run| run.verdict.fails_with(&cause))?;
            Some(
                Triage { session, cause, plan, progress }
                    .minimise_or_report(unshrunk.clone(), &first),
            )
        })
    }

    /// If a failure cannot be shrunk, it is real all the same, and its stored case stays.
    fn minimise_or_report(&mut self, unshrunk: Counterexample, first: &Run) -> Fallible<Others> {
        self.minimise(unshrunk.clone(), first).inspect_err(|_| {
            if self.session.report.failure_with(&self.cause).is_none() {
                save::report(self.session, unshrunk, Some(first));
            }
        })
    }

    /// Shrinks the case of the run `first`, and keeps the result in its place.
    fn minimise(&mut self, unshrunk: Counterexample, first: &Run) -> Fallible<Others> {
        let (mut shrunk, mut recurrence) = match self.cause {
            Cause::HANG => self.shrink_hang(&first.tape)?,
            _ => self.shrink_reliably(&first.tape)?,
        };
        if let Some(general) = shrunk.others.generalise(&self.cause) {
            self.cause = general;
            let (earlier, others) = (shrunk.counts, shrunk.others);
            (shrunk, recurrence) = self.shrink_reliably(&shrunk.tape)?;
            shrunk.counts.evaluations += earlier.evaluations;
            shrunk.others.0.extend(others.0);
        }
        let Self { session, cause, plan, progress } = self;
        let minimal = Script::replay(&shrunk.tape);
        let shown = session.host.run(minimal.clone(), Journal::new(Detail::Text))?;
        let can_vary = recurrence.is_none() && *cause != Cause::HANG;
        let free = can_vary
            .then(|| explain::free_inputs(&mut session.host, &shown, cause, &mut shrunk.others));

        let mut journal = session.journal(Detail::Backtrace);
        journal.origin.counts = shrunk.counts;
        journal.origin.notes = shown.journal.notes().map(str::to_owned).collect();
        journal.origin.original = first.journal.summaries();
        journal.origin.steps = shrunk.steps;
        // A line on the terminal is cleared before the reported case prints anything.
        *progress = None;
        let last = session.final_run(minimal.clone(), journal)?;
        if recurrence.is_none() && !last.verdict.fails_with(cause) {
            recurrence = Some(session.recurrence(&minimal, cause, &[])?);
        }

        let Counterexample { failure, found, paths, recurrence: before, .. } = unshrunk;
        let recurred = [&last, &shown].into_iter().find(|run| run.verdict.fails_with(cause));
        let failure =
            recurred.and_then(|run| run.verdict.failure_like(cause)).cloned().unwrap_or(failure);
        let failure = Failure { cause: cause.clone(), ..failure };
        let counterexample = Counterexample {
            recurrence: recurrence.or(before),
            counts: Some(shrunk.counts),
            cut_short: shrunk.ran_out_of_time.then_some(plan.time),
            has_petered_out: shrunk.has_petered_out,
            free_inputs: free.transpose()?.unwrap_or_default(),
            paths,
            ..Counterexample::new(failure, &recurred.unwrap_or(&last).journal, found)
        };
        save::keep(session, counterexample, &last, &shrunk.tape)?;
        Ok(shrunk.others)
    }

    /// Shrinks with a short timeout, and if the result is only slow, again with the full one.
    fn shrink_hang(&mut self, tape: &[Node]) -> Fallible<(Shrunk, Option<Recurrence>)> {
        let hasty = self.shrink(tape, 1)?;
        self.session.host.set_timeout(Timeout::Full);
        if !self.session.host.always_fails(&hasty.tape, &self.cause, 1)? {
            self.session.host.set_timeout(Timeout::Strict);
            return self.shrink_reliably(tape);
        }
        self.session.host.set_timeout(Timeout::Short);
        Ok((hasty, None))
    }

    /// Shrinks, and if that has traded a reliable failure for a rarer one, again with more care.
    fn shrink_reliably(&mut self, tape: &[Node]) -> Fallible<(Shrunk, Option<Recurrence>)> {
        let shrunk = self.shrink(tape, 1)?;
        if self.session.host.always_fails(&shrunk.tape, &self.cause, CONFIRMATIONS)? {
            return Ok((shrunk, None));
        }
        let (of_minimal, of_original) = (self.recurrence(&shrunk.tape)?, self.recurrence(tape)?);
        if !of_original.is_reliable() && 2 * of_minimal.failed >= of_original.failed {
            return Ok((shrunk, Some(of_minimal)));
        }
        let careful = self.shrink(tape, Recurrence::REPLAYS)?;
        let of_careful = self.recurrence(&careful.tape)?;
        Ok((careful, Some(of_careful).filter(|it| !it.is_reliable())))
    }

    fn shrink(&mut self, tape: &[Node], confirmations: u32) -> Fallible<Shrunk> {
        let _span = tracing::info_span!("shrink").entered();
        let Session { host, store, .. } = self.session;
        let detail = if store.is_some() { Detail::Summaries } else { Detail::Choices };
        let plan = Plan { confirmations, detail, ..self.plan };
        let mut on_progress = |counts: &_, choices| {
            if let Some(progress) = &self.progress {
                progress.update(counts, choices);
            }
        };
        shrink(Shrinker::new(host, tape.to_vec(), self.cause.clone(), plan, &mut on_progress))
    }

    fn recurrence(&mut self, tape: &[Node]) -> Fallible<Recurrence> {
        self.session.recurrence(&Script::replay(tape), &self.cause, &[])
    }
}
