//! Having a property's test replay its stored cases and say how each stands.

use std::path::PathBuf;

use nuif_property::__command::AUDIT_PREFIX;
use serde::Deserialize;

use super::case::Case;
use crate::explore::error::Error;
use crate::explore::property::Property;
use crate::process;

/// How many lines of standard error are shown of a test that gives no answer.
const LAST_WORDS: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Task {
    List,
    Upgrade,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Folder { path: PathBuf },
    Case(Case),
    Error { text: String },
    Done,
}

#[derive(Default)]
pub(super) struct Audit {
    /// The folders that the property reads.
    pub(super) folders: Vec<PathBuf>,
    pub(super) cases: Vec<Case>,
    pub(super) errors: Vec<Error>,
}

impl Audit {
    pub(super) fn of(property: &Property, task: Task) -> Result<Self, Error> {
        let task = match task {
            Task::List => "list",
            Task::Upgrade => "upgrade",
        };
        let output = process::run(property.command().env("NUIF_AUDIT", task))?;
        let failed = |cause| Error::Audit { property: property.to_string(), cause };
        // A relative store starts from where the test ran.
        let directory = &property.binary.directory;
        let mut audit = Self::default();
        let stdout = String::from_utf8_lossy(&output.stdout);
        for json in stdout.lines().filter_map(|line| line.strip_prefix(AUDIT_PREFIX)) {
            match serde_json::from_str(json) {
                Ok(Event::Folder { path }) => audit.folders.push(directory.join(path)),
                Ok(Event::Case(case)) => audit.cases.push(Case {
                    path: directory.join(case.path),
                    property: Some(property.name.clone()),
                    // A damaged file is said to have version 0.
                    version: case.version.filter(|version| *version > 0),
                    ..case
                }),
                Ok(Event::Error { text }) => audit.errors.push(failed(text)),
                Ok(Event::Done) => return Ok(audit),
                Err(error) => {
                    audit.errors.push(failed(format!("its answer is unreadable: {error}")))
                }
            }
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<_> = stderr.lines().filter(|line| !line.is_empty()).collect();
        let last_words = &lines[lines.len().saturating_sub(LAST_WORDS)..];
        audit.errors.push(failed(format!(
            "its test died, or its nuif-property is of another release than this command ({}){}",
            output.status,
            last_words.iter().map(|line| format!("\n  {line}")).collect::<String>(),
        )));
        Ok(audit)
    }
}
