//! Counts of passed, rejected and labelled cases.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Observed;
use crate::source::{Observations, Rejection};
use crate::text::{counted, printable};

/// A run gives up when it has rejected `at_first` cases, and `per_pass` more for each that passed.
/// This is a rate, so it is the same for any budget.
struct Patience {
    at_first: u64,
    per_pass: u64,
}

const FOR_ANY_CAUSE: Patience = Patience { at_first: 1000, per_pass: 50 };
/// A case that runs into the depth or size limit costs thousands of ordinary ones. Where half of the
/// cases do, about one run in a million gives up.
const FOR_OVERFLOWS: Patience = Patience { at_first: 20, per_pass: 10 };

impl Patience {
    fn outlasts(&self, rejected: u64, passed: u64) -> bool {
        rejected < self.at_first + self.per_pass * passed
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statistics {
    pub(crate) passed: u64,
    pub(crate) rejected: u64,
    /// Whether every case that the generators can make has run.
    pub(crate) is_exhaustive: bool,
    /// The rejections that count towards giving up, and how many of those were at a limit.
    held_against: u64,
    overflowed: u64,
    causes: Vec<(Rejection, u64)>,
    labels: BTreeMap<Cow<'static, str>, u64>,
    best_score: Option<f64>,
    pub(crate) observed: Observed,
}

impl Statistics {
    /// All that is known of a search that crashed.
    pub(crate) fn of_passed(passed: u64) -> Self {
        Self { passed, ..Self::default() }
    }

    #[inline]
    pub(crate) fn count_pass(&mut self, observations: &Observations) {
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

    /// Counts a rejection that is the search's own doing.
    pub(super) fn excuse_rejection(&mut self, cause: Rejection) {
        self.rejected += 1;
        match self.causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, count)) => *count += 1,
            None => self.causes.push((cause, 1)),
        }
    }

    pub(super) fn excuse_rejections_so_far(&mut self) {
        (self.held_against, self.overflowed) = (0, 0);
    }

    /// An error says that the run should give up, and why.
    pub(super) fn count_rejection(&mut self, cause: Rejection) -> Result<(), String> {
        self.held_against += 1;
        self.overflowed += u64::from(matches!(cause, Rejection::TooDeep | Rejection::TooLong));
        self.excuse_rejection(cause);
        if FOR_ANY_CAUSE.outlasts(self.held_against, self.passed)
            && FOR_OVERFLOWS.outlasts(self.overflowed, self.passed)
        {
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

    pub(crate) fn count(&self, label: &str) -> u64 {
        self.labels.get(label).copied().unwrap_or(0)
    }

    fn percent(&self, count: u64) -> f64 {
        100.0 * count as f64 / self.passed as f64
    }

    pub(crate) fn shortfall(&self, label: &str, share: f64) -> Option<String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// How many cases in a row are rejected before the run gives up.
    fn endured(passed: u64, cause: Rejection) -> u64 {
        let mut statistics = Statistics::of_passed(passed);
        while statistics.count_rejection(cause.clone()).is_ok() {}
        statistics.rejected
    }

    #[test]
    fn costly_rejections_end_a_run_sooner_and_each_pass_buys_more() {
        let filter = Rejection::Filter(crate::source::Place::caller());
        let causes = [filter, Rejection::TooDeep, Rejection::TooLong];
        assert_eq!(causes.clone().map(|cause| endured(0, cause)), [1000, 20, 20]);
        assert_eq!(causes.map(|cause| endured(100, cause)), [6000, 1020, 1020]);
    }
}
