//! Settings, and the ways to start a run.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use super::fuzz::run_bytes;
use super::isolation::Isolation;
use super::report::Report;
use super::session::Session;
use super::test::Test;
use crate::execute::{Draws, Example, Failure, Outcome, Stages};
use crate::explore::Goal;
use crate::shrink::Limits;
use crate::source::{Detail, Journal, Script, usage_error};
use crate::{Generator, Source};

pub(super) const DEFAULT_CASES: u64 = 256;

/// Runs a property. `#[nuif_property]` builds one for you.
///
/// A runner reads no environment and stores nothing unless [`Runner::env`] or [`Runner::store`]
/// asks it to.
///
/// ```
/// use nuif_property::prelude::*;
///
/// let smallest = Runner::new().seed(7).find(vecs(any::<i64>()), |xs| xs.len() > 2);
/// assert_eq!(smallest, Some(vec![0, 0, 0]));
///
/// Runner::new().cases(50).check(|src| {
///     let text = src.draw(strings());
///     assert!(text.chars().count() <= text.len());
/// });
/// ```
#[derive(Clone, Debug)]
#[must_use = "a runner does nothing until `check`, `run` or `find` is called"]
pub struct Runner {
    pub(super) cases: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) shrink_time: Duration,
    pub(super) seed: Option<u64>,
    pub(super) task: Task,
    pub(super) isolation: Isolation,
    pub(super) store: Option<PathBuf>,
    pub(super) name: Option<String>,
    pub(super) shows_statistics: bool,
    pub(super) reduces_fixtures: bool,
    pub(super) coverage: Vec<(String, f64)>,
    pub(super) reads_environment: bool,
    pub(super) test: Option<Test>,
    pub(super) skipped_pass: Option<&'static str>,
}

