//! The phases of a run, in their order.

use super::counterexample::{Counterexample, Found};
use super::mode::Mode;
use super::search::{check_coverage, generate};
use super::session::Session;
use super::triage::investigate;
use super::{Report, audit, fuzz, observe, reduce, replay, save};
use crate::case::{Cause, Execute as _, Fallible, Part, Request, Verdict};
use crate::shrink::{Shrinker, shrink};
use crate::source::{Detail, Journal};
use crate::supply::{CaseSeed, Script};
use crate::tape::Node;
use crate::worker;

pub(super) fn run(mut session: Session) -> Report {
    let Session { settings, report, .. } = &mut session;
    if settings.test.is_none() && settings.isolates == Some(true) {
        report.warnings.push("only a `#[nuif_property]` can be isolated".to_owned());
    }
    let _span = tracing::info_span!("property", name = report.name, seed = report.seed).entered();
    observe::begin(&mut session);
    let result = match &session.settings.mode {
        Mode::Check | Mode::Fuzz(_) => check(&mut session),
        Mode::Replay(text) => replay::asked_for(&mut session, text),
        Mode::Audit(audit) => audit::run(&mut session, *audit),
        Mode::Stored(path) => replay::stored(&mut session, path),
        Mode::Import(path) => fuzz::import(&mut session, path),
        Mode::Serve => worker::serve(&mut session.host.local),
        #[cfg(any(nuif_explore, test))]
        Mode::Explore(corpora) | Mode::Minimize(corpora) => {
            super::explore::run(&mut session, corpora)
        }
        #[cfg(not(any(nuif_explore, test)))]
        Mode::Explore(_) | Mode::Minimize(_) => session.fail(
            "NUIF_EXPLORE and NUIF_MINIMIZE need a test that `cargo nuif explore` has built"
                .to_owned(),
        ),
    };
    session.report.problems.extend(result.err().map(|error| error.0));
    observe::end(&mut session);
    session.report
}

fn check(session: &mut Session) -> Fallible {
    run_examples(session)?;
    if session.settings.reduces_fixtures {
        reduce::fixtures(session)?;
    }
    replay::store(session)?;
    if session.report.failures.is_empty() {
        let mut finding = generate(session)?;
        if finding.is_none() {
            finding = check_coverage(session)?;
        }
        if let Some((script, failure)) = finding {
            investigate(session, script, failure, Found::Fresh)?;
        }
    }
    Ok(())
}

/// Searches and shrinks, with none of the runs that only a report needs.
pub(super) fn find(mut session: Session) -> Result<Option<Vec<Node>>, Box<Report>> {
    session.store = None;
    let mut search = || {
        let Some((script, failure)) = generate(&mut session)? else { return Ok(None) };
        if failure.cause != Cause::Found {
            return investigate(&mut session, script, failure, Found::Fresh).map(|()| None);
        }
        let tape =
            session.host.execute(Request::of(Part::Inputs, script, Journal::default()))?.tape;
        let plan = session.settings.shrink_plan();
        shrink(Shrinker::new(&mut session.host, tape, Cause::Found, plan, &mut |_, _| ())).map(Some)
    };
    match search() {
        Ok(shrunk) if session.report.passed() => return Ok(shrunk.map(|shrunk| shrunk.tape)),
        Ok(_) => {}
        Err(error) => session.report.problems.push(error.0),
    }
    Err(Box::new(session.report))
}

fn run_examples(session: &mut Session) -> Fallible {
    let pinned = &session.settings.pinned_examples;
    for number in 1..=session.host.local.example_count() + pinned.len() {
        if let Some((_, token)) = pinned.iter().find(|(index, _)| index + 1 == number) {
            replay::token(session, token, &format!("example {number}"), Found::Example(number))?;
            continue;
        }
        let index = number - 1 - pinned.iter().filter(|(index, _)| *index < number).count();
        let example = |detail: Detail| {
            Request::of(
                Part::Example(index),
                Script::fresh(CaseSeed::default()),
                Journal::new(detail),
            )
        };
        session.head_other_output();
        let run = session.host.execute(example(Detail::Backtrace))?;
        match run.verdict {
            Verdict::Pass => {}
            Verdict::Fail(failure) => {
                if session.host.worker.is_none() {
                    session.head_reported_output();
                    session.host.execute(example(Detail::Choices))?;
                }
                let found = Found::Example(number);
                save::report(session, Counterexample::new(*failure, &run.journal, found), None);
            }
            Verdict::Reject(cause) => {
                session.report.problems.push(format!("example {number} was rejected by {cause}"));
            }
            Verdict::Misuse(message) => session.report.problems.push(message),
        }
    }
    Ok(())
}
