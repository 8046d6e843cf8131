//! One failure of a run, and how it reads.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::case::{Cause, Failure};
use crate::fixture::ShrinkCounts;
use crate::source::{Entry, InputName, Journal};
use crate::text::{counted, indented, printable, relative};

/// One distinct failure.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(super) failure: Failure,
    pub(super) entries: Vec<Entry>,
    /// The inputs of the explicit example that it was shrunk from.
    pub(super) example: Vec<Entry>,
    /// What it printed, if it ran in a worker.
    pub(super) output: String,
    pub(super) found: Found,
    pub(super) counts: Option<ShrinkCounts>,
    /// The time limit, if it ended shrinking.
    pub(super) cut_short: Option<Duration>,
    /// Whether shrinking ended since its gains had become too small.
    pub(super) has_petered_out: bool,
    /// Set if some replay did not fail in the same way.
    pub(super) recurrence: Option<Recurrence>,
    /// The spans of inputs whose value does not matter.
    pub(super) free_inputs: Vec<usize>,
    pub(super) paths: Vec<PathBuf>,
    /// Paths are shown from here, as the compiler shows the places of panics.
    pub(super) workspace: Option<PathBuf>,
    pub(super) token: Option<String>,
    pub(super) command: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Found {
    Fresh,
    /// By exploration, or by a fuzzer.
    Explored,
    WhileShrinking,
    /// Counted from 1.
    Example(usize),
    Replayed,
    Stored,
    Unshrunk(PathBuf),
}

/// What became of a failing case when it was replayed many times.
#[derive(Clone, Debug, Default)]
pub(super) struct Recurrence {
    pub(super) failed: u32,
    pub(super) passed: u32,
    /// How the other replays failed, if there were any.
    pub(super) other: Option<Failure>,
}

impl Recurrence {
    pub(super) const REPLAYS: u32 = 20;

    pub(super) fn is_reliable(&self) -> bool {
        self.failed == Self::REPLAYS
    }
}

impl Counterexample {
    pub(super) fn new(failure: Failure, journal: &Journal, found: Found) -> Self {
        Self {
            failure,
            entries: journal.entries.clone(),
            example: Vec::new(),
            output: journal.output.clone(),
            found,
            counts: None,
            cut_short: None,
            has_petered_out: false,
            recurrence: None,
            free_inputs: Vec::new(),
            paths: Vec::new(),
            workspace: None,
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

    /// What [`Runner::replay`](crate::Runner::replay) takes. A fixture has none, nor has an explicit
    /// example that was not shrunk.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// The stored cases and fixtures that fail in this way.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn write_entries(
        entries: &[Entry],
        free_inputs: &[usize],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let mut number = 0;
        for entry in entries {
            let text = match entry {
                Entry::Note(note) => note.clone(),
                Entry::Input(input) => {
                    number += 1;
                    let mut remarks = Vec::new();
                    if free_inputs.contains(&input.node) {
                        remarks.push("does not matter".to_owned());
                    }
                    if let InputName::DrawnAt(place) = &input.name {
                        remarks.push(format!("{}:{}", place.file, place.line));
                    }
                    let remark = if remarks.is_empty() {
                        String::new()
                    } else {
                        format!("  // {}", remarks.join(", "))
                    };
                    format!("{} = {}{remark}", input.name.shown(number), input.text)
                }
            };
            f.write_str(&indented(&text, "    "))?;
        }
        if entries.is_empty() { writeln!(f, "    (nothing was drawn)") } else { Ok(()) }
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
        } else if self.has_petered_out {
            f.write_str(", until its gains were too small; this case may not be minimal")?;
        }
        if let Some(Recurrence { failed, passed: 1.., .. }) = self.recurrence {
            write!(
                f,
                "\nflaky: the failure recurred in {failed} of {} replays",
                Recurrence::REPLAYS
            )?;
        }
        for path in &self.paths {
            write!(f, "\nstored: {}", relative(path, self.workspace.as_deref()))?;
        }
        self.command.iter().try_for_each(|command| write!(f, "\nreplay: {command}"))
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Found::Example(number), [_, ..]) = (&self.found, &self.example[..]) {
            writeln!(f, "explicit example {number}:")?;
            Self::write_entries(&self.example, &[], f)?;
            writeln!(f)?;
        }
        match self.found {
            Found::Example(number) if self.example.is_empty() => {
                writeln!(f, "explicit example {number}:")?
            }
            Found::Replayed => writeln!(f, "replayed case:")?,
            Found::Stored => writeln!(f, "stored case:")?,
            _ if self.counts.is_none() || self.cut_short.is_some() || self.has_petered_out => {
                writeln!(f, "failing case:")?
            }
            _ => writeln!(f, "minimal case:")?,
        }
        Self::write_entries(&self.entries, &self.free_inputs, f)?;
        if !self.output.trim().is_empty() {
            write!(f, "\nits output:\n{}", indented(self.output.trim_matches('\n'), "    "))?;
        }
        write!(f, "\n{}", Told(&self.failure))?;
        if let Some(backtrace) = &self.failure.backtrace {
            write!(f, "\nbacktrace of the case:\n{}", own_frames(backtrace))?;
        }
        if let Some(sequel) = &self.failure.sequel {
            write!(
                f,
                "\nthat was on another thread or task, and then the case itself:\n{}",
                indented(&Told(sequel).to_string(), "    ")
            )?;
        }
        if let Some(other) = self.recurrence.as_ref().and_then(|it| it.other.as_ref()) {
            let heading = "replays in the same process fail in another way, so the case may leave state behind";
            write!(f, "\n{heading}:\n{}", indented(&Told(other).to_string(), "    "))?;
        }
        self.write_history(f)
    }
}

