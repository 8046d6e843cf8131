//! What an exploring test tells `cargo nuif`: one JSON object a line, after the protocol's name.

use std::io::{self, Write as _};

use super::counterexample::Found;
use super::{Counterexample, EVENT_PREFIX};
use crate::case::{Cause, Failure};
use crate::explore::Reach;
use crate::source::named_inputs;
use crate::text::json_string as quoted;

pub(super) enum Event<'a> {
    Progress {
        cases: u64,
        reach: Reach,
    },
    /// It is stored, and is about to be shrunk.
    Found(&'a Failure),
    Finding(&'a Counterexample),
    Skipped(&'a str),
    Warning(&'a str),
    Error(&'a str),
}

impl Event<'_> {
    /// The command may be gone, in which case standard input has closed too.
    pub(super) fn send(&self) {
        let line = format!("\n{EVENT_PREFIX}{}\n", self.json());
        let _ = io::stdout().write_all(line.as_bytes());
    }

    fn json(&self) -> String {
        let of_failure = |Failure { cause, message, .. }: &Failure| {
            format!(r#""cause":{},"message":{}"#, quoted(&name_of(cause)), quoted(message))
        };
        let (name, fields) = match self {
            Self::Progress { cases, reach: Reach { covered, edges, files } } => (
                "progress",
                format!(r#""cases":{cases},"covered":{covered},"edges":{edges},"files":{files}"#),
            ),
            Self::Found(failure) => ("found", of_failure(failure)),
            Self::Finding(it) => {
                let inputs = named_inputs(&it.entries).into_iter().map(|(name, text)| {
                    format!(r#"{{"name":{},"text":{}}}"#, quoted(&name), quoted(&text))
                });
                let paths = it.paths.iter().map(|path| quoted(&path.to_string_lossy()));
                let fields = format!(
                    r#"{},"is_new":{},"inputs":[{}],"paths":[{}],"replay":{},"report":{}"#,
                    of_failure(&it.failure),
                    !matches!(it.found, Found::Stored),
                    inputs.collect::<Vec<_>>().join(","),
                    paths.collect::<Vec<_>>().join(","),
                    quoted(it.command.as_deref().unwrap_or_default()),
                    quoted(&it.to_string()),
                );
                ("finding", fields)
            }
            Self::Skipped(text) => ("skipped", format!(r#""text":{}"#, quoted(text))),
            Self::Warning(text) => ("warning", format!(r#""text":{}"#, quoted(text))),
            Self::Error(text) => ("error", format!(r#""text":{}"#, quoted(text))),
        };
        format!(r#"{{"event":"{name}",{fields}}}"#)
    }
}

fn name_of(cause: &Cause) -> String {
    match cause {
        Cause::Panic(Some(place)) => format!("panic at {place}"),
        Cause::Panic(None) => "panic".to_owned(),
        Cause::Error(wording) => [vec!["error"], wording.gist()].concat().join(" "),
        Cause::Found => "error".to_owned(),
        Cause::Crash(crash) => crash.name(),
    }
}
