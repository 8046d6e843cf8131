//! The order of a run's phases, and the state that they share.

use std::hash::{BuildHasher as _, RandomState};
use std::path::{Path, PathBuf};
use std::thread;

use super::counterexample::{Counterexample, Found};
use super::runner::{DEFAULT_CASES, Task};
use super::{Report, Runner};
use crate::execute::{Cause, Execute as _, Executor, Failure, Property, Verdict};
use crate::isolate::{self, Host};
use crate::search::{Ending, Search};
use crate::shrink::Shrinker;
use crate::source::{Detail, Journal, Script};
use crate::store::Store;
use crate::tape::Node;
use crate::text::relative;

pub(super) struct Session<'a> {
    pub(super) runner: &'a Runner,
    pub(super) executor: Host<'a>,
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
        Some(Store::new(self.own_directory(self.store.as_ref().filter(|_| is_wanted)?)))
    }

    /// This property's part of a store, or of a directory of corpora.
    pub(super) fn own_directory(&self, root: &Path) -> PathBuf {
        let mut directory = root.to_owned();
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
        directory
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(runner: &'a Runner, property: &'a mut dyn Property) -> Self {
        let seed = runner.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let shows_statistics = runner.shows_statistics && !matches!(runner.task, Task::Stored(_));
        let report = Report::new(runner.property_name(), seed, shows_statistics);
        let executor = Host { local: Executor::new(property), worker: runner.own_worker() };
        Self { runner, executor, store: runner.open_store(), report, is_under_heading: false }
    }

    pub(super) fn check(mut self) -> Report {
        match self.runner.test {
            Some(test) if isolate::is_worker_of(&test.name()) => {
                isolate::serve(&mut self.executor.local)
            }
            None if self.runner.isolation.is_wanted == Some(true) => {
                self.report.warnings.push("only a `#[nuif_property]` can be isolated".to_owned());
            }
            _ => {}
        }
        let _span =
            tracing::info_span!("property", name = self.report.name, seed = self.report.seed)
                .entered();
        match &self.runner.task {
            Task::Replay(token) => self.replay_token(token),
            Task::Stored(path) => self.replay_stored(path),
            Task::Import(path) => self.import(path),
            Task::Explore(goal, corpora) if self.runner.test.is_some() => {
                self.explore(*goal, corpora)
            }
            Task::Check | Task::Explore(..) | Task::Fuzz(_) => self.run_phases(),
        }
        self.finish_report();
        self.report
    }

    pub(super) fn finish_report(&mut self) {
        let workspace = self.workspace();
        self.report
            .failures
            .iter_mut()
            .for_each(|failure| failure.workspace.clone_from(&workspace));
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

    /// Runs fresh cases until the budget ends or one fails. The script gives that one again.
    fn generate(&mut self) -> Option<(Script, Failure)> {
        let Runner { cases, time, .. } = *self.runner;
        let cases = cases.unwrap_or(if time.is_some() { u64::MAX } else { DEFAULT_CASES });
        let (statistics, ending) =
            self.executor.search(Search { seed: self.report.seed, cases, time });
        self.report.statistics = statistics;
        match ending {
            Ending::Failure(script, failure) => return Some((*script, failure)),
            Ending::Problem(problem) => self.report.problems.push(problem),
            Ending::Budget => {}
        }
        None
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
        for index in 0..self.executor.local.example_count() {
            self.head_other_output();
            let run = self.executor.run_example(index, Journal::new(Detail::Backtrace));
            match run.verdict {
                Verdict::Pass => {}
                Verdict::Fail(failure) => {
                    if self.executor.worker.is_none() {
                        self.head_reported_output();
                        self.executor.run_example(index, Journal::default());
                    }
                    let mut example =
                        Counterexample::new(*failure, &run.journal, Found::Example(index + 1));
                    example.command = self.command(None, &example);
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