/// A failure's place and message.
struct Told<'a>(&'a Failure);

impl fmt::Display for Told<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.cause {
            Cause::Crash(_) => writeln!(f, "crashed:")?,
            Cause::Panic(Some(place)) => writeln!(f, "panicked at {}:", printable(place))?,
            Cause::Panic(None) => writeln!(f, "panicked:")?,
            Cause::Error(_) | Cause::Found => writeln!(f, "returned an error:")?,
        }
        // Not indented, so that `#[should_panic(expected = ..)]` finds a message of several lines.
        writeln!(f, "{}", printable(&self.0.message))
    }
}

/// The frames between the panic machinery and the runner, without those of the engine among them.
fn own_frames(backtrace: &str) -> String {
    const PANICKING: [&str; 3] = ["rust_begin_unwind", "core::panicking::", "std::panicking::"];
    const CALLERS: [&str; 3] = ["::__property::", "nuif_property::run::", "nuif_property::case::"];
    // An inlined frame may be known only by its file.
    const PLUMBING: [&str; 7] = [
        ": nuif_property::",
        ": <nuif_property::",
        "/nuif-property/src/",
        concat!("/nuif-property-", env!("CARGO_PKG_VERSION"), "/src/"),
        "/library/std/src/panic",
        "/library/core/src/panic",
        ": __rust_try",
    ];
    let is_place = |line: &str| line.trim_start().starts_with("at ");
    let names = |line: &str, names: &[&str]| names.iter().any(|name| line.contains(name));
    let after_hook = backtrace.split_once("__rust_end_short_backtrace").map(|(_, rest)| rest);
    let lines: Vec<&str> = after_hook.unwrap_or(backtrace).lines().collect();
    lines
        .chunk_by(|_, next| is_place(next))
        .skip(1)
        .skip_while(|frame| names(frame[0], &PANICKING))
        .take_while(|frame| !names(frame[0], &CALLERS))
        .filter(|frame| !frame.iter().any(|line| names(line, &PLUMBING)))
        .flatten()
        .flat_map(|line| [line, "\n"])
        .collect()
}
