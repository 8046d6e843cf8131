//! What standard output gets at the end, for people or as JSON.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::error::Error;
use super::judge::{Rate, Stop};
use super::options::Options;
use super::script::{Limits, RunCounts};
use crate::process::usage;
use crate::units::{clock, grouped, percent};
use crate::{Status, print};

pub(super) struct Summary {
    pub(super) stop: Option<Stop>,
    pub(super) original_size: usize,
    pub(super) final_size: usize,
    pub(super) counts: RunCounts,
    pub(super) limits: Limits,
    pub(super) jobs: usize,
    pub(super) wall_time: Duration,
    /// Of the original and of the result.
    pub(super) scores: Option<(f64, f64)>,
    pub(super) rate: Rate,
    pub(super) is_flaky: bool,
    pub(super) outputs: Vec<PathBuf>,
    pub(super) backups: Vec<PathBuf>,
    /// How a run of the result ended.
    pub(super) transcript: String,
}

/// The answer of a subcommand in both of its forms.
pub(super) struct Report {
    pub(super) lines: Vec<String>,
    pub(super) json: Value,
}

impl Summary {
    pub(super) fn report(&self) -> Report {
        Report { lines: self.lines(), json: self.json() }
    }

    fn lines(&self) -> Vec<String> {
        let Self { counts, limits, rate: Rate { hits, runs }, .. } = self;
        let mut lines = vec![format!("final run: {}", self.transcript)];
        lines.push(format!(
            "size: {} -> {} bytes ({})",
            grouped(self.original_size),
            grouped(self.final_size),
            percent(self.final_size, self.original_size),
        ));
        lines.extend(self.scores.map(|(original, best)| format!("score: {original} -> {best}")));
        lines.push(format!("runs: {} in {}", counts.started, clock(self.wall_time)));
        if let (count @ 1.., Some(limit)) = (counts.timeouts, limits.time) {
            lines.push(format!("timeouts: {count}, after {}", clock(limit)));
        }
        if let (count @ 1.., Some(limit)) = (counts.over_memory, limits.memory) {
            lines.push(format!("over the memory cap: {count}, at {}M", limit >> 20));
        }
        if self.is_flaky {
            lines.push(format!("flaky: the result is interesting in {hits} of {runs} runs"));
        }
        lines.extend(self.stop.map(Stop::notice));
        lines.extend(self.outputs.iter().map(|path| format!("result: {}", path.display())));
        lines
    }

    pub(super) fn json(&self) -> Value {
        let names =
            |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|it| it.display().to_string()));
        json!({
            "status": match self.stop {
                None => "complete",
                Some(Stop::Interrupted) => "interrupted",
                Some(Stop::OutOfTime) => "out_of_time",
            },
            "original_bytes": self.original_size,
            "final_bytes": self.final_size,
            "original_score": self.scores.map(|scores| scores.0),
            "final_score": self.scores.map(|scores| scores.1),
            "runs": self.counts.started,
            "timeouts": self.counts.timeouts,
            "over_memory": self.counts.over_memory,
            "timeout_seconds": self.limits.time.map(|time| time.as_secs_f64()),
            "jobs": self.jobs,
            "is_flaky": self.is_flaky,
            "final_rate": { "interesting": self.rate.hits, "runs": self.rate.runs },
            "seconds": self.wall_time.as_secs_f64(),
            "cpu_seconds": usage::own_cpu_time().as_secs_f64(),
            "peak_memory_bytes": usage::own_peak_memory(),
            "outputs": names(&self.outputs),
            "backups": names(&self.backups),
        })
    }
}

impl Stop {
    pub(super) fn notice(self) -> String {
        let cause = match self {
            Self::Interrupted => "interrupted",
            Self::OutOfTime => "out of time",
        };
        format!("{cause}: this is the best result so far")
    }
}

/// Prints how a subcommand ended.
pub(super) fn deliver(result: Result<Report, Error>, options: &Options) -> Status {
    let printed = match result {
        Ok(report) if options.json => print::json(&report.json),
        Ok(report) => report.lines.iter().try_for_each(print::line),
        Err(error) => {
            _ = if options.json { print::json_error(&error) } else { print::error(&error) };
            return error.status();
        }
    };
    printed.map_or_else(print::error, |()| Status::Done)
}
