//! Counts of passed, rejected and labelled cases.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use crate::source::{Observations, Rejection};
use crate::text::{counted, printable};

/// A run gives up when it has rejected this many cases for each one that passed, counting
/// [`GRACE`] passes that have not happened. The limit is a rate, so it is the same for any budget.
const REJECTIONS_PER_PASS: u64 = 50;
const GRACE: u64 = 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Statistics {
    pub(super) passed: u64,
    pub(super) rejected: u64,
    causes: Vec<(Rejection, u64)>,
    labels: BTreeMap<Cow<'static, str>, u64>,
    best_score: Option<f64>,
}

impl Statistics {
    #[inline]
    pub(super) fn count_pass(&mut self, observations: &Observations) {
        self.passed += 1;
        if !observations.labels.is_empty() {
            for label in &observations.labels {
                *self.labels.entry(label.clone()).or_default() += 1;
            }
        }
        if observations.score > self.best_score {
            self.best_score = observations.score;
        }
    }

    /// An error says that the run should give up, and why.
    pub(super) fn count_rejection(&mut self, cause: Rejection) -> Result<(), String> {
        self.rejected += 1;
        match self.causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, count)) => *count += 1,
            None => self.causes.push((cause, 1)),
        }
        if self.rejected < REJECTIONS_PER_PASS * (self.passed + GRACE) {
            return Ok(());
        }
        self.causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let causes = self.causes.iter().map(|(cause, count)| format!("\n  {count} by {cause}"));
        Err(format!(
            "too many cases were rejected: {}, while {} passed{}",
            self.rejected,
            self.passed,
            causes.collect::<String>()
        ))
    }

    pub(super) fn count(&self, label: &str) -> u64 {
        self.labels.get(label).copied().unwrap_or(0)
    }

    fn percent(&self, count: u64) -> f64 {
        100.0 * count as f64 / self.passed as f64
    }

    pub(super) fn shortfall(&self, label: &str, share: f64) -> Option<String> {
        let count = self.count(label);
        (count as f64 / (self.passed as f64) < share).then(|| {
            format!(
                "the label {label:?} is too rare: {count} of {} ({:.1}%) had it, and {:.1}% should",
                counted(self.passed, "case"),
                self.percent(count),
                100.0 * share
            )
        })
    }
}

/// The rows of the table.
impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut labels: Vec<_> = self.labels.iter().collect();
        labels.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        for (label, count) in labels {
            write!(
                f,
                "\n{:>7.1}% {count:>8}  {}",
                self.percent(*count),
                printable(label).replace('\n', " ")
            )?;
        }
        for (cause, count) in &self.causes {
            write!(f, "\n{:>8} {count:>8}  rejected by {cause}", "")?;
        }
        self.best_score.map_or(Ok(()), |score| write!(f, "\n  highest score: {score}"))
    }
}
