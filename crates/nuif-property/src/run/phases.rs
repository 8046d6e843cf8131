//! The phases of a run, in their order.

use super::counterexample::Found;
use super::mode::Mode;
use super::search::{check_coverage, generate};
use super::session::Session;
use super::triage::investigate;
use super::{Report, audit, examples, fuzz, observe, reduce, replay};
use crate::case::{Cause, Execute as _, Fallible, Part, Request, Verdict};
use crate::shrink::{Shrinker, shrink};
use crate::source::Journal;
use crate::supply::Script;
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
    examples::run(session)?;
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

/// Shrinks the case of a tape, if it fails. As in [`find`], there is no report.
pub(super) fn shrink_tape(
    mut session: Session,
    tape: &[Node],
) -> Result<Option<Vec<Node>>, String> {
    let run = session.host.run(Script::replay(tape), Journal::default()).map_err(|it| it.0)?;
    let cause = match run.verdict {
        Verdict::Fail(failure) => failure.cause,
        Verdict::Misuse(message) => return Err(message),
        Verdict::Pass | Verdict::Reject(_) => return Ok(None),
    };
    let plan = session.settings.shrink_plan();
    let shrunk = shrink(Shrinker::new(&mut session.host, run.tape, cause, plan, &mut |_, _| ()));
    shrunk.map(|shrunk| Some(shrunk.tape)).map_err(|it| it.0)
}
