//! The public way to set up and start a run.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use super::mode::Mode;
use super::session::Session;
use super::settings::Settings;
use super::{Report, fuzz, phases};
use crate::case::{Draws, Example, Executor, Failure, Outcome, Stages, tape_of};
use crate::source::{Generator, Source, Stop, usage_error};
use crate::supply::Script;
use crate::text::printable;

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
#[derive(Clone, Debug, Default)]
#[must_use = "a runner does nothing until `check`, `run` or `find` is called"]
pub struct Runner(pub(super) Settings);

impl Runner {
    /// A runner for 256 cases from a random seed, or for all cases if there are fewer.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many fresh cases must pass. Rejected and stored cases do not count. A count that is stated
    /// is spent in full, even if the generators have fewer values and some must repeat.
    pub fn cases(self, cases: u64) -> Self {
        Self(Settings { cases: Some(cases), ..self.0 })
    }

    /// Generates cases for this long instead of a number of them. If both are set, the first to
    /// run out ends the run.
    pub fn time(self, time: Duration) -> Self {
        Self(Settings { time: Some(time), ..self.0 })
    }

    /// How long one failure may shrink. The default is five minutes.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self(Settings { shrink_time: Some(shrink_time), ..self.0 })
    }

    /// Fixes the seed. The same seed gives the same run, within one version of this crate.
    pub fn seed(self, seed: u64) -> Self {
        Self(Settings { seed: Some(seed), ..self.0 })
    }

    /// Runs only the case whose token a report printed, or the stored case at this path.
    pub fn replay(self, token: impl Into<String>) -> Self {
        Self(Settings { mode: Mode::Replay(token.into()), ..self.0 })
    }

    /// Keeps failures under `directory`, in a subdirectory named for the property, and runs those
    /// that are there first.
    pub fn store(self, directory: impl Into<PathBuf>) -> Self {
        Self(Settings { store: Some(directory.into()), ..self.0 })
    }

    /// Names the property in reports and in the store. The default is the name of the thread,
    /// which under `cargo test` is the name of the test.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self(Settings { name: Some(name.into()), ..self.0 })
    }

    /// Prints what was tested after the run: the [labels](Source::label), how many cases were
    /// distinct, what was rejected or discarded and where, the sizes of the inputs, and the variants
    /// and rules that never ran. A seed gives the same cases, but each is recorded, which is slower.
    pub fn statistics(self) -> Self {
        Self(Settings { shows_statistics: true, ..self.0 })
    }

    /// Reduces each stored fixture that fails, if its format has a
    /// [reducer](crate::fixture::Format::reducer). The result is stored beside it.
    pub fn reduce_fixtures(self) -> Self {
        Self(Settings { reduces_fixtures: true, ..self.0 })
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
        self.0.coverage.push((label.into(), share));
        self
    }

    /// Lets `NUIF_CASES`, `NUIF_TIME`, `NUIF_SHRINK_TIME`, `NUIF_SEED`, `NUIF_REPLAY`, `NUIF_STORE`,
    /// `NUIF_STATISTICS`, `NUIF_OBSERVE`, `NUIF_REDUCE`, `NUIF_DRIFT` and `NUIF_IMPORT` override the
    /// settings made so far, and for the attribute `NUIF_THREADS`, `NUIF_ISOLATE`, `NUIF_TIMEOUT` and `NUIF_MEMORY`
    /// too. An empty variable counts as unset.
    ///
    /// `NUIF_CASES` and `NUIF_TIME` each replace both the count and the time. `NUIF_STORE` is `off`
    /// or a directory; cargo starts a test in its package, so a relative one starts there. If `CI` is
    /// set, a stored case that has drifted fails the run.
    ///
    /// `NUIF_OBSERVE` is a directory too. Each run adds a file to it, with a line of JSON for each
    /// generated case in the observation format of Hypothesis, which the Tyche viewer reads.
    ///
    /// # Panics
    ///
    /// If a value is malformed. The message names the variable.
    #[track_caller]
    pub fn env(self) -> Self {
        // A fuzzer calls for every case, and has settings of its own.
        if matches!(self.0.mode, Mode::Fuzz(_)) {
            return self;
        }
        match self.0.with_environment() {
            Ok(settings) => Self(settings),
            Err(message) => Stop::Misuse(message).raise(),
        }
    }

    /// Only the attribute can isolate, since a worker must be able to start the property by name.
    #[doc(hidden)]
    pub fn isolate(self) -> Self {
        Self(Settings { isolates: Some(true), ..self.0 })
    }

    /// Only the attribute can use threads, since each must be able to start the property itself.
    #[doc(hidden)]
    #[track_caller]
    pub fn threads(self, threads: usize) -> Self {
        if threads == 0 {
            usage_error("threads", "a property needs at least one");
        }
        Self(Settings { threads: Some(threads), ..self.0 })
    }

    #[doc(hidden)]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self(Settings { timeout: Some(timeout), ..self.0 }).isolate()
    }

    #[doc(hidden)]
    pub fn memory(self, bytes: u64) -> Self {
        Self(Settings { memory: Some(bytes), ..self.0 }).isolate()
    }

    #[doc(hidden)]
    pub fn pinned_example(mut self, index: usize, token: &'static str) -> Self {
        self.0.pinned_examples.push((index, token));
        self
    }

    /// For the benchmark that measures what each pass earns.
    #[cfg(feature = "__benchmark")]
    #[doc(hidden)]
    pub fn without_pass(self, name: &'static str) -> Self {
        Self(Settings { skipped_pass: Some(name), ..self.0 })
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
        let body =
            |inputs: I, src: &mut Source| body(inputs, src).map(|it| Failure::error(it).into());
        let property = &mut Stages { draws, inputs, examples, body };
        if let Mode::Fuzz(bytes) = &self.0.mode {
            fuzz::run_bytes(property, bytes);
        } else if let Some(crew) = &self.0.crew {
            crew.work(&mut Executor::new(property));
        } else {
            return phases::run(Session::new(&self.0, property));
        }
        Report::new(String::new(), 0, false)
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
        let body =
            |value: G::Value, _: &mut Source| predicate(&value).then(|| Failure::found().into());
        let mut property = Stages { draws: Draws::First, inputs, examples: &[], body };
        let tape = match phases::find(Session::new(&self.0, &mut property)) {
            Ok(tape) => tape?,
            Err(report) => panic!("{report}"),
        };
        Some(Source::parse(Script::replay(&tape), inputs).0)
    }

    /// The simplest value that still `fails`, starting from one that no run has generated, such as that
    /// of a bug report. Gives `None` if `value` passes. Nothing is stored.
    ///
    /// A panic in `fails` is a failure too, and shrinking keeps to the way in which `value` fails.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let reported = Vec::from_iter(0..500u32);
    /// assert_eq!(Runner::new().shrink(any(), reported, |list| list.contains(&77)), Some(vec![77]));
    /// ```
    ///
    /// # Panics
    ///
    /// With a usage error if `generator` cannot make `value`, or has no
    /// [inverse](Generator::write_choices).
    #[track_caller]
    pub fn shrink<G: Generator<Value: Debug>>(
        &self,
        generator: G,
        value: G::Value,
        mut fails: impl FnMut(&G::Value) -> bool,
    ) -> Option<G::Value> {
        let tape = match tape_of(&generator, &value) {
            Ok(tape) => tape,
            Err(reason) => {
                let reason = printable(&reason.to_string()).to_string();
                usage_error(
                    "shrink",
                    format_args!("the generator cannot make this value: {reason}"),
                )
            }
        };
        let inputs = |src: &mut Source| generator.generate(src);
        let body = |value: G::Value, _: &mut Source| fails(&value).then(|| Failure::found().into());
        let mut property = Stages { draws: Draws::First, inputs, examples: &[], body };
        match phases::shrink_tape(Session::new(&self.0, &mut property), &tape) {
            Ok(Some(tape)) => Some(Source::parse(Script::replay(&tape), inputs).0),
            Ok(None) if fails(&value) => usage_error(
                "shrink",
                "the value fails, but the generator made one that prints the same and passes",
            ),
            Ok(None) => None,
            Err(problem) => Stop::Misuse(problem).raise(),
        }
    }
}
