//! The file of `NUIF_OBSERVE`: lines of JSON in Hypothesis's observation format, which Tyche reads.
//!
//! Each run has a file of its own, so runs on other threads and in other processes cannot get in its
//! way. A test and its worker share the file, but take turns.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{self, Path};
use std::process;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::case::{Cause, Verdict};
use crate::source::{Entry, Observations, named_inputs, shortened};
use crate::text::json_string;

/// How much of a property's name goes into that of its file, which file systems limit.
const LONGEST_NAME: usize = 100;

/// The log of one run. It can be sent to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Log {
    /// Absolute, since a case may change the working directory. Messages can carry only Unicode.
    path: String,
    property: String,
    /// Since the Unix epoch. A viewer tells the runs of a property apart by it.
    run_start: Duration,
}

impl Log {
    /// Makes the directory and an empty file in it. The error is a warning for the user.
    pub(crate) fn create(directory: &Path, property: &str) -> Result<Self, String> {
        let run_start = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let plain = |it: char| if it.is_ascii_alphanumeric() { it } else { '_' };
        let name: String = property.chars().map(plain).take(LONGEST_NAME).collect();
        let file = format!("{name}-{}-{}.jsonl", run_start.as_nanos(), process::id());

        let directory = path::absolute(directory).map_err(|error| warning(directory, &error))?;
        let path = directory.join(file).into_os_string().into_string();
        let path = path.map_err(|_| warning(&directory, &io::Error::other("it is not UTF-8")))?;
        fs::create_dir_all(&directory)
            .and_then(|()| File::options().append(true).create(true).open(&path))
            .map_err(|error| warning(&directory, &error))?;
        Ok(Self { path, property: property.to_owned(), run_start })
    }
}

fn warning(path: &Path, error: &io::Error) -> String {
    format!("NUIF_OBSERVE: cannot write to {}: {error}", path.display())
}

/// What the log says of one case.
pub(crate) struct Line<'a> {
    pub(crate) verdict: &'a Verdict,
    pub(crate) entries: &'a [Entry],
    pub(crate) observations: &'a Observations,
    pub(crate) how_generated: &'a str,
    pub(crate) elapsed: Option<Duration>,
}

impl Line<'_> {
    fn status(&self) -> (&'static str, String) {
        match self.verdict {
            Verdict::Pass => ("passed", String::new()),
            Verdict::Reject(cause) => ("gave_up", format!("rejected by {cause}")),
            Verdict::Misuse(message) => ("gave_up", message.clone()),
            Verdict::Fail(failure) => match &failure.cause {
                Cause::Panic(Some(place)) => {
                    ("failed", format!("panicked at {place}: {}", failure.message))
                }
                _ => ("failed", failure.message.clone()),
            },
        }
    }

    fn features(&self) -> String {
        let Observations { labels, score, .. } = self.observations;
        // JSON has no infinity, and a score is never NaN.
        let score = score.map(|score| ("target", format!("{:?}", score.clamp(f64::MIN, f64::MAX))));
        object(score.into_iter().chain(labels.iter().map(|label| (&**label, string("")))))
    }
}

pub(crate) struct Writer {
    log: Log,
    file: File,
}

/// Each error is a warning for the user.
impl Writer {
    pub(crate) fn open(log: &Log) -> Result<Self, String> {
        match File::options().append(true).open(&log.path) {
            Ok(file) => Ok(Self { log: log.clone(), file }),
            Err(error) => Err(warning(log.path.as_ref(), &error)),
        }
    }

    pub(crate) fn case(&mut self, line: &Line) -> Result<(), String> {
        let (status, reason) = line.status();
        let inputs = named_inputs(line.entries);
        let shown = Vec::from_iter(inputs.iter().map(|(name, text)| format!("{name} = {text}")));
        let arguments = inputs.iter().map(|(name, text)| (name.as_str(), json_string(text)));
        let timing = line.elapsed.map(|time| ("execute:test", time.as_secs_f64().to_string()));
        let notes = Vec::from_iter(line.entries.iter().filter_map(Entry::note).map(string));
        let fields = vec![
            ("status", string(status)),
            ("status_reason", string(&reason)),
            ("representation", string(&shown.join("\n"))),
            ("arguments", object(arguments)),
            ("how_generated", string(line.how_generated)),
            ("features", line.features()),
            ("coverage", "null".to_owned()),
            ("timing", object(timing)),
            ("metadata", object([("notes", format!("[{}]", notes.join(",")))])),
        ];
        self.write("test_case", fields)
    }

    pub(crate) fn info(&mut self, title: &str, content: &str) -> Result<(), String> {
        self.write("info", vec![("title", string(title)), ("content", string(content))])
    }

    /// Nothing is buffered, since the next case may crash the process.
    fn write(&mut self, kind: &str, fields: Vec<(&str, String)>) -> Result<(), String> {
        let Self { log, file } = self;
        let common = [
            ("type", string(kind)),
            ("property", string(&log.property)),
            ("run_start", log.run_start.as_secs_f64().to_string()),
        ];
        let line = object(common.into_iter().chain(fields)) + "\n";
        let written = file.metadata().and_then(|before| {
            // A full disk must not leave half a line, for which a viewer would refuse the file.
            file.write_all(line.as_bytes()).inspect_err(|_| _ = file.set_len(before.len()))
        });
        written.map_err(|error| warning(log.path.as_ref(), &error))
    }
}

fn string(text: &str) -> String {
    json_string(&shortened(text.to_owned()))
}

/// The values are JSON already. A name that comes again, as that of a draw in a loop does, gets its
/// position added, since readers keep only one value for each name.
fn object<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let mut names = BTreeSet::new();
    let fields = (1..).zip(fields).map(|(position, (name, value))| match names.insert(name) {
        true => format!("{}:{value}", string(name)),
        false => format!("{}:{value}", string(&format!("{name} ({position})"))),
    });
    format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_label_and_score_give_one_line_of_json_with_distinct_names() {
        let labels = vec!["target".into(), "\"\\\n\0\u{85}\u{2028}é".into()];
        let line = Line {
            verdict: &Verdict::Pass,
            entries: &[],
            observations: &Observations { labels, score: Some(f64::NEG_INFINITY) },
            how_generated: "",
            elapsed: None,
        };
        assert_eq!(
            line.features(),
            r#"{"target":-1.7976931348623157e308,"target (2)":"","\"\\\n\u0000\u0085\u2028é":""}"#
        );
    }

    #[test]
    fn long_text_is_cut() {
        assert!(string(&"x".repeat((1 << 16) + 5)).ends_with("x… (5 more bytes)\""));
    }

    #[test]
    fn any_name_gives_a_file_in_the_directory() {
        let directory = tempfile::tempdir().unwrap();
        let log = Log::create(directory.path(), &"../é:".repeat(99)).unwrap();
        assert_eq!(Path::new(&log.path).parent(), Some(directory.path()));
    }
}
