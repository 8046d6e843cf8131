//! The search for a failing case: which cases run, and when to stop.

mod attempt;
mod crew;
mod observe;
mod parents;
mod planner;
mod referee;
mod seeds;
mod statistics;
mod vary;
mod waste;

use std::ops::ControlFlow::Break;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::attempt::attempt;
pub(crate) use self::crew::Crew;
pub(crate) use self::observe::{Interest, Line, Log, Observed, Writer};
#[cfg(any(nuif_explore, test))]
pub(crate) use self::planner::Planner;
use self::planner::{Case, seed_of};
use self::referee::Referee;
pub(crate) use self::statistics::Statistics;
#[cfg(any(nuif_explore, test))]
pub(crate) use self::vary::{Growth, Varier};
#[cfg(any(nuif_explore, test))]
pub(crate) use self::waste::Lesson;
use crate::board::{Board, Slot};
use crate::case::{Executor, Failure};
use crate::supply::{Course, Detour, History, Recall, Script};
use crate::tape::Packed;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) time: Option<Duration>,
    pub(crate) aim: Aim,
    pub(crate) interest: Option<Interest>,
    /// The tapes of examples and stored cases, to be varied.
    pub(crate) seeds: Vec<Packed>,
}

/// What the cases of a search are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// To find a failure. The search ends early if it has covered the domain.
    Cover,
    /// The same, but the budget is spent in full, on repeats if need be.
    Spend,
    /// To measure the shares that the generators give. Cases may repeat, and only a score is climbed.
    Survey,
}

/// Why a search ended.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Ending {
    Budget,
    /// The script gives the failing case again.
    Failure(Box<Script>, Box<Failure>),
    /// Something is wrong that is no counterexample.
    Problem(String),
}

impl Search {
    /// Runs cases on this thread until the budget ends or one fails.
    pub(crate) fn run(
        self,
        executor: &mut Executor,
        board: Option<&'static Board>,
    ) -> (Statistics, Ending) {
        executor.source().guide().board = board;
        let mut referee = Referee::new(&self, executor.draws());
        let ending = loop {
            let Some(case) = referee.next_case() else { break Ending::Budget };
            if let Some(Err(problem)) = board.map(|board| post(board, &case, &referee.statistics)) {
                break Ending::Problem(problem);
            }
            let outcome =
                Board::timed(board, || attempt(executor, &case, self.interest.as_ref(), |_| ()));
            let source = executor.source();
            let domain = source.guide().add_to_history();
            if let Break(ending) = referee.judge(&case, outcome, &source.observations, domain) {
                break ending;
            }
        };
        executor.source().guide().history = History::default();
        (referee.finish(), ending)
    }

    /// The case that was running when this search last wrote to the board.
    pub(crate) fn last_script(self, board: &Board) -> Option<Script> {
        let mut script = if board.has_note() {
            board.note()?
        } else {
            let mut script =
                Script::fresh(seed_of(self.seed, board.get(Slot::Begun).checked_sub(1)?));
            // A case that was not steered has no detours, and comes out the same.
            let filter_attempts = board.get(Slot::FilterAttempts) as u32;
            script.course = Course { recall: Recall::Likely, filter_attempts };
            script
        };
        script.detours = board.detours().map(Detour::from_bits).collect();
        Some(script)
    }
}

/// Leaves word of the next case, in case it crashes. For most, a few numbers are enough.
#[inline]
fn post(board: &Board, case: &Case, statistics: &Statistics) -> Result<(), String> {
    board.set(Slot::Begun, case.seed.index + 1);
    board.set(Slot::Passed, statistics.passed);
    board.set(Slot::FilterAttempts, case.course.filter_attempts.into());
    if case.is_recorded { board.post(&case.script()).map_err(|it| it.to_string()) } else { Ok(()) }
}
