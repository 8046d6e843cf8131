//! What a run found, and how it reads.

use std::fmt;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::time::Duration;

use super::statistics::Statistics;
use crate::execute::{Cause, Failure};
use crate::fixture::ShrinkCounts;
use crate::source::{Entry, InputName, Journal};
use crate::text::{counted, indented, printable};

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
    shows_statistics: bool,
    pub(super) replayed: u64,
    pub(super) failures: Vec<Counterexample>,
    /// Reasons for the run to fail that are no counterexample.
    pub(super) problems: Vec<String>,
    pub(super) warnings: Vec<String>,
}

/// One distinct failure.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(super) failure: Failure,
    entries: Vec<Entry>,
    pub(super) found: Found,
    pub(super) counts: Option<ShrinkCounts>,
    /// The time limit, if it ended shrinking.
    pub(super) cut_short: Option<Duration>,
    /// Set if the failure is flaky.
    pub(super) recurrence: Option<Recurrence>,
    /// The spans of inputs whose value does not matter.
    pub(super) free_inputs: Vec<usize>,
    pub(super) paths: Vec<PathBuf>,
    pub(super) token: Option<String>,
    pub(super) command: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Found {
    Fresh,
    WhileShrinking,
    /// Counted from 1.
    Example(usize),
    Replayed,
    Stored,
    Unshrunk(PathBuf),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recurrence {
    pub(super) failed: u32,
    pub(super) replays: u32,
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

    /// How many fresh cases passed.
    pub fn cases(&self) -> u64 {
        self.statistics.passed
    }

    /// How many of those had this [label](crate::Source::label).
    pub fn labelled(&self, label: &str) -> u64 {
        self.statistics.count(label)
    }

    /// What the user should know although it does not fail the run, such as a drifted case.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Ends a test: panics with the report if it failed, and otherwise prints what was asked for.
    #[track_caller]
    pub fn conclude(self) {
        assert!(self.passed(), "{self}");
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
        if self.statistics.rejected > 0 {
            write!(f, ", {} rejected", self.statistics.rejected)?;
        }
        if self.replayed > 0 {
            write!(f, ", {} replayed", self.replayed)?;
        }
        write!(f, ", seed {})", self.seed)?;
        if self.shows_statistics {
            write!(f, "{}", self.statistics)?;
        }
        for (number, failure) in (1..).zip(&self.failures) {
            if self.failures.len() > 1 {
                write!(f, "\n\n==== failure {number} of {} ====", self.failures.len())?;
            }
            write!(f, "\n\n{failure}")?;
        }
        self.problems
            .iter()
            .try_for_each(|problem| write!(f, "\nerror: {}", printable(problem)))?;
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {}", printable(warning)))
    }
}

fn input_name(name: InputName, number: usize) -> String {
    match name {
        InputName::Given(name) => name.to_owned(),
        InputName::DrawnAt(_) => format!("draw {number}"),
        InputName::Step(step) => format!("step {step}"),
    }
}

pub(super) fn named_inputs(journal: &Journal) -> Vec<(String, String)> {
    (1..)
        .zip(journal.inputs())
        .map(|(number, input)| (input_name(input.name, number), input.text.clone()))
        .collect()
}

impl Counterexample {
    pub(super) fn new(failure: Failure, journal: &Journal, found: Found) -> Self {
        Self {
            failure,
            entries: journal.entries.clone(),
            found,
            counts: None,
            cut_short: None,
            recurrence: None,
            free_inputs: Vec::new(),
            paths: Vec::new(),
            token: None,
            command: None,
        }
    }

    /// The message of the panic, or the error that the body returned.
    pub fn message(&self) -> &str {
        &self.failure.message
    }

    /// The `Debug` text of each input, in the order drawn.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.input().map(|input| input.text.as_str()))
    }

    /// What [`Runner::replay`](crate::Runner::replay) takes. An explicit example or a fixture has none.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// The stored cases and fixtures that fail in this way.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn write_entries(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut number = 0;
        for entry in &self.entries {
            let text = match entry {
                Entry::Note(note) => note.clone(),
                Entry::Input(input) => {
                    number += 1;
                    let mut remarks = Vec::new();
                    if self.free_inputs.contains(&input.node) {
                        remarks.push("does not matter".to_owned());
                    }
                    if let InputName::DrawnAt(place) = input.name {
                        remarks.push(format!("{}:{}", place.file(), place.line()));
                    }
                    let remark = if remarks.is_empty() {
                        String::new()
                    } else {
                        format!("  // {}", remarks.join(", "))
                    };
                    format!("{} = {}{remark}", input_name(input.name, number), input.text)
                }
            };
            f.write_str(&indented(&text, "    "))?;
        }
        if self.entries.is_empty() { writeln!(f, "    (nothing was drawn)") } else { Ok(()) }
    }

    fn write_history(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ShrinkCounts { accepted, evaluations, .. }) = self.counts {
            write!(
                f,
                "\nshrunk: {} in {}",
                counted(accepted, "step"),
                counted(evaluations, "evaluation")
            )?;
        }
        if let Some(limit) = self.cut_short {
            write!(
                f,
                ", until its time budget of {limit:?} ran out; this case may not be minimal"
            )?;
        }
        if let Some(Recurrence { failed, replays }) = self.recurrence {
            write!(f, "\nflaky: the failure recurred in {failed} of {replays} replays")?;
        }
        self.paths
            .iter()
            .try_for_each(|path| write!(f, "\nstored: {}", printable(&path.to_string_lossy())))?;
        self.command.iter().try_for_each(|command| write!(f, "\nreplay: {command}"))
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.found {
            Found::Example(number) => writeln!(f, "explicit example {number}:")?,
            Found::Replayed => writeln!(f, "replayed case:")?,
            Found::Stored => writeln!(f, "stored case:")?,
            _ if self.counts.is_none() || self.cut_short.is_some() => writeln!(f, "failing case:")?,
            _ => writeln!(f, "minimal case:")?,
        }
        self.write_entries(f)?;
        match &self.failure.cause {
            Cause::Panic(Some(place)) => writeln!(f, "\npanicked at {}:", printable(place))?,
            Cause::Panic(None) => writeln!(f, "\npanicked:")?,
            Cause::Error(_) | Cause::Found => writeln!(f, "\nreturned an error:")?,
        }
        // Not indented, so that `#[should_panic(expected = ..)]` finds a message of several lines.
        writeln!(f, "{}", printable(&self.failure.message))?;
        if let Some(backtrace) = &self.failure.backtrace {
            write!(f, "\nbacktrace of the case:\n{}", own_frames(backtrace))?;
        }
        self.write_history(f)
    }
}

/// The frames between the panic machinery and the engine.
fn own_frames(backtrace: &str) -> String {
    let is_frame = |line: &&str| !line.trim_start().starts_with("at ");
    let lines: Vec<&str> = backtrace.lines().collect();
    let marker = lines.iter().position(|line| line.contains("__rust_end_short_backtrace"));
    let after_marker = lines
        .iter()
        .copied()
        .skip(marker.map_or(0, |marker| marker + 1))
        .skip_while(|line| !is_frame(line));
    let own = after_marker
        .take_while(|line| !(is_frame(line) && line.contains("nuif_property::execute")));
    own.flat_map(|line| [line, "\n"]).collect()
}
