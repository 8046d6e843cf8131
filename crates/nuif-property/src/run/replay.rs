//! Running what was kept: a token, stored cases and fixtures.

use std::path::{Path, PathBuf};

use super::counterexample::{Counterexample, Found, named_inputs};
use super::mode::Mode;
use super::save;
use super::session::Session;
use super::triage::investigate;
use crate::case::{Cause, Draws, Execute as _, Fallible, Run, Verdict, WorkerError};
use crate::source::{Detail, Journal, Rejection};
use crate::store::{self, Stage, Stored};
use crate::supply::{Fit, Script};
use crate::tape::Token;

pub(super) fn token(session: &mut Session, token: &str) -> Fallible {
    let _span = tracing::info_span!("replay").entered();
    let setting =
        if session.settings.reads_environment { "NUIF_REPLAY" } else { "the replay token" };
    let tape = match Token::read(token) {
        Ok(tape) => tape,
        Err(cause) => return session.fail(format!("{setting} cannot be read: {cause}")),
    };
    let run = session.final_run(Script::replay(&tape), session.journal(Detail::Backtrace))?;
    session.report.replayed += 1;
    if let Some(drift) = drift(session, &run) {
        session.warn(format!("{setting} has drifted: {drift}"));
    }
    if let Some(failure) = run.verdict.failure() {
        let counterexample = Counterexample::new(failure.clone(), &run.journal, Found::Replayed);
        save::keep(session, counterexample, &run, &run.tape);
    }
    Ok(())
}

pub(super) fn store(session: &mut Session) -> Fallible {
    let _span = tracing::info_span!("replay").entered();
    stored_paths(session).iter().try_for_each(|path| stored(session, path))
}

pub(super) fn stored_paths(session: &mut Session) -> Vec<PathBuf> {
    let Some(store) = &session.store else { return Vec::new() };
    let (listed, shown) = (store.list(), session.shown(store.directory()));
    listed.unwrap_or_else(|error| {
        session.report.problems.push(format!("cannot read {shown}: {error}"));
        Vec::new()
    })
}

pub(super) fn stored(session: &mut Session, path: &Path) -> Fallible {
    match store::load(path) {
        Ok(stored) => {
            let result =
                session.within(stored.limits(), |session| run_stored(session, path, &stored));
            return result.map_err(|error| WorkerError(cannot_replay(session, path, &error.0)));
        }
        // Another process may have replaced an unshrunk case since it was listed.
        Err(_) if path.symlink_metadata().is_err() => {}
        Err(cause) => session.report.problems.push(cannot_replay(session, path, &cause)),
    }
    Ok(())
}

fn cannot_replay(session: &Session, path: &Path, cause: &str) -> String {
    format!("cannot replay {}: {cause}", session.shown(path))
}

fn run_stored(session: &mut Session, path: &Path, stored: &Stored) -> Fallible {
    let script = Script::replay(stored.tape());
    let journal = |detail: Detail| Journal::with_fixtures(detail, &stored.values);
    session.head_other_output();
    let run = session.host.run(script.clone(), journal(Detail::Text))?;
    if let Verdict::Reject(Rejection::Unreadable(cause)) = &run.verdict {
        return session.fail(cannot_replay(session, path, cause));
    }
    session.report.replayed += 1;
    if let Some(drift) = stored_drift(session, stored, &run) {
        let has_fixture = path.is_file() && path.with_extension("fixture").is_dir();
        let advice =
            if has_fixture { "; its fixture holds the value, so it may be deleted" } else { "" };
        session.warn(format!("{} has drifted: {drift}{advice}", session.shown(path)));
    }
    let Some(failure) = run.verdict.failure() else { return Ok(()) };
    if let Some(known) = session.report.failure_with(&failure.cause) {
        if !known.paths.iter().any(|known| known == path) {
            known.paths.push(path.to_owned());
        }
        return Ok(());
    }
    // A case that runs as a test of its own leaves its shrinking to the property's test.
    if stored.case.as_ref().is_some_and(|case| case.stage == Stage::Unshrunk)
        && !matches!(session.settings.mode, Mode::Stored(_))
    {
        return investigate(session, script, failure.clone(), Found::Unshrunk(path.to_owned()));
    }
    let mut counterexample = Counterexample::new(failure.clone(), &run.journal, Found::Stored);
    // A second look at a hang would cost another timeout, and show nothing new.
    if failure.cause != Cause::HANG {
        match session.final_run(script.clone(), journal(Detail::Backtrace))?.verdict {
            Verdict::Fail(again) if again.cause == failure.cause => counterexample.failure = *again,
            _ => {
                counterexample.recurrence =
                    Some(session.recurrence(&script, &failure.cause, &stored.values)?)
            }
        }
    }
    counterexample.paths.push(path.to_owned());
    // A token cannot stand for a fixture's values.
    save::report(session, counterexample, stored.values.is_empty().then_some(&run.tape));
    Ok(())
}

/// How a replay differed from what was recorded, if it did.
fn drift(session: &Session, run: &Run) -> Option<String> {
    // Once its failure is fixed, a body that draws goes on past the end of the tape.
    let has_gone_on = run.fit == Fit::Extended && session.host.draws() == Draws::Throughout;
    match &run.verdict {
        _ if has_gone_on => None,
        Verdict::Reject(Rejection::Cut(_)) => Some("its choices no longer make a case".to_owned()),
        Verdict::Reject(cause) => Some(format!("it is now rejected by {cause}")),
        Verdict::Misuse(message) => Some(format!("it now ends in a {message}")),
        _ if run.fit == Fit::Exact => None,
        _ => Some(
            "its choices no longer fit the generators, so the nearest case that does was run"
                .to_owned(),
        ),
    }
}

fn stored_drift(session: &Session, stored: &Stored, run: &Run) -> Option<String> {
    if !run.journal.fixtures.is_empty() {
        return Some("the property no longer draws the values that it stores".to_owned());
    }
    let Some(case) = &stored.case else {
        return drift(session, run)
            .filter(|_| matches!(run.verdict, Verdict::Reject(_) | Verdict::Misuse(_)));
    };
    let is_same = !stored.values.is_empty()
        || store::reads_alike(&case.inputs, &named_inputs(&run.journal.entries));
    drift(session, run).or_else(|| {
        (!is_same).then(|| "its choices now give other inputs than it shows".to_owned())
    })
}
