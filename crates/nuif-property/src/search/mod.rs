//! The loop over fresh cases.

mod climb;
mod observe;
mod statistics;

use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore as _, SeedableRng as _};
use serde::{Deserialize, Serialize};

use self::climb::Climb;
#[cfg(any(nuif_explore, test))]
pub(crate) use self::climb::vary;
pub(crate) use self::observe::{Interest, Line, Log, Observed, Writer};
use self::observe::{Made, Observer};
pub(crate) use self::statistics::Statistics;
use crate::board::{Board, Slot};
use crate::case::{Executor, Failure, Request, Verdict};
use crate::source::Journal;
use crate::supply::{CaseSeed, Script};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) time: Option<Duration>,
    pub(crate) interest: Option<Interest>,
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
    /// Runs fresh cases until the budget ends or one fails.
    pub(crate) fn run(
        self,
        executor: &mut Executor,
        board: Option<&Board>,
    ) -> (Statistics, Ending) {
        let mut observer = self.interest.as_ref().map(Observer::open);
        let (mut statistics, ending) = self.run_cases(executor, board, &mut observer);
        statistics.observed = observer.map(Observer::finish).unwrap_or_default();
        (statistics, ending)
    }

    fn run_cases(
        &self,
        executor: &mut Executor,
        board: Option<&Board>,
        observer: &mut Option<Observer>,
    ) -> (Statistics, Ending) {
        let started = Instant::now();
        let mut statistics = Statistics::default();
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        let mut climb: Option<Climb> = None;
        let mut index = 0;
        while statistics.passed < self.cases {
            // However slow the machine, a run goes on until a case has counted.
            if statistics.passed > 0 && self.time.is_some_and(|time| started.elapsed() >= time) {
                break;
            }
            let seed = CaseSeed { bits: seeds.next_u64(), index };
            index += 1;
            let variation = climb.as_ref().and_then(|climb| climb.variation(seed)).map(Box::new);
            if let Some(board) = board {
                board.set(Slot::Begun, index);
                board.set(Slot::Passed, statistics.passed);
                if let Some(Err(error)) = variation.as_ref().map(|script| board.post(script)) {
                    return (statistics, Ending::Problem(error.to_string()));
                }
            }
            let script = || variation.as_deref().cloned().unwrap_or_else(|| Script::fresh(seed));
            // A case that is overdue runs twice, and only the second run is observed.
            let mut last = None;
            let case = || match (&mut climb, &self.interest) {
                (None, None) => executor.sample(seed),
                (climb, interest) => {
                    let journal =
                        interest.as_ref().map_or_else(Journal::default, Interest::journal);
                    let begun = observer.is_some().then(Instant::now);
                    let run = executor.record(Request::new(script(), journal));
                    if let (Some(climb), Verdict::Pass, Some(score)) =
                        (climb, &run.verdict, executor.observations().score)
                    {
                        climb.offer(score, run.tape.clone());
                    }
                    let verdict = run.verdict.clone();
                    last = begun.map(|begun| Box::new((run, begun.elapsed())));
                    verdict
                }
            };
            let verdict = Board::timed(board, case);
            if let (Some(last), Some(observer)) = (last, &mut *observer) {
                let made = if variation.is_some() { Made::Variation } else { Made::Fresh };
                observer.add(&last.0, executor.observations(), made, last.1);
            }
            match verdict {
                Verdict::Pass => {
                    let observations = executor.observations();
                    statistics.count_pass(observations);
                    // Only a property that gives scores pays for recording its cases.
                    if observations.score.is_some() {
                        climb.get_or_insert_default();
                    }
                }
                Verdict::Fail(failure) => {
                    return (statistics, Ending::Failure(script().into(), failure));
                }
                // It is not the test's fault that a variation does not fit.
                Verdict::Reject(_) | Verdict::Misuse(_) if variation.is_some() => {}
                Verdict::Reject(cause) => {
                    if let Err(problem) = statistics.count_rejection(cause) {
                        return (statistics, Ending::Problem(problem));
                    }
                }
                Verdict::Misuse(message) => return (statistics, Ending::Problem(message)),
            }
        }
        (statistics, Ending::Budget)
    }

    /// The case that was running when this search last wrote to the board.
    pub(crate) fn last_script(self, board: &Board) -> Option<Script> {
        if board.has_note() {
            return board.note();
        }
        let index = board.get(Slot::Begun).checked_sub(1)?;
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        seeds.set_word_pos(2 * u128::from(index));
        Some(Script::fresh(CaseSeed { bits: seeds.next_u64(), index }))
    }
}
