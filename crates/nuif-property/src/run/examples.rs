//! Explicit examples. One that fails is shrunk, and one that passes seeds the search, if the
//! generators can turn its values into choices.

use super::counterexample::{Counterexample, Found};
use super::session::Session;
use super::triage::investigate;
use super::{replay, save};
use crate::case::{Execute as _, Failure, Fallible, Part, Request, Run, Verdict};
use crate::source::{Detail, Journal};
use crate::supply::{CaseSeed, Script};
use crate::tape::{Node, Packed, Tree};

pub(super) fn run(session: &mut Session) -> Fallible {
    let pinned = &session.settings.pinned_examples;
    for number in 1..=session.host.local.example_count() + pinned.len() {
        if let Some((_, token)) = pinned.iter().find(|(index, _)| index + 1 == number) {
            replay::token(session, token, &format!("example {number}"), Found::Example(number))?;
            continue;
        }
        let index = number - 1 - pinned.iter().filter(|(index, _)| *index < number).count();
        session.head_other_output();
        let run = execute(session, Part::Example(index), Detail::Backtrace)?;
        match &run.verdict {
            Verdict::Pass => seed_with(session, index, &run)?,
            Verdict::Fail(failure) => report(session, index, number, failure, &run)?,
            Verdict::Reject(cause) => {
                session.report.problems.push(format!("example {number} was rejected by {cause}"));
            }
            Verdict::Misuse(message) => session.report.problems.push(message.clone()),
        }
    }
    Ok(())
}

/// Takes the seeds and says nothing of the other examples, which `cargo test` reports.
#[cfg(any(nuif_explore, test))]
pub(super) fn take_seeds(session: &mut Session) -> Fallible {
    for index in 0..session.host.local.example_count() {
        let run = execute(session, Part::Example(index), Detail::Choices)?;
        if matches!(run.verdict, Verdict::Pass) {
            seed_with(session, index, &run)?;
        }
    }
    for (_, token) in &session.settings.pinned_examples {
        if let Ok(choices) = crate::tape::Token::read(token) {
            let run = session.host.run(Script::by_name(&choices), Journal::default())?;
            session.seed_with(&run);
        }
    }
    Ok(())
}

fn execute(session: &mut Session, part: Part, detail: Detail) -> Fallible<Run> {
    let script = Script::fresh(CaseSeed::default());
    session.host.execute(Request::of(part, script, Journal::new(detail)))
}

fn seed_with(session: &mut Session, index: usize, run: &Run) -> Fallible {
    let tape = tape_of(session, index, run)?;
    session.seeds.extend(tape.map(Packed));
    Ok(())
}

/// The choices of an example's values, followed by those that its body drew in `run`.
fn tape_of(session: &mut Session, index: usize, run: &Run) -> Fallible<Option<Vec<Node>>> {
    let inverse = execute(session, Part::Inverse(index), Detail::Choices)?;
    if !matches!(inverse.verdict, Verdict::Pass) || run.tape.is_empty() {
        return Ok(None);
    }
    let (inputs, whole) = (Tree::new(inverse.tape), Tree::new(run.tape.clone()));
    let body = whole.children(0).nth(inputs.children(0).count()).unwrap_or(whole.len());
    Ok(Some([inputs.nodes(), &run.tape[body..]].concat()))
}

fn report(
    session: &mut Session,
    index: usize,
    number: usize,
    failure: &Failure,
    run: &Run,
) -> Fallible {
    // `#[should_panic]` may expect the example's own message. A known failure has been shrunk already.
    let is_wanted = !session.settings.expects_failure()
        && session.report.failure_with(&failure.cause).is_none();
    if is_wanted && let Some(tape) = tape_of(session, index, run)? {
        let script = Script::replay(&tape);
        if session.host.run(script.clone(), Journal::default())?.verdict.fails_with(&failure.cause)
        {
            return shrink(session, script, number, failure, run);
        }
    }
    if session.host.worker.is_none() {
        session.head_reported_output();
        execute(session, Part::Example(index), Detail::Choices)?;
    }
    let counterexample = Counterexample::new(failure.clone(), &run.journal, Found::Example(number));
    save::report(session, counterexample, None);
    Ok(())
}

/// Nothing is stored, since the example is in the source and leads here again in every run.
fn shrink(
    session: &mut Session,
    script: Script,
    number: usize,
    failure: &Failure,
    run: &Run,
) -> Fallible {
    let (store, place) = (session.store.take(), session.report.failures.len());
    let result = investigate(session, script, failure.clone(), Found::Example(number));
    session.store = store;
    if let Some(shrunk) = session.report.failures.get_mut(place)
        && shrunk.counts.is_some_and(|counts| counts.accepted > 0)
    {
        shrunk.example =
            run.journal.entries.iter().filter(|it| it.input().is_some()).cloned().collect();
    }
    result
}
