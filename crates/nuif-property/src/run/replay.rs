//! Running what was kept: a token, stored cases and fixtures.

use std::path::{Path, PathBuf};

use super::counterexample::{Counterexample, Found};
use super::drift::{self, Replayed};
use super::mode::Mode;
use super::save;
use super::session::Session;
use super::triage::investigate;
use crate::case::{Cause, Fallible, Verdict, WorkerError};
use crate::source::{Detail, Journal, Rejection};
use crate::store::{self, Stage, Stored};
use crate::tape::Token;

/// Replays a token, or the case or the folder of cases at a path. A token has neither dots nor slashes.
pub(super) fn asked_for(session: &mut Session, text: &str) -> Fallible {
    let _span = tracing::info_span!("replay").entered();
    let setting =
        if session.settings.reads_environment { "NUIF_REPLAY" } else { "the replay token" };
    // Reports show paths from the workspace, and cargo starts a test in its package.
    let in_workspace =
        session.settings.test.and_then(|test| Some(test.workspace_dir()?.join(text)));
    let is_path = text.contains(['.', '/', '\\']);
    match [PathBuf::from(text)]
        .into_iter()
        .chain(in_workspace)
        .find(|path| is_path && path.exists())
    {
        Some(path) => store::entries_at(&path).iter().try_for_each(|path| stored(session, path)),
        None if is_path => {
            session.fail(format!("{setting} cannot be read: there is no file {text}"))
        }
        None => token(session, text, setting, Found::Replayed),
    }
}

/// `subject` says where the token comes from.
pub(super) fn token(session: &mut Session, token: &str, subject: &str, found: Found) -> Fallible {
    let choices = match Token::read(token) {
        Ok(choices) => choices,
        Err(cause) => return session.fail(format!("{subject} cannot be read: {cause}")),
    };
    let is_example = matches!(found, Found::Example(_));
    if is_example {
        session.head_other_output()
    } else {
        session.head_reported_output()
    }
    let journal = session.journal(Detail::Backtrace);
    let Replayed { script, run, drift } = drift::replay(session, &choices, &[], &journal)?;
    session.report.replayed += u64::from(!is_example);
    if let Some(drift) = drift {
        drift::announce(session, &choices, format!("{subject} has drifted: {drift}"));
    }
    session.seed_with(&run);
    let Some(failure) = run.verdict.failure() else { return Ok(()) };
    let counterexample = Counterexample::new(failure.clone(), &run.journal, found);
    if !is_example {
        return save::keep(session, counterexample, &run, &run.tape);
    }
    if session.host.worker.is_none() {
        session.final_run(script, Journal::default())?;
    }
    save::report(session, counterexample, Some(&run));
    Ok(())
}

pub(super) fn store(session: &mut Session) -> Fallible {
    let _span = tracing::info_span!("replay").entered();
    for stray in Vec::from_iter(session.store.iter().flat_map(|store| store.strays())) {
        session.warn(format!(
            "{} is not replayed, since its name does not end in `.case`",
            session.shown(&stray)
        ));
    }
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
    let result = match store::load(path) {
        Ok(stored) => session.within(stored.limits(), |session| judge(session, path, &stored)),
        // Another process may have replaced an unshrunk case since it was listed.
        Err(_) if path.symlink_metadata().is_err() => Ok(()),
        Err(cause) => session.fail(cannot_replay(session, path, &cause)),
    };
    result.map_err(|error| WorkerError(cannot_replay(session, path, &error.0)))
}

pub(super) fn cannot_replay(session: &Session, path: &Path, cause: &str) -> String {
    format!("cannot replay {}: {cause}", session.shown(path))
}

pub(super) fn run_stored(
    session: &mut Session,
    path: &Path,
    stored: &Stored,
) -> Fallible<Replayed> {
    let shown = stored.case.as_ref().map_or(&[][..], |case| &case.inputs);
    let journal = session.journal(Detail::Text).with_fixtures(&stored.values);
    let mut replayed = drift::replay(session, stored.choices(), shown, &journal)?;
    // While the case file beside it holds the same choices, an unread fixture loses nothing.
    let is_unread = replayed.run.journal.fixtures.iter().any(Option::is_some);
    if is_unread && (replayed.drift.is_some() || !path.with_extension("case").exists()) {
        replayed.drift = Some("the property no longer draws the values that it stores".to_owned());
    }
    Ok(replayed)
}

fn judge(session: &mut Session, path: &Path, stored: &Stored) -> Fallible {
    session.head_other_output();
    let Replayed { script, run, drift } = run_stored(session, path, stored)?;
    if let Verdict::Reject(Rejection::Unreadable(cause)) = &run.verdict {
        return session.fail(cannot_replay(session, path, cause));
    }
    session.report.replayed += 1;
    let has_fixture = store::fixture_beside(path).is_some();
    if let Some(drift) = &drift {
        let advice =
            if has_fixture { "; its fixture holds the value, so it may be deleted" } else { "" };
        let text = format!("{} has drifted: {drift}{advice}", session.shown(path));
        drift::announce(session, stored.choices(), text);
    }
    // The tape of a fixture does not hold its values.
    if stored.values.is_empty() {
        session.seed_with(&run);
    }
    let Some(failure) = run.verdict.failure() else { return Ok(()) };
    let is_unshrunk = stored.case.as_ref().is_some_and(|case| case.stage == Stage::Unshrunk);
    // A case that runs by itself leaves its shrinking and its fixture to the property's own test.
    let is_alone = matches!(session.settings.mode, Mode::Stored(_) | Mode::Replay(_));
    let is_known = session.report.failure_with(&failure.cause).is_some();
    if is_unshrunk && stored.values.is_empty() && !is_alone && !is_known {
        return investigate(session, script, failure.clone(), Found::Unshrunk(path.to_owned()));
    }
    let mut paths = vec![path.to_owned()];
    // The run that stored this case may have been killed before it wrote the fixture.
    if path.is_file() && !has_fixture && !is_unshrunk && !is_alone && drift.is_none() {
        paths.extend(save::fixture(session, failure, &run)?);
    }
    if let Some(known) = session.report.failure_with(&failure.cause) {
        paths.retain(|path| !known.paths.contains(path));
        known.paths.extend(paths);
        return Ok(());
    }
    let mut counterexample = Counterexample {
        paths,
        ..Counterexample::new(failure.clone(), &run.journal, Found::Stored)
    };
    // A second look at a hang would cost another timeout, and show nothing new.
    if failure.cause != Cause::HANG {
        let journal = Journal::new(Detail::Backtrace).with_fixtures(&stored.values);
        match session.final_run(script.clone(), journal)?.verdict {
            Verdict::Fail(again) if again.cause.is_like(&failure.cause) => {
                counterexample.failure = *again
            }
            _ => {
                counterexample.recurrence =
                    Some(session.recurrence(&script, &failure.cause, &stored.values)?)
            }
        }
    }
    // A token cannot stand for a fixture's values.
    save::report(session, counterexample, stored.values.is_empty().then_some(&run));
    Ok(())
}
