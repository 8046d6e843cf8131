//! Reducing the fixtures that fail. They have no choices to shrink, so their format does the work.

use std::path::Path;

use super::drift::Replayed;
use super::session::Session;
use super::{replay, save};
use crate::case::{Execute as _, Fallible, Part, Request};
use crate::fixture::Files;
use crate::source::{Detail, Journal};
use crate::store::{self, Stage, Stored};

pub(super) fn fixtures(session: &mut Session) -> Fallible {
    let _span = tracing::info_span!("reduce").entered();
    let paths = session.store.as_ref().and_then(|store| store.list().ok()).unwrap_or_default();
    for path in paths.iter().filter(|path| path.is_dir()) {
        // The replay that follows reports a fixture that cannot be read.
        let Ok(stored) = store::load(path) else { continue };
        session.within(stored.limits(), |session| fixture(session, path, &stored))?;
    }
    Ok(())
}

/// Stores a smaller fixture that fails in the same way, if there is one. It is replayed at once, so
/// that the report shows it and not its original.
fn fixture(session: &mut Session, path: &Path, stored: &Stored) -> Fallible {
    let warn = |session: &mut Session, cause: &str| {
        session.warn(format!("cannot reduce {}: {cause}", session.shown(path)));
        Ok(())
    };
    session.head_other_output();
    let Replayed { script, run: first, .. } = replay::run_stored(session, path, stored)?;
    let request = |part: Part, detail: Detail, values: &[Files]| {
        Request::of(part, script.clone(), Journal::new(detail).with_fixtures(values))
    };
    let (host, plan) = (&mut session.host, session.settings.shrink_plan());
    let Some(failure) = first.verdict.failure() else { return Ok(()) };
    // A function cannot come from a worker, so reducers are looked up here, without the body.
    let inputs = request(Part::Inputs, Detail::Summaries, &stored.values);
    let here = host.worker.is_some().then(|| host.local.record(inputs));
    let formats = &here.as_ref().unwrap_or(&first).journal.stored;
    if formats.iter().all(|format| format.reducer.is_none()) {
        return warn(session, "its format has no reducer");
    }

    let mut values = stored.values.clone();
    for (index, format) in formats.iter().enumerate().take(values.len()) {
        let Some(reduce) = format.reducer else { continue };
        let (mut trial, mut error) = (values.clone(), None);
        let reduced = reduce(&values[index], &mut |files| {
            (plan.started.elapsed() < plan.time && error.is_none()).then_some(())?;
            trial[index] = files.clone();
            let run = host.execute(request(Part::Whole, Detail::Choices, &trial));
            Some(run.map_err(|cause| error = Some(cause)).ok()?.verdict.fails_with(&failure.cause))
        });
        match (reduced, error) {
            (_, Some(error)) => return Err(error),
            (Ok(files), None) => values[index] = files,
            (Err(cause), None) => return warn(session, &cause.to_string()),
        }
    }
    if values == stored.values {
        return Ok(());
    }

    let last = host.execute(request(Part::Whole, Detail::Text, &values))?;
    let case =
        save::case_file(session, last.verdict.failure().unwrap_or(failure), &last, Stage::Final);
    match session.store.as_ref().map(|store| store.save_fixture(&case, &values)) {
        Some(Ok(reduced)) => replay::stored(session, &reduced),
        Some(Err(error)) => warn(session, &error.to_string()),
        None => Ok(()),
    }
}
