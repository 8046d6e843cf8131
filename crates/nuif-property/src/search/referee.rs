//! Taking in the outcomes of a search in their order, and deciding when it ends.

use std::mem;
use std::time::Instant;

use super::attempt::Outcome;
use super::observe::{Made, Observer};
use super::planner::{Case, Planner};
use super::{Aim, Ending, Search, Statistics};
use crate::case::Verdict;
use crate::source::{Cut, Observations, Rejection};
use crate::supply::{Domain, Recall};

/// Repeats in a row after which a search takes it that no new case is within its reach.
const DROUGHT: u32 = 64;

pub(super) struct Referee {
    search: Search,
    started: Instant,
    planner: Planner,
    pub(super) statistics: Statistics,
    observer: Option<Observer>,
    repeats_in_a_row: u32,
}

impl Referee {
    pub(super) fn new(search: &Search) -> Self {
        Self {
            search: search.clone(),
            observer: search.interest.as_ref().map(Observer::open),
            started: Instant::now(),
            planner: Planner::new(search.seed, search.aim),
            statistics: Statistics::default(),
            repeats_in_a_row: 0,
        }
    }

    /// `None` if the budget is spent, or if more must first be known of the cases under way.
    #[inline]
    pub(super) fn next_case(&mut self) -> Option<Case> {
        let passed = self.statistics.passed;
        // However slow the machine, a run goes on until a case has counted.
        let is_late = match self.search.time {
            Some(time) => passed > 0 && self.started.elapsed() >= time,
            None => false,
        };
        if is_late || passed + self.under_way() >= self.search.cases {
            return None;
        }
        self.planner.plan()
    }

    #[inline(always)]
    pub(super) fn under_way(&self) -> u64 {
        self.planner.under_way()
    }

    /// Takes in the earliest case under way. `domain` is what is left after it.
    #[inline]
    pub(super) fn judge(
        &mut self,
        case: &Case,
        outcome: Outcome,
        observations: &Observations,
        domain: Domain,
    ) -> Option<Ending> {
        let Outcome { verdict, script, lesson, is_repeat, observed } = outcome;
        if let (Some(observer), Some(observed)) = (&mut self.observer, observed) {
            let made = if case.variation.is_some() { Made::Variation } else { Made::Fresh };
            observer.add(&observed.0, observations, made, observed.1);
        }
        match verdict {
            Verdict::Pass => self.statistics.count_pass(observations),
            Verdict::Fail(failure) => return Some(Ending::Failure(script?, failure)),
            Verdict::Reject(Rejection::Cut(Cut::Repeated)) => {}
            Verdict::Reject(cause) => {
                if let Err(problem) = self.reject(case, cause) {
                    return Some(Ending::Problem(problem));
                }
            }
            // It is not the test's fault that a variation does not fit.
            Verdict::Misuse(_) if case.variation.is_some() => {}
            Verdict::Misuse(message) => return Some(Ending::Problem(message)),
        }
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
        if !matches!(domain, Domain::Open) || self.repeats_in_a_row >= DROUGHT {
            self.planner.allow_repeats();
            self.statistics.is_exhaustive = domain == Domain::Covered && self.statistics.passed > 0;
            if self.statistics.is_exhaustive && self.search.aim == Aim::Cover {
                return Some(Ending::Budget);
            }
        }
        self.planner.learn(case, lesson);
        None
    }

    pub(super) fn finish(&mut self) -> Statistics {
        let mut statistics = mem::take(&mut self.statistics);
        statistics.observed = self.observer.take().map(Observer::finish).unwrap_or_default();
        statistics
    }

    /// An error says that the run should give up, and why.
    fn reject(&mut self, case: &Case, cause: Rejection) -> Result<(), String> {
        if case.variation.is_some() {
            self.statistics.excuse_rejection(cause);
            return Ok(());
        }
        let result = self.statistics.count_rejection(cause);
        // An assumption may accept only a few values, which the sampler gives often enough if let.
        if result.is_err() && case.course.recall != Recall::None && self.statistics.passed > 0 {
            self.planner.allow_repeats();
            self.statistics.excuse_rejections_so_far();
            return Ok(());
        }
        result
    }
}
