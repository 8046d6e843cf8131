//! Making a counterexample last: its stored case, its fixture and the command that replays it.

use std::io;
use std::path::PathBuf;

use super::counterexample::{Counterexample, Found, named_inputs};
use super::mode::Mode;
use super::session::Session;
use crate::case::{Failure, Limits, Run};
use crate::fixture::Files;
use crate::store::{CaseFile, Stage};
use crate::tape::{Node, Token};
use crate::units::{size_text, time_text};

/// A longer token would not survive a log or a command line.
const LONGEST_TOKEN: usize = 60_000;

/// Stores and reports a counterexample, whose paths so far are those of its unshrunk case. That is
/// only removed once `tape`, which has been seen to fail, is written. `run` is a replay of it.
pub(super) fn keep(
    session: &mut Session,
    mut counterexample: Counterexample,
    run: &Run,
    tape: &[Node],
) {
    // A case whose shrinking was cut short goes on shrinking in the next run.
    let stage = if counterexample.cut_short.is_some() { Stage::Unshrunk } else { Stage::Final };
    let file =
        CaseFile { tape: tape.to_vec(), ..case_file(session, &counterexample.failure, run, stage) };
    if let (Some(saved), Some(store)) = (write(session, &file), &session.store) {
        let replaced = counterexample.paths.drain(..).filter(|path| *path != saved);
        replaced.for_each(|path| store.remove_unshrunk(&path));
        counterexample.paths.push(saved);
    }
    counterexample.paths.extend(fixture(session, &counterexample.failure, run));
    report(session, counterexample, Some(tape));
}

/// Adds a counterexample to the report, with the token of `tape` and the command that replays it.
pub(super) fn report(
    session: &mut Session,
    mut counterexample: Counterexample,
    tape: Option<&[Node]>,
) {
    counterexample.token = tape.map(|tape| Token::of(tape).to_string());
    counterexample.command = command(session, &counterexample);
    session.add_failure(counterexample);
}

fn command(session: &Session, of: &Counterexample) -> Option<String> {
    let Session { settings, report, .. } = session;
    let limits = session.limits().filter(|_| of.failure.cause.is_crash());
    let cargo =
        settings.test.map(|test| limits.map(variables).unwrap_or_default() + &test.command());
    let is_fresh =
        settings.mode == Mode::Check && matches!(of.found, Found::Fresh | Found::WhileShrinking);
    let setting = match of.token.as_ref().filter(|token| token.len() <= LONGEST_TOKEN) {
        Some(token) if settings.reads_environment => format!("NUIF_REPLAY={token}"),
        Some(token) => return Some(format!("Runner::new().replay(\"{token}\")")),
        None if is_fresh => format!("NUIF_SEED={} NUIF_CASES={}", report.seed, report.cases() + 1),
        None => return cargo,
    };
    Some(cargo.map_or(setting.clone(), |cargo| format!("{setting} {cargo}")))
}

/// The variables that put a replay under these limits, each with a space after it.
fn variables(Limits { timeout, memory }: Limits) -> String {
    let mut settings = "NUIF_ISOLATE=1 ".to_owned();
    if timeout != Limits::default().timeout {
        settings += &format!("NUIF_TIMEOUT={} ", time_text(timeout));
    }
    if memory != Limits::default().memory {
        settings += &format!("NUIF_MEMORY={} ", size_text(memory));
    }
    settings
}

pub(super) fn case_file(session: &Session, failure: &Failure, run: &Run, stage: Stage) -> CaseFile {
    CaseFile {
        property: session.report.name.clone(),
        stage,
        failure: failure.message.lines().next().unwrap_or_default().chars().take(200).collect(),
        inputs: named_inputs(&run.journal.entries),
        notes: run.journal.notes().cloned().collect(),
        limits: session.limits().filter(|_| failure.cause.is_crash()),
        tape: run.tape.clone(),
    }
}

/// A store that cannot be written earns one warning, and the verdict stays as it is.
pub(super) fn write(session: &mut Session, case: &CaseFile) -> Option<PathBuf> {
    let store = session.store.as_ref()?;
    match store.save_case(case) {
        Ok(path) => return Some(path),
        // It may fit once it has shrunk.
        Err(error)
            if error.kind() == io::ErrorKind::FileTooLarge && case.stage == Stage::Unshrunk => {}
        Err(error) => {
            let directory = session.shown(store.directory());
            session.warn(format!("cannot store the failure in {directory}: {error}"));
            session.store = None;
        }
    }
    None
}

fn fixture(session: &mut Session, failure: &Failure, run: &Run) -> Option<PathBuf> {
    let store = session.store.as_ref().filter(|_| !run.journal.stored.is_empty())?;
    let files = run.journal.stored.iter().filter_map(|value| value.files.clone());
    let values: Result<Vec<Files>, String> = files.map(|saved| Ok(saved?.0)).collect();
    let case = case_file(session, failure, run, Stage::Final);
    let saved = values
        .and_then(|values| store.save_fixture(&case, &values).map_err(|error| error.to_string()));
    saved.map_err(|cause| session.warn(format!("cannot store a fixture: {cause}"))).ok()
}
