//! What makes one run interesting.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use nuif_reduce::Outcome;
use regex::bytes::Regex;

use crate::reduce::script::{Ending, ROOT_PREFIX, Run};

/// The exit status with which `git bisect run` scripts say that they cannot tell.
const CANNOT_TELL: i32 = 125;

/// Before Rust 1.73, the message came before the place.
static PANIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)panicked at (?:'.*', )?(?<place>(?<file>.+?):\d+:\d+)")
        .expect("the pattern is well formed")
});

#[derive(Default)]
pub(crate) struct Criterion {
    pub(crate) expected: Expected,
    /// Standard output or standard error must match it.
    pub(crate) pattern: Option<Regex>,
    pub(crate) is_scored: bool,
}

#[derive(Default)]
pub(crate) enum Expected {
    /// A script that exits with 0.
    #[default]
    Success,
    /// A command that fails as it did the first time, on files with these `names`.
    Failure { names: Vec<PathBuf>, pinned: Option<Signature> },
}

/// What tells one failure of a command from another.
#[derive(PartialEq)]
pub(crate) struct Signature {
    ending: Ending,
    panic: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub(super) outcome: Outcome,
    pub(super) score: Option<f64>,
}

impl Criterion {
    /// All that it searches the output for.
    pub(super) fn patterns(&self) -> Vec<Regex> {
        let panic = matches!(self.expected, Expected::Failure { .. }).then(|| PANIC.clone());
        self.pattern.iter().cloned().chain(panic).collect()
    }

    /// Judges a run. The first interesting run of a command pins its failure.
    pub(super) fn observe(&mut self, run: &Run) -> Observation {
        let score = self.is_scored.then(|| score(run)).flatten();
        let is_match =
            |pattern: &Regex| pattern.is_match(&run.stdout) || pattern.is_match(&run.stderr);
        let has_output =
            self.pattern.as_ref().is_none_or(is_match) && score.is_some() == self.is_scored;
        let outcome = match (&mut self.expected, run.ending) {
            (_, Ending::Timeout | Ending::OverMemory) => Outcome::Unresolved,
            (Expected::Success, Ending::Exit(CANNOT_TELL)) => Outcome::Unresolved,
            (Expected::Success, ending) => (ending == Ending::Exit(0) && has_output).into(),
            (Expected::Failure { names, pinned }, ending) => {
                let succeeded = ending == Ending::Exit(0);
                let signature = Signature { ending, panic: panic_place(run, names) };
                match pinned {
                    Some(pinned) if has_output && *pinned == signature => Outcome::Fail,
                    None if has_output && (!succeeded || self.pattern.is_some()) => {
                        *pinned = Some(signature);
                        Outcome::Fail
                    }
                    _ if succeeded => Outcome::Pass,
                    _ => Outcome::Unresolved,
                }
            }
        };
        Observation { outcome, score }
    }
}

fn score(run: &Run) -> Option<f64> {
    let last_line = run.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
    str::from_utf8(last_line).ok()?.trim().parse().ok().filter(|score: &f64| score.is_finite())
}

/// Where the first panic was. Within the candidate itself lines move, even between its files, so all
/// places there count as one.
fn panic_place(run: &Run, names: &[PathBuf]) -> Option<String> {
    let found = PANIC.captures(&run.stderr).or_else(|| PANIC.captures(&run.stdout))?;
    let [file, place] = ["file", "place"].map(|group| String::from_utf8_lossy(&found[group]));
    let path = Path::new(file.trim_start_matches("./"));
    let is_at =
        |name: &PathBuf| path == name || (file.contains(ROOT_PREFIX) && path.ends_with(name));
    Some(match names {
        _ if !names.iter().any(is_at) => place.into_owned(),
        [name] => name.display().to_string(),
        _ => "any line of the input".to_owned(),
    })
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        match &self.expected {
            Expected::Success => parts.push(Ending::Exit(0).to_string()),
            Expected::Failure { pinned: Some(Signature { ending, panic }), .. } => {
                parts.push(ending.to_string());
                parts.extend(panic.as_ref().map(|place| format!("a panic at {place}")));
            }
            Expected::Failure { .. } if self.pattern.is_some() => {}
            Expected::Failure { .. } => parts.push("a failure".to_owned()),
        }
        parts.extend(self.pattern.as_ref().map(|it| format!("output that matches `{it}`")));
        parts.extend(self.is_scored.then(|| "a number as the last line of stdout".to_owned()));
        f.write_str(&parts.join(" and "))
    }
}
