//! All that the runs of one input have shown.

use std::time::Duration;

use nuif_reduce::Outcome;

use super::criterion::Observation;
use crate::reduce::script::Run;

#[derive(Clone, Default)]
pub(super) struct Sample {
    pub(super) outcomes: Vec<Outcome>,
    scores: Vec<f64>,
    pub(super) longest_time: Duration,
    pub(super) peak_memory: u64,
    /// The end of the first interesting run's output, or else of the last run's.
    pub(super) transcript: String,
}

/// How many of some runs were interesting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rate {
    pub(crate) hits: usize,
    pub(crate) runs: usize,
}

impl Sample {
    pub(super) fn record(&mut self, run: &Run, Observation { outcome, score }: Observation) {
        if self.rate().hits == 0 {
            self.transcript = run.to_string();
        }
        self.outcomes.push(outcome);
        self.scores.extend(score.filter(|_| outcome == Outcome::Fail));
        self.scores.sort_by(f64::total_cmp);
        self.longest_time = self.longest_time.max(run.time);
        self.peak_memory = self.peak_memory.max(run.memory);
    }

    pub(super) fn rate(&self) -> Rate {
        Rate::of(&self.outcomes)
    }

    /// The median of the interesting runs.
    pub(super) fn score(&self) -> Option<f64> {
        self.scores.get(self.scores.len() / 2).copied()
    }
}

impl Rate {
    pub(super) fn of(outcomes: &[Outcome]) -> Self {
        let hits = outcomes.iter().filter(|&&outcome| outcome == Outcome::Fail).count();
        Self { hits, runs: outcomes.len() }
    }

    pub(super) fn misses(self) -> usize {
        self.runs - self.hits
    }
}
