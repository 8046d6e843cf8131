//! The figures of a finished reduction.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::sample::Rate;
use super::trials::Stop;
use crate::process::usage;
use crate::reduce::report::Report;
use crate::reduce::script::{Limits, RunCounts};
use crate::units::{clock, grouped, percent};

pub(crate) struct Summary {
    pub(crate) stop: Option<Stop>,
    pub(crate) original_size: usize,
    pub(crate) final_size: usize,
    pub(crate) counts: RunCounts,
    pub(crate) limits: Limits,
    pub(crate) jobs: usize,
    pub(crate) wall_time: Duration,
    /// Of the original and of the result.
    pub(crate) scores: Option<(f64, f64)>,
    pub(crate) rate: Rate,
    pub(crate) is_flaky: bool,
    /// Whether `--format` is worth a mention.
    pub(crate) is_cramped: bool,
    pub(crate) outputs: Vec<PathBuf>,
    pub(crate) backups: Vec<PathBuf>,
    /// How a run of the result ended.
    pub(crate) transcript: String,
}

impl Summary {
    pub(crate) fn report(&self) -> Report {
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
        if self.is_cramped {
            lines.push(
                "hint: --format lays the result out, and --keep-names keeps its names".into(),
            );
        }
        lines.extend(self.stop.map(Stop::notice));
        lines.extend(self.outputs.iter().map(|path| format!("result: {}", path.display())));
        lines
    }

    pub(crate) fn json(&self) -> Value {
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
