//! The tests of one property, and their verdicts.

use std::path::PathBuf;
use std::time::Duration;

use libtest_mimic::Failed;

use crate::Report;
use crate::run::Test;
use crate::text::printable;

type Verdict = Result<(), Failed>;

/// One line of the list of tests: a property, or one of its stored cases.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) test: Test,
    pub(super) body: Box<dyn FnOnce() -> Verdict + Send>,
}

/// An entry that has run.
pub(super) struct Outcome {
    pub(super) name: String,
    pub(super) test: Test,
    pub(super) time: Duration,
    pub(super) verdict: Verdict,
}

pub(super) fn all_of(test: Test) -> impl Iterator<Item = Entry> {
    let of_stored = move |path: PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        // A list of tests has one on each line.
        let name = format!("{}::{}", test.name(), printable(&file).replace('\n', r"\n"));
        Entry { name, test, body: Box::new(move || judge(test.run_stored(path))) }
    };
    let body = Box::new(move || {
        test.warn_of_orphans();
        let report = (test.property)(test.runner());
        match test.expected_panic {
            Some(expected) => judge_expected_failure(&report, expected),
            None => judge(report),
        }
    });
    let whole = Entry { name: test.name().to_owned(), test, body };
    test.stored_paths().into_iter().map(of_stored).chain([whole])
}

fn judge(report: Report) -> Verdict {
    if !report.passed() {
        return Err(report.into());
    }
    report.conclude();
    Ok(())
}

fn judge_expected_failure(report: &Report, expected: &str) -> Verdict {
    let problem = match report.messages() {
        Some(messages) if messages.contains(expected) => return Ok(()),
        Some(_) => format!("panic did not contain expected string {expected:?}"),
        None => "test did not panic as expected".to_owned(),
    };
    Err(format!("{report}\nnote: {problem}").into())
}
