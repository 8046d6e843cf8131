//! What a test tells `cargo nuif cases` of its stored cases: one JSON object a line.

use std::io::{self, Write as _};
use std::path::Path;

use super::drift::Replayed;
use super::mode::{AUDIT_PREFIX, Audit};
use super::replay::{cannot_replay, run_stored, stored_paths};
use super::session::Session;
use crate::case::{Fallible, Verdict};
use crate::source::{Rejection, named_inputs};
use crate::store::{self, CaseFile, Stage, Stored};
use crate::tape::Named;
use crate::text::json_string;

pub(super) fn run(session: &mut Session, audit: Audit) -> Fallible {
    for folder in session.store.iter().flat_map(|store| store.directories()) {
        send("folder", &format!(r#","path":{}"#, json_string(&folder.to_string_lossy())));
    }
    for path in stored_paths(session) {
        match store::load(&path) {
            Err(cause) => send_case(&path, "damaged", &cause, 0, false),
            Ok(stored) => {
                let result =
                    session.within(stored.limits(), |it| examine(it, &path, &stored, audit));
                result.or_else(|error| session.fail(cannot_replay(session, &path, &error.0)))?;
            }
        }
    }
    for problem in session.report.problems.drain(..) {
        send("error", &format!(r#","text":{}"#, json_string(&problem)));
    }
    send("done", "");
    Ok(())
}

fn examine(session: &mut Session, path: &Path, stored: &Stored, audit: Audit) -> Fallible {
    let Replayed { run, drift, .. } = run_stored(session, path, stored)?;
    let is_unshrunk = stored.case.as_ref().is_some_and(|case| case.stage == Stage::Unshrunk);
    let (state, detail) = match (&run.verdict, &drift) {
        (Verdict::Reject(Rejection::Unreadable(cause)), _) => ("damaged", cause.as_str()),
        // One that has drifted and fails all the same still guards against something.
        (Verdict::Fail(failure), _) => (
            if is_unshrunk { "unshrunk" } else { "fails" },
            failure.message.lines().next().unwrap_or_default(),
        ),
        (_, Some(drift)) => ("drifted", drift.as_str()),
        (_, None) => ("fixed", ""),
    };
    let old = stored.case.as_ref().filter(|case| case.choices.labels.is_none());
    let Some(old) = old.filter(|_| audit == Audit::Upgrade && drift.is_none()) else {
        send_case(path, state, detail, stored.choices().version(), false);
        return Ok(());
    };
    // A replay passes over the choices of a fixture's values. They are kept if they still hold.
    let alone = Stored { case: Some(old.clone()), values: Vec::new() };
    let whole =
        (!stored.values.is_empty()).then(|| run_stored(session, path, &alone)).transpose()?;
    let run = whole.as_ref().filter(|it| it.drift.is_none()).map_or(&run, |it| &it.run);
    let choices = Named::new(&run.tape, &run.journal.names);
    let case = CaseFile { choices, inputs: named_inputs(&run.journal.entries), ..old.clone() };
    match session.store.as_ref().map(|store| store.upgrade(path, &case)) {
        Some(Ok(path)) => send_case(&path, state, detail, case.choices.version(), true),
        Some(Err(error)) => {
            session.fail(format!("cannot upgrade {}: {error}", session.shown(path)))?
        }
        None => {}
    }
    Ok(())
}

/// A damaged file has no version.
fn send_case(path: &Path, state: &str, detail: &str, version: u32, is_upgraded: bool) {
    let (path, detail) = (json_string(&path.to_string_lossy()), json_string(detail));
    let fields = format!(r#""state":"{state}","detail":{detail},"version":{version}"#);
    send("case", &format!(r#","path":{path},{fields},"upgraded":{is_upgraded}"#));
}

/// The line feed in front parts it from whatever a case has printed.
fn send(event: &str, fields: &str) {
    let line = format!("\n{AUDIT_PREFIX}{{\"event\":\"{event}\"{fields}}}\n");
    let _ = io::stdout().write_all(line.as_bytes());
}
