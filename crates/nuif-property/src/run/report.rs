//! What a run found, and how it reads.

use std::fmt;
use std::io::{self, Write as _};
use std::panic::resume_unwind;

use super::Counterexample;
use crate::case::Cause;
use crate::search::Statistics;
use crate::source::is_in_case;
use crate::text::{counted, printable};

/// The result of a run. Its `Display` is the text with which [`Runner::check`] panics.
///
/// ```
/// use nuif_property::prelude::*;
///
/// let report = Runner::new().run_with(any::<u32>(), |n| assert!(n < 1000, "too big"));
/// assert!(!report.passed());
/// assert_eq!(report.failures()[0].message(), "too big");
/// assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["1000"]);
/// ```
///
/// [`Runner::check`]: crate::Runner::check
#[derive(Clone, Debug)]
#[must_use = "a failure is lost unless the report is looked at"]
pub struct Report {
    pub(super) name: String,
    pub(super) seed: u64,
    pub(super) statistics: Statistics,
    pub(super) shows_statistics: bool,
    pub(super) replayed: u64,
    pub(super) failures: Vec<Counterexample>,
    /// Reasons for the run to fail that are no counterexample.
    pub(super) problems: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl Report {
    pub(super) fn new(name: String, seed: u64, shows_statistics: bool) -> Self {
        Self {
            name,
            seed,
            statistics: Statistics::default(),
            shows_statistics,
            replayed: 0,
            failures: Vec::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Whether no case failed and nothing else went wrong, such as too many rejections.
    pub fn passed(&self) -> bool {
        self.failures.is_empty() && self.problems.is_empty()
    }

    /// The distinct failures, in the order in which they were met.
    pub fn failures(&self) -> &[Counterexample] {
        &self.failures
    }

    pub(super) fn failure_with(&mut self, cause: &Cause) -> Option<&mut Counterexample> {
        self.failures.iter_mut().find(|known| known.failure.cause.is_like(cause))
    }

    /// What `#[should_panic]` sees, if a case failed.
    pub(crate) fn messages(&self) -> Option<String> {
        let messages: Vec<&str> = self.failures.iter().map(Counterexample::message).collect();
        (!messages.is_empty()).then(|| messages.join("\n"))
    }

    /// How many fresh cases passed.
    pub fn cases(&self) -> u64 {
        self.statistics.passed
    }

    /// How many of those had this [label](crate::Source::label).
    pub fn labelled(&self, label: &str) -> u64 {
        self.statistics.count(label)
    }

    /// Whether the run has tried every input that its generators can make.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let report = Runner::new().run_with((any::<bool>(), ints(1..=6)), drop);
    /// assert_eq!((report.is_exhaustive(), report.cases()), (true, 12));
    /// ```
    pub fn is_exhaustive(&self) -> bool {
        self.statistics.is_exhaustive
    }

    /// What the user should know although it does not fail the run, such as a drifted case.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Ends a test. A report that passed is printed if it has warnings or statistics.
    ///
    /// # Panics
    ///
    /// If the run failed. The report is printed, and is also the payload of the panic, a `String`.
    #[track_caller]
    pub fn conclude(self) {
        if !self.passed() {
            assert!(!is_in_case(), "{self}");
            // The panic hook would add a place and a backtrace that lead only to this line.
            eprintln!("\n{self}");
            resume_unwind(Box::new(self.to_string()));
        }
        if self.shows_statistics || !self.warnings.is_empty() {
            // Written directly, since the harness hides whatever a passing test prints.
            let _ = io::stderr().write_all(format!("{self}\n").as_bytes());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.failures.len() {
            _ if self.passed() => "passed".to_owned(),
            0 | 1 => "failed".to_owned(),
            ways => format!("failed in {ways} ways"),
        };
        write!(
            f,
            "property `{}` {verdict} ({} passed",
            printable(&self.name),
            counted(self.cases(), "case")
        )?;
        if self.is_exhaustive() {
            write!(f, ", exhaustive: the whole domain is covered")?;
        }
        if self.statistics.rejected > 0 {
            write!(f, ", {} rejected", self.statistics.rejected)?;
        }
        if self.replayed > 0 {
            write!(f, ", {} replayed", self.replayed)?;
        }
        write!(f, ", seed {})", self.seed)?;
        if self.shows_statistics {
            write!(f, "{}{}", self.statistics, self.statistics.observed.census)?;
        }
        for (number, failure) in (1..).zip(&self.failures) {
            if self.failures.len() > 1 {
                write!(f, "\n\n==== failure {number} of {} ====", self.failures.len())?;
            }
            write!(f, "\n\n{failure}")?;
        }
        if !self.failures.is_empty() && self.problems.len() + self.warnings.len() > 0 {
            writeln!(f)?;
        }
        self.problems
            .iter()
            .try_for_each(|problem| write!(f, "\nerror: {}", printable(problem)))?;
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {}", printable(warning)))
    }
}
