//! All that is known of one property, from however many processes.

use std::time::Duration;

use super::event::{Failure, Reach};
use super::schedule::Effort;
use crate::explore::property::Property;

/// Past this, every other point of a history is dropped.
const LONGEST_HISTORY: usize = 512;
/// A warning may hold a number that differs each time.
const MOST_REMARKS: usize = 20;

pub(crate) struct Record<'a> {
    pub(crate) property: &'a Property,
    pub(crate) cases: u64,
    pub(crate) reach: Reach,
    /// When coverage grew, and to how many edges.
    pub(crate) history: Vec<(Duration, usize)>,
    /// One for each cause.
    pub(crate) findings: Vec<Finding>,
    pub(crate) remarks: Vec<Remark>,
    pub(crate) effort: Effort,
    /// For how long it has had at least one worker.
    pub(crate) time: Duration,
    /// The longest that a worker has taken from one report of progress to the next.
    pub(super) longest_round: Duration,
    /// Whether another turn would be of no use.
    pub(crate) is_over: bool,
    most_files: usize,
}

pub(crate) struct Finding {
    /// From the start of the campaign to its first sighting.
    pub(crate) time: Duration,
    /// Until then only its cause and message are known.
    pub(crate) is_shrunk: bool,
    pub(crate) failure: Failure,
}

#[derive(PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) level: Level,
    pub(crate) text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Skipped,
    Warning,
    Error,
}

impl<'a> Record<'a> {
    pub(super) fn new(property: &'a Property) -> Self {
        Self {
            property,
            cases: 0,
            reach: Reach::default(),
            history: Vec::new(),
            findings: Vec::new(),
            remarks: Vec::new(),
            effort: Effort::default(),
            time: Duration::ZERO,
            longest_round: Duration::ZERO,
            is_over: false,
            most_files: 0,
        }
    }

    /// Cases a second, while it had a turn.
    pub(crate) fn rate(&self) -> u64 {
        (self.cases as f64 / self.time.as_secs_f64().max(0.001)) as u64
    }

    pub(crate) fn remarks_of(&self, level: Level) -> impl Iterator<Item = &str> {
        self.remarks.iter().filter(move |it| it.level == level).map(|it| it.text.as_str())
    }

    /// Failing cases add no coverage, so a finding is another way to have none.
    pub(super) fn is_blind(&self) -> bool {
        self.cases > 0 && self.reach.covered == 0 && self.findings.is_empty()
    }

    pub(super) fn pass(&mut self, time: Duration) {
        self.effort.pass(time);
        if self.effort.workers > 0 {
            self.time += time;
        }
    }

    pub(super) fn advance(&mut self, now: Duration, cases: u64, reach: Reach) {
        // A corpus also grows by a better score, or by more rounds of a loop.
        if reach.covered > self.reach.covered || reach.files > self.most_files {
            self.effort.gain();
        }
        if reach.covered > self.reach.covered {
            if self.history.len() == LONGEST_HISTORY {
                self.history = self.history.iter().copied().step_by(2).collect();
            }
            self.history.push((now, reach.covered));
        }
        self.cases += cases;
        self.most_files = self.most_files.max(reach.files);
        // A worker whose first case was fatal has measured nothing.
        if reach.edges > 0 {
            self.reach = Reach { covered: reach.covered.max(self.reach.covered), ..reach };
        }
    }

    /// Gives the finding back if its cause is news.
    pub(super) fn add_finding(&mut self, finding: Finding) -> Option<&Finding> {
        let cause = &finding.failure.cause;
        let Some(index) = self.findings.iter().position(|it| it.failure.cause == *cause) else {
            self.findings.push(finding);
            return self.findings.last();
        };
        let known = &mut self.findings[index];
        // What one process has just stored is old to the next.
        let is_new = known.failure.is_new || finding.failure.is_new;
        if finding.is_shrunk && (!known.is_shrunk || finding.failure.is_new) {
            *known = Finding { time: known.time, ..finding };
        }
        known.failure.is_new = is_new;
        None
    }

    /// Gives the remark back if it is news.
    pub(super) fn add_remark(&mut self, level: Level, text: String) -> Option<&Remark> {
        self.is_over |= level != Level::Warning;
        let remark = Remark { level, text };
        if self.remarks.contains(&remark) || self.remarks_of(level).count() == MOST_REMARKS {
            return None;
        }
        self.remarks.push(remark);
        self.remarks.last()
    }
}
