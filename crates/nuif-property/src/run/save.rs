//! Making a counterexample last: its stored case, its fixture and the command that replays it.

use std::io;
use std::path::{Path, PathBuf};

use super::counterexample::{Counterexample, Found};
use super::mode::Mode;
use super::session::Session;
use crate::case::{Execute as _, Failure, Fallible, Limits, Run};
use crate::fixture::Files;
use crate::source::{Detail, Journal, named_inputs};
use crate::store::{CaseFile, Stage};
use crate::supply::Script;
use crate::tape::{Named, Node, Token};
use crate::units::{size_text, time_text};

/// A longer token would not survive a log or a command line.
const LONGEST_TOKEN: usize = 60_000;
const BEFORE_THE_MAP: &str = "holds the value from before a `map`, and not the input that is shown";

/// Stores and reports a counterexample, whose paths so far are those of its unshrunk case. That is
/// only removed once `tape`, which has been seen to fail, is written. `run` is a replay of it.
pub(super) fn keep(
    session: &mut Session,
    mut counterexample: Counterexample,
    run: &Run,
    tape: &[Node],
) -> Fallible {
    // A case whose shrinking was cut short goes on shrinking in the next run.
    let stage = if counterexample.cut_short.is_some() { Stage::Unshrunk } else { Stage::Final };
    let mut file = case_file(session, &counterexample.failure, run, stage);
    file.choices = Named::new(tape, &run.journal.names);
    if let Some(saved) = write(session, &file, counterexample.paths.first().map(PathBuf::as_path)) {
        counterexample.paths = vec![saved];
    }
    let fixture = fixture(session, &counterexample.failure, run);
    counterexample.paths.extend(fixture.clone().ok().flatten());
    counterexample.token = Some(file.token());
    report(session, counterexample, None);
    fixture.map(drop)
}

/// Adds a counterexample to the report, with the command that replays it. `run` gives its token.
pub(super) fn report(session: &mut Session, mut counterexample: Counterexample, run: Option<&Run>) {
    if let Some(run) = run {
        counterexample.token = Some(token(run));
    }
    counterexample.command = command(session, &counterexample, counterexample.token.as_deref());
    session.add_failure(counterexample);
}

pub(super) fn token(run: &Run) -> String {
    Token::of(&Named::new(&run.tape, &run.journal.names)).to_string()
}

/// What replays a counterexample: by its token, or by its seed if that is too long.
pub(super) fn command(
    session: &Session,
    of: &Counterexample,
    token: Option<&str>,
) -> Option<String> {
    let Session { settings, report, .. } = session;
    let limits = session.limits().filter(|_| of.failure.cause.is_crash());
    let cargo =
        settings.test.map(|test| limits.map(variables).unwrap_or_default() + &test.command());
    let is_fresh =
        settings.mode == Mode::Check && matches!(of.found, Found::Fresh | Found::WhileShrinking);
    // An example that has been through the shrinker is not stored, and runs first as it is.
    if matches!(of.found, Found::Example(_)) && of.counts.is_some() {
        return cargo;
    }
    let setting = match token.filter(|token| token.len() <= LONGEST_TOKEN) {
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
        failure: failure.headline(),
        inputs: named_inputs(&run.journal.entries),
        notes: run.journal.notes().map(str::to_owned).collect(),
        limits: session.limits().filter(|_| failure.cause.is_crash()),
        choices: Named::new(&run.tape, &run.journal.names),
        comments: Vec::new(),
    }
}

/// A store that cannot be written earns one warning, and the verdict stays as it is.
pub(super) fn write(
    session: &mut Session,
    case: &CaseFile,
    replacing: Option<&Path>,
) -> Option<PathBuf> {
    let store = session.store.as_ref()?;
    match store.save_case(case, replacing) {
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

/// Stores the values of a failing run as themselves, if they still fail once they are read back.
pub(super) fn fixture(
    session: &mut Session,
    failure: &Failure,
    run: &Run,
) -> Fallible<Option<PathBuf>> {
    if session.store.is_none() || run.journal.stored.is_empty() {
        return Ok(None);
    }
    let refuse = |session: &mut Session, cause: &str| {
        session.warn(format!("cannot store a fixture: {cause}; the choices are kept"));
        Ok(None)
    };
    let files = run.journal.stored.iter().filter_map(|value| value.files.clone());
    let values: Vec<Files> = match files.map(|saved| Ok(saved?.0)).collect::<Result<_, String>>() {
        Ok(values) => values,
        Err(cause) => return refuse(session, &cause),
    };
    let mut case = case_file(session, failure, run, Stage::Final);
    session.head_other_output();
    let read_back = session
        .host
        .run(Script::by_name(&case.choices), Journal::new(Detail::Text).with_fixtures(&values))?;
    if !read_back.verdict.fails_with(&failure.cause) {
        return refuse(
            session,
            "once its value is read back, the case no longer fails in this way",
        );
    }
    // A format may lose what does not matter, and later runs are held to what it gives back.
    case.inputs = named_inputs(&read_back.journal.entries);
    let is_mapped = run.journal.stored.iter().any(|value| value.is_mapped);
    case.notes.extend(is_mapped.then(|| format!("This fixture {BEFORE_THE_MAP}.")));
    let Some(store) = &session.store else { return Ok(None) };
    match store.save_fixture(&case, &values) {
        Ok(path) if is_mapped => {
            session.warn(format!(
                "{} {BEFORE_THE_MAP}; put `stored_as` last to store that one",
                session.shown(&path)
            ));
            Ok(Some(path))
        }
        Ok(path) => Ok(Some(path)),
        Err(error) => refuse(session, &error.to_string()),
    }
}
