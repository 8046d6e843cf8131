//! The tests of one property, and their verdicts.

use std::path::PathBuf;
use std::thread;

use libtest_mimic::{Failed, Trial};

use crate::Report;
use crate::run::Test;
use crate::text::printable;

pub(super) fn of(test: Test) -> impl Iterator<Item = Trial> {
    let of_stored = move |path: PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        // A list of tests has one on each line.
        let name = format!("{}::{}", test.name(), printable(&file).replace('\n', r"\n"));
        trial(name, move || judge(test.run_stored(path)))
    };
    let whole = trial(test.name().to_owned(), move || {
        test.warn_of_orphans();
        let report = (test.property)(test.runner());
        match test.expected_panic {
            Some(expected) => judge_expected_failure(&report, expected),
            None => judge(report),
        }
    });
    let trials = test.stored_paths().into_iter().map(of_stored).chain([whole]);
    trials.map(move |trial| trial.with_ignored_flag(test.is_ignored))
}

/// As under libtest, a test has a thread of its name, with fresh thread-locals and the usual stack.
fn trial(name: String, run: impl FnOnce() -> Result<(), Failed> + Send + 'static) -> Trial {
    let thread = thread::Builder::new().name(name.clone());
    // The panic hook has already shown any panic that gets this far.
    Trial::test(name, || thread.spawn(run)?.join().unwrap_or(Err(Failed::without_message())))
}

fn judge(report: Report) -> Result<(), Failed> {
    if !report.passed() {
        return Err(report.into());
    }
    report.conclude();
    Ok(())
}

fn judge_expected_failure(report: &Report, expected: &str) -> Result<(), Failed> {
    let problem = match report.messages() {
        Some(messages) if messages.contains(expected) => return Ok(()),
        Some(_) => format!("panic did not contain expected string {expected:?}"),
        None => "test did not panic as expected".to_owned(),
    };
    Err(format!("{report}\nnote: {problem}").into())
}
