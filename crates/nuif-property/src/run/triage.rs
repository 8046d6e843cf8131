//! From a failing case to a counterexample: shrink it, and see whether it recurs.

use std::collections::VecDeque;

use super::counterexample::{Counterexample, Found, Recurrence};
use super::progress::Progress;
use super::session::Session;
use super::{explain, save};
use crate::case::{Cause, Execute as _, Failure, Run, WorkerError};
use crate::fixture::Files;
use crate::shrink::{self, Plan, Shrinker, Shrunk};
use crate::source::{Detail, Journal};
use crate::store::Stage;
use crate::supply::Script;
use crate::tape::Node;
use crate::worker::Timeout;

/// The most failures that one run shrinks.
pub(super) const MOST_FAILURES: usize = 10;
/// Replays that a shrunk case must fail in a row to count as reliable.
const CONFIRMATIONS: u32 = 4;
/// Replays by which a flaky failure's rate is measured, and that confirm each careful step.
const REPEATS: u32 = 20;

/// The simplest tape of each other failure that was met while one was shrunk.
type Others = Vec<(Failure, Vec<Node>)>;

/// Turns a failure, and every other one met while shrinking it, into a counterexample.
pub(super) fn investigate(
    session: &mut Session<'_>,
    script: Script,
    failure: Failure,
    found: Found,
) -> Result<(), WorkerError> {
    let mut queue = VecDeque::from([(script, failure, found)]);
    while let Some((script, failure, found)) = queue.pop_front() {
        let is_new = session.report.failure_with(&failure.cause).is_none();
        let has_room = session.report.failures.len() < MOST_FAILURES;
        if is_new && (has_room || !matches!(found, Found::WhileShrinking)) {
            let is_hang = failure.cause == Cause::HANG;
            session.host.set_timeout(if is_hang { Timeout::Short } else { Timeout::Full });
            let others = triage(session, script, failure, found);
            session.host.set_timeout(Timeout::Full);
            queue.extend(
                others?
                    .into_iter()
                    .map(|(failure, tape)| (Script::replay(&tape), failure, Found::WhileShrinking)),
            );
        }
    }
    Ok(())
}

fn triage(
    session: &mut Session<'_>,
    script: Script,
    failure: Failure,
    found: Found,
) -> Result<Others, WorkerError> {
    session.head_other_output();
    let first = session.host.run(script.clone(), session.journal(Detail::Text))?;
    // It is stored before it is shrunk, so that it survives whatever ends this run.
    let unshrunk = match &found {
        Found::Unshrunk(path) => Some(path.clone()),
        _ => save::case(session, &failure, &first, Stage::Unshrunk),
    };
    (session.on_found)(&failure);
    let mut counterexample = Counterexample::new(failure, &first.journal, found);
    counterexample.paths.extend(unshrunk);
    if !first.verdict.fails_with(&counterexample.failure.cause) {
        counterexample.recurrence =
            Some(recurrence(session, &script, &counterexample.failure.cause, &[])?);
        match counterexample.found {
            // Only the stored choices have been seen to fail, so nothing may take their place.
            Found::Unshrunk(_) => save::report(session, counterexample, Some(&first.tape)),
            _ => save::keep(session, counterexample, &first, &first.tape),
        }
        return Ok(Vec::new());
    }
    minimise(session, counterexample.clone(), &first).inspect_err(|_| {
        // The failure is real although it could not be shrunk, and its stored case stays.
        save::report(session, counterexample, Some(&first.tape));
    })
}

