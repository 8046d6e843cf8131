//! The loop over fresh cases.

mod climb;
mod statistics;

use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng as _};

use self::climb::Climb;
pub(crate) use self::climb::vary;
pub(crate) use self::statistics::Statistics;
use crate::board::{Board, Slot};
use crate::execute::{Execute as _, Executor, Failure, Verdict};
use crate::sample::CaseSeed;
use crate::source::{Journal, Script};
use crate::wire::wire;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) time: Option<Duration>,
}
wire!(struct Search { seed, cases, time });

/// Why a search ended.
#[derive(Debug)]
pub(crate) enum Ending {
    Budget,
    /// The script gives the failing case again.
    Failure(Box<Script>, Failure),
    /// Something is wrong that is no counterexample.
    Problem(String),
}
wire!(
    enum Ending {
        Budget,
        Failure(script, failure),
        Problem(problem),
    }
);

impl Search {
    /// Runs fresh cases until the budget ends or one fails.
    pub(crate) fn run(
        self,
        executor: &mut Executor<'_>,
        board: Option<Board<'_>>,
    ) -> (Statistics, Ending) {
        let started = Instant::now();
        let mut statistics = Statistics::default();
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        let mut climb: Option<Climb> = None;
        let mut buffer = Vec::new();
        let mut index = 0;
        while statistics.passed < self.cases {
            // However slow the machine, a run goes on until a case has counted.
            if statistics.passed > 0 && self.time.is_some_and(|time| started.elapsed() >= time) {
                break;
            }
            let seed = CaseSeed { bits: seeds.next_u64(), index };
            index += 1;
            let variation = climb.as_ref().and_then(|climb| climb.variation(seed));
            if let Some(board) = board {
                board.set(Slot::Begun, index);
                board.set(Slot::Passed, statistics.passed);
                if let Some(script) = &variation {
                    board.post(script, &mut buffer);
                }
            }
            let script = || variation.clone().unwrap_or_else(|| Script::fresh(seed));
            let verdict = match &mut climb {
                None => executor.sample(seed),
                Some(climb) => {
                    let run = executor.run(script(), Journal::default());
                    if let (Verdict::Pass, Some(score)) =
                        (&run.verdict, executor.observations().score)
                    {
                        climb.offer(score, run.tape);
                    }
                    run.verdict
                }
            };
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
                    return (statistics, Ending::Failure(script().into(), *failure));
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
    pub(crate) fn last_script(self, board: Board<'_>) -> Option<Script> {
        if board.has_note() {
            return board.note();
        }
        let index = board.get(Slot::Begun).checked_sub(1)?;
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        seeds.set_word_pos(2 * u128::from(index));
        Some(Script::fresh(CaseSeed { bits: seeds.next_u64(), index }))
    }
}
