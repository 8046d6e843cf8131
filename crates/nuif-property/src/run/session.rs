//! The order of a run's phases, and the state that they share.

use std::hash::{BuildHasher as _, RandomState};
use std::path::{Path, PathBuf};
use std::thread;

use super::counterexample::{Counterexample, Found};
use super::runner::DEFAULT_CASES;
use super::{Report, Runner};
use crate::execute::{Cause, Execute as _, Executor, Property, Verdict};
use crate::shrink::Shrinker;
use crate::source::{Detail, Journal};
use crate::store::Store;
use crate::tape::Node;
use crate::text::relative;

pub(super) struct Session<'a> {
    pub(super) runner: &'a Runner,
    pub(super) executor: Executor<'a>,
    pub(super) store: Option<Store>,
    pub(super) report: Report,
    /// Whether the last heading that was printed is that of a reported case.
    pub(super) is_under_heading: bool,
}

impl Runner {
    fn property_name(&self) -> String {
        let of_thread = || thread::current().name().unwrap_or("property").to_owned();
        self.name.clone().unwrap_or_else(of_thread)
    }

    pub(super) fn open_store(&self) -> Option<Store> {
        // An expected failure is a pass, and a passing run creates no files.
        let is_wanted = self.test.is_none_or(|test| test.expected_panic.is_none());
        let mut directory = self.store.clone().filter(|_| is_wanted)?;
        directory.extend(self.test.map(|test| test.target_directory()));
        let is_portable = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
        let name = self
            .property_name()
            .replace("r#", "")
            .replace("::", ".")
            .replace(|c| !is_portable(c), "_");
        directory.push(if name.starts_with('.') || name.is_empty() {
            format!("_{name}")
        } else {
            name
        });
        Some(Store::new(directory))
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(runner: &'a Runner, property: &'a mut dyn Property) -> Self {
        let seed = runner.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let shows_statistics = runner.shows_statistics && runner.only.is_none();
        let report = Report::new(runner.property_name(), seed, shows_statistics);
        let (executor, store) = (Executor::new(property), runner.open_store());
        Self { runner, executor, store, report, is_under_heading: false }
    }

    pub(super) fn check(mut self) -> Report {
        let _span =
            tracing::info_span!("property", name = self.report.name, seed = self.report.seed)
                .entered();
        match (&self.runner.replay, &self.runner.only) {
            (Some(token), _) => self.replay_token(token),
            (None, Some(path)) => self.replay_stored(path),
            (None, None) => self.run_phases(),
        }
        let workspace = self.workspace();
        self.report
            .failures
            .iter_mut()
            .for_each(|failure| failure.workspace.clone_from(&workspace));
        self.report
    }

    fn workspace(&self) -> Option<PathBuf> {
        self.runner.test?.workspace_dir()
    }

    /// A path as a report shows it.
    pub(super) fn shown(&self, path: &Path) -> String {
        relative(path, self.workspace().as_deref())
    }

    fn run_phases(&mut self) {
        self.run_examples();
        if self.runner.reduces_fixtures {
            self.reduce_fixtures();
        }
        self.replay_store();
        if self.report.failures.is_empty() {
            match self.generate() {
                Some((script, failure)) => self.investigate(script, failure, Found::Fresh),
                None => self.check_coverage(),
            }
        }
    }

    /// Searches and shrinks, with none of the runs that only a report needs.
    pub(super) fn find(mut self) -> Result<Option<Vec<Node>>, Box<Report>> {
        self.store = None;
        let Some((script, failure)) = self.generate() else {
            return if self.report.passed() { Ok(None) } else { Err(Box::new(self.report)) };
        };
        if failure.cause != Cause::Found {
            self.investigate(script, failure, Found::Fresh);
            return Err(Box::new(self.report));
        }
        let tape = self.executor.parse(script, Journal::default()).tape;
        let limits = self.runner.shrink_limits();
        Ok(Some(
            Shrinker::new(&mut self.executor, tape, Cause::Found, limits, &mut |_, _| ())
                .shrink()
                .tape,
        ))
    }

    fn run_examples(&mut self) {
        for index in 0..self.executor.example_count() {
            self.head_other_output();
            let run = self.executor.run_example(index, Journal::new(Detail::Backtrace));
            match run.verdict {
                Verdict::Pass => {}
                Verdict::Fail(failure) => {
                    self.head_reported_output();
                    self.executor.run_example(index, Journal::default());
                    let mut example =
                        Counterexample::new(*failure, &run.journal, Found::Example(index + 1));
                    example.command = self.runner.test.map(|test| test.command());
                    self.report.failures.push(example);
                }
                Verdict::Reject(cause) => {
                    self.report
                        .problems
                        .push(format!("example {} was rejected by {cause}", index + 1));
                }
                Verdict::Misuse(message) => self.report.problems.push(message),
            }
        }
    }

    fn check_coverage(&mut self) {
        let shortfalls = self
            .runner
            .coverage
            .iter()
            .filter_map(|(label, share)| self.report.statistics.shortfall(label, *share));
        // A slow machine must not fail the test by leaving too few cases to judge.
        let enough = self.runner.cases.unwrap_or(DEFAULT_CASES).min(DEFAULT_CASES);
        if self.runner.time.is_some() && self.report.cases() < enough {
            self.report.warnings.extend(shortfalls.map(|it| format!("{it}, but time ran out")));
        } else {
            self.report.problems.extend(shortfalls);
        }
    }
}