/// Shrinks the case of the run `first`, and keeps the result in its place.
fn minimise(
    session: &mut Session<'_>,
    unshrunk: Counterexample,
    first: &Run,
) -> Result<Others, WorkerError> {
    let Counterexample { failure, found, paths, .. } = unshrunk;
    let cause = failure.cause.clone();
    let detail = if session.store.is_some() { Detail::Summaries } else { Detail::Choices };
    let plan = Plan { detail, ..session.settings.shrink_plan() };
    let (shrunk, mut rate) = match cause {
        Cause::HANG => shrink_hang(session, &first.tape, plan)?,
        _ => shrink_reliably(session, &first.tape, &cause, plan)?,
    };
    let minimal = Script::replay(&shrunk.tape);
    let shown = session.host.run(minimal.clone(), Journal::new(Detail::Text))?;
    let can_vary = rate.is_none() && cause != Cause::HANG;
    let free_inputs = if can_vary {
        explain::free_inputs(&mut session.host, &shown, &cause)?
    } else {
        Vec::new()
    };

    let mut journal = session.journal(Detail::Backtrace);
    journal.origin.counts = shrunk.counts;
    journal.origin.notes = shown.journal.notes().cloned().collect();
    journal.origin.original = first.journal.summaries();
    journal.origin.steps = shrunk.steps;
    let last = session.final_run(minimal.clone(), journal)?;
    if rate.is_none() && !last.verdict.fails_with(&cause) {
        rate = Some(recurrence(session, &minimal, &cause, &[])?);
    }

    let recurred = [&last, &shown].into_iter().find(|run| run.verdict.fails_with(&cause));
    let failure = recurred.and_then(|run| run.verdict.failure()).cloned().unwrap_or(failure);
    let counterexample = Counterexample {
        recurrence: rate,
        counts: Some(shrunk.counts),
        cut_short: shrunk.ran_out_of_time.then_some(plan.time),
        free_inputs,
        paths,
        ..Counterexample::new(failure, &recurred.unwrap_or(&last).journal, found)
    };
    save::keep(session, counterexample, &last, &shrunk.tape);
    Ok(shrunk.others)
}

/// Shrinks with a short timeout, and if the result is only slow, again with the full one.
fn shrink_hang(
    session: &mut Session<'_>,
    tape: &[Node],
    plan: Plan,
) -> Result<(Shrunk, Option<Recurrence>), WorkerError> {
    let hasty = shrink(session, tape, &Cause::HANG, plan)?;
    session.host.set_timeout(Timeout::Full);
    let run = session.host.run(Script::replay(&hasty.tape), Journal::default())?;
    if !run.verdict.fails_with(&Cause::HANG) {
        return shrink_reliably(session, tape, &Cause::HANG, plan);
    }
    session.host.set_timeout(Timeout::Short);
    Ok((hasty, None))
}

/// Shrinks, and if that has traded a reliable failure for a rarer one, again with more care.
fn shrink_reliably(
    session: &mut Session<'_>,
    tape: &[Node],
    cause: &Cause,
    plan: Plan,
) -> Result<(Shrunk, Option<Recurrence>), WorkerError> {
    let shrunk = shrink(session, tape, cause, plan)?;
    let minimal = Script::replay(&shrunk.tape);
    let mut failed = 0;
    while session.host.run(minimal.clone(), Journal::default())?.verdict.fails_with(cause) {
        failed += 1;
        if failed == CONFIRMATIONS {
            return Ok((shrunk, None));
        }
    }
    let of_minimal = recurrence(session, &minimal, cause, &[])?;
    let of_original = recurrence(session, &Script::replay(tape), cause, &[])?;
    let is_reliable = of_original.failed == of_original.replays;
    if !is_reliable && 2 * of_minimal.failed >= of_original.failed {
        return Ok((shrunk, Some(of_minimal)));
    }
    let careful = shrink(session, tape, cause, Plan { confirmations: REPEATS, ..plan })?;
    let of_careful = recurrence(session, &Script::replay(&careful.tape), cause, &[])?;
    Ok((careful, Some(of_careful).filter(|rate| rate.failed < rate.replays)))
}

fn shrink(
    session: &mut Session<'_>,
    tape: &[Node],
    cause: &Cause,
    plan: Plan,
) -> Result<Shrunk, WorkerError> {
    let _span = tracing::info_span!("shrink").entered();
    let mut progress = Progress::new(&session.report.name);
    let mut on_progress = |counts: &_, choices| progress.update(counts, choices);
    shrink::shrink(Shrinker::new(
        &mut session.host,
        tape.to_vec(),
        cause.clone(),
        plan,
        &mut on_progress,
    ))
}

pub(super) fn recurrence(
    session: &mut Session<'_>,
    script: &Script,
    cause: &Cause,
    values: &[Files],
) -> Result<Recurrence, WorkerError> {
    let mut failed = 0;
    for _ in 0..REPEATS {
        let run =
            session.host.run(script.clone(), Journal::with_fixtures(Detail::Choices, values))?;
        failed += u32::from(run.verdict.fails_with(cause));
    }
    Ok(Recurrence { failed, replays: REPEATS })
}