/// What a run does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// Examples, the store and fresh cases.
    Check,
    /// The case of a token.
    Replay(String),
    /// One stored case or fixture.
    #[cfg_attr(not(feature = "harness"), expect(dead_code))]
    Stored(PathBuf),
    /// The case of a fuzzer's bytes, with no report.
    Fuzz(Vec<u8>),
    /// The case in a fuzzer's file.
    Import(PathBuf),
    /// With the directory of all corpora.
    Explore(Goal, PathBuf),
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner {
    /// A runner for 256 cases from a random seed.
    pub fn new() -> Self {
        Self {
            cases: None,
            time: None,
            shrink_time: Duration::from_secs(300),
            seed: None,
            task: Task::Check,
            isolation: Isolation::default(),
            store: None,
            name: None,
            shows_statistics: false,
            reduces_fixtures: false,
            coverage: Vec::new(),
            reads_environment: false,
            test: None,
            skipped_pass: None,
        }
    }

    /// How many fresh cases must pass. Rejected and stored cases do not count.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Generates cases for this long instead of a number of them. If both are set, the first to
    /// run out ends the run.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// How long one failure may shrink. The default is five minutes.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// Fixes the seed. The same seed gives the same run, within one version of this crate.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Runs only the case whose token a report printed.
    pub fn replay(self, token: impl Into<String>) -> Self {
        Self { task: Task::Replay(token.into()), ..self }
    }

    /// Keeps failures under `directory`, in a subdirectory named for the property, and runs those
    /// that are there first.
    pub fn store(self, directory: impl Into<PathBuf>) -> Self {
        Self { store: Some(directory.into()), ..self }
    }

    /// Names the property in reports and in the store. The default is the name of the thread,
    /// which under `cargo test` is the name of the test.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Prints a table of the [labels](Source::label) after the run.
    pub fn statistics(self) -> Self {
        Self { shows_statistics: true, ..self }
    }

    /// Reduces each stored fixture that fails, if its format has a
    /// [reducer](crate::fixture::Format::reducer). The result is stored beside it.
    pub fn reduce_fixtures(self) -> Self {
        Self { reduces_fixtures: true, ..self }
    }

    /// Fails the run if fewer than `share` (from 0 to 1) of its fresh cases have this label. If a
    /// [time](Runner::time) ends the run before 256 cases, or before a lower count, it only warns.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// Runner::new().cover("long", 0.05).check(|src| {
    ///     if src.draw(strings()).len() > 10 {
    ///         src.label("long");
    ///     }
    /// });
    /// ```
    #[track_caller]
    pub fn cover(mut self, label: impl Into<String>, share: f64) -> Self {
        if !(0.0..=1.0).contains(&share) {
            usage_error("cover", format_args!("the share {share} is not between 0 and 1"));
        }
        self.coverage.push((label.into(), share));
        self
    }

    /// For the benchmark that measures what each pass earns.
    #[doc(hidden)]
    pub fn without_pass(self, name: &'static str) -> Self {
        Self { skipped_pass: Some(name), ..self }
    }

    pub(super) fn shrink_limits(&self) -> Limits {
        Limits {
            time: self.shrink_time,
            confirmations: 1,
            detail: Detail::Choices,
            skipped_pass: self.skipped_pass,
        }
    }

    /// Checks a property that draws its own inputs.
    ///
    /// # Panics
    ///
    /// With the report, if the property fails.
    #[track_caller]
    pub fn check<R: Outcome>(&self, property: impl FnMut(&mut Source) -> R) {
        self.run(property).conclude();
    }

    /// Checks a property of one generated value. This shrinks with fewer runs than
    /// [`Runner::check`], since a candidate can be generated without running the property.
    ///
    /// # Panics
    ///
    /// With the report, if the property fails.
    #[track_caller]
    pub fn check_with<G: Generator<Value: Debug>, R: Outcome>(
        &self,
        generator: G,
        property: impl FnMut(G::Value) -> R,
    ) {
        self.run_with(generator, property).conclude();
    }

    /// [`Runner::check`], returning the report in place of a panic.
    pub fn run<R: Outcome>(&self, mut property: impl FnMut(&mut Source) -> R) -> Report {
        self.run_stages(Draws::Throughout, |_| (), &[], |(), src| property(src).into_error())
    }

    /// [`Runner::check_with`], returning the report in place of a panic.
    pub fn run_with<G: Generator<Value: Debug>, R: Outcome>(
        &self,
        generator: G,
        mut property: impl FnMut(G::Value) -> R,
    ) -> Report {
        self.run_stages(
            Draws::First,
            |src| src.draw_as("input", &generator),
            &[],
            |input, _| property(input).into_error(),
        )
    }

    /// What the attribute calls. The body gives the text of its error, if it returns one.
    #[doc(hidden)]
    pub fn run_stages<I>(
        &self,
        draws: Draws,
        inputs: impl Fn(&mut Source) -> I,
        examples: &[Example<'_, I>],
        mut body: impl FnMut(I, &mut Source) -> Option<String>,
    ) -> Report {
        let body = |inputs: I, src: &mut Source| body(inputs, src).map(Failure::error);
        let property = &mut Stages { draws, inputs, examples, body };
        if let Task::Fuzz(bytes) = &self.task {
            run_bytes(property, bytes);
            return Report::new(String::new(), 0, false);
        }
        Session::new(self, property).check()
    }

    /// The simplest value that satisfies `predicate`, or `None` if no case did. Nothing is stored.
    ///
    /// # Panics
    ///
    /// If the generator or the predicate panics, or if too many cases are rejected.
    #[track_caller]
    pub fn find<G: Generator>(
        &self,
        generator: G,
        mut predicate: impl FnMut(&G::Value) -> bool,
    ) -> Option<G::Value> {
        let inputs = |src: &mut Source| generator.generate(src);
        let body = |value: G::Value, _: &mut Source| predicate(&value).then(Failure::found);
        let mut property = Stages { draws: Draws::First, inputs, examples: &[], body };
        let tape = match Session::new(self, &mut property).find() {
            Ok(tape) => tape?,
            Err(report) => panic!("{report}"),
        };
        let mut src = Source::new();
        src.start_recording(Script::replay(&tape), Journal::default());
        Some(src.group(inputs))
    }
}
