//! The loop over fresh cases.

use std::time::Instant;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore as _, SeedableRng as _};

use super::climb::Climb;
use super::runner::DEFAULT_CASES;
use super::session::Session;
use crate::execute::{Execute as _, Failure, Verdict};
use crate::sample::CaseSeed;
use crate::source::{Journal, Script};

impl Session<'_> {
    /// Runs fresh cases until the budget ends or one fails. The script gives that one again.
    pub(super) fn generate(&mut self) -> Option<(Script, Failure)> {
        let _span = tracing::info_span!("generate").entered();
        let time = self.runner.time;
        let cases =
            self.runner.cases.unwrap_or(if time.is_some() { u64::MAX } else { DEFAULT_CASES });
        let started = Instant::now();
        let mut seeds = ChaCha8Rng::seed_from_u64(self.report.seed);
        let mut climb: Option<Climb> = None;
        let mut index = 0;
        while self.report.statistics.passed < cases {
            // However slow the machine, a run goes on until a case has counted.
            if self.report.statistics.passed > 0
                && time.is_some_and(|time| started.elapsed() >= time)
            {
                break;
            }
            let seed = CaseSeed { bits: seeds.next_u64(), index };
            index += 1;
            let variation = climb.as_ref().and_then(|climb| climb.variation(seed));
            let script = || variation.clone().unwrap_or_else(|| Script::fresh(seed));
            let verdict = match &mut climb {
                None => self.executor.sample(seed),
                Some(climb) => {
                    let run = self.executor.run(script(), Journal::default());
                    if let (Verdict::Pass, Some(score)) =
                        (&run.verdict, self.executor.observations().score)
                    {
                        climb.offer(score, run.tape);
                    }
                    run.verdict
                }
            };
            match verdict {
                Verdict::Pass => {
                    let observations = self.executor.observations();
                    self.report.statistics.count_pass(observations);
                    // Only a property that gives scores pays for recording its cases.
                    if observations.score.is_some() {
                        climb.get_or_insert_default();
                    }
                }
                Verdict::Fail(failure) => return Some((script(), *failure)),
                // It is not the test's fault that a variation does not fit.
                Verdict::Reject(_) | Verdict::Misuse(_) if variation.is_some() => {}
                Verdict::Reject(cause) => {
                    if let Err(problem) = self.report.statistics.count_rejection(cause) {
                        self.report.problems.push(problem);
                        break;
                    }
                }
                Verdict::Misuse(message) => {
                    self.report.problems.push(message);
                    break;
                }
            }
        }
        None
    }
}
