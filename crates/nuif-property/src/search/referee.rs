//! Taking in the outcomes of a search in their order, and deciding when it ends.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use super::attempt::{Details, Outcome};
use super::observe::{Made, Observer};
use super::planner::{Case, Planner};
use super::{Aim, Ending, Search, Statistics};
use crate::case::{Draws, Verdict};
use crate::source::{Cut, Observations, Rejection};
use crate::supply::{Domain, Recall};

/// Cases in a row with no new pass, after which a search takes it that none is within its reach.
const DROUGHT: u32 = 1024;
/// A repeat is a surer sign of that than a rejection.
const REPEAT: u32 = 16;

pub(super) struct Referee {
    search: Search,
    started: Instant,
    planner: Planner,
    pub(super) statistics: Statistics,
    observer: Option<Observer>,
    drought: u32,
}

impl Referee {
    pub(super) fn new(search: &Search, draws: Draws) -> Self {
        Self {
            search: search.clone(),
            observer: search.interest.as_ref().map(Observer::open),
            started: Instant::now(),
            planner: Planner::new(search.seed, search.aim, draws, &search.seeds),
            statistics: Statistics::default(),
            drought: 0,
        }
    }

    /// `None` if the budget is spent, or if more must first be known of the cases under way.
    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        case: &Case,
        Outcome { lesson, is_repeat, details }: Outcome,
        observations: &Observations,
        domain: Domain,
    ) -> ControlFlow<Ending> {
        let passed = self.statistics.passed;
        match details {
            None => self.statistics.count_pass(observations),
            Some(details) => self.judge_details(case, details, observations)?,
        }
        self.drought = match is_repeat {
            true => self.drought.saturating_add(REPEAT),
            false if passed == 0 || self.statistics.passed > passed => 0,
            false => self.drought.saturating_add(1),
        };
        if !matches!(domain, Domain::Open) || self.drought >= DROUGHT {
            self.planner.allow_repeats();
            self.statistics.is_exhaustive = domain == Domain::Covered && self.statistics.passed > 0;
            if self.statistics.is_exhaustive && self.search.aim == Aim::Cover {
                return Break(Ending::Budget);
            }
        }
        self.planner.learn(case, lesson);
        Continue(())
    }

    fn judge_details(
        &mut self,
        case: &Case,
        details: Box<Details>,
        observations: &Observations,
    ) -> ControlFlow<Ending> {
        let Details { run, script, elapsed } = *details;
        if matches!(run.verdict, Verdict::Reject(Rejection::Cut(Cut::Repeated))) {
            return Continue(());
        } else if let Some(observer) = &mut self.observer {
            let made = if case.variation.is_some() { Made::Variation } else { Made::Fresh };
            observer.add(&run, observations, made, elapsed);
        }
        self.planner.offer(case, &run.verdict, observations.score, run.tape);
        match run.verdict {
            Verdict::Pass => self.statistics.count_pass(observations),
            Verdict::Fail(failure) => {
                return Break(Ending::Failure(
                    script.unwrap_or_else(|| case.script().into()),
                    failure,
                ));
            }
            Verdict::Reject(cause) => {
                return self
                    .reject(case, cause)
                    .map_or_else(|it| Break(Ending::Problem(it)), Continue);
            }
            // It is not the test's fault that a variation does not fit.
            Verdict::Misuse(_) if case.variation.is_some() => {}
            Verdict::Misuse(message) => return Break(Ending::Problem(message)),
        }
        Continue(())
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
