//! Exploring a property for `cargo nuif explore`: stints in a worker, and the findings between them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use super::counterexample::Found;
use super::events::Event;
use super::session::Session;
use super::triage::MOST_FAILURES;
use crate::execute::Cause;
use crate::explore::{Goal, Reach, Stint};
use crate::isolate::Pace;
use crate::search::Ending;

const STINT: Duration = Duration::from_millis(250);
/// Cases after which it is worth a warning that none has passed.
const PATIENCE: u64 = 10_000;

static IS_OVER: AtomicBool = AtomicBool::new(false);

impl Session<'_> {
    /// Goes on until standard input closes. All that it has to say is said in events.
    pub(super) fn explore(&mut self, goal: Goal, corpora: &Path) {
        if self.runner.test.is_some_and(|test| test.expected_panic.is_some()) {
            return Event::Skipped("it is expected to fail").send();
        }
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            IS_OVER.store(true, Ordering::Relaxed);
        });
        let corpus = self.runner.own_directory(corpora);
        let (known, fatal) = Default::default();
        let mut stint = Stint { goal, time: STINT, seed: self.report.seed, corpus, known, fatal };
        let (mut replayed, mut told) = (HashSet::new(), 0);
        let (mut cases, mut reach) = (0, Reach::default());
        self.replay_unseen(&mut replayed);
        let mut is_done = false;
        while !is_done {
            self.send_news(&mut told);
            stint.known = self.report.failures.iter().map(|it| it.failure.cause.clone()).collect();
            // A worker that starts again must not repeat the cases of the last.
            stint.seed = stint.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
            let pace = if stint.known.contains(&Cause::HANG) { Pace::Hasty } else { Pace::Patient };
            self.executor.set_pace(pace);
            let Some(worker) = &mut self.executor.worker else { return };
            let (progress, ending) = worker.explore(stint.clone());
            self.executor.set_pace(Pace::Patient);

            self.report.statistics.passed += progress.passed;
            self.report.warnings.extend(progress.warnings);
            stint.fatal.extend(progress.fatal);
            let had_patience = cases < PATIENCE;
            cases += progress.cases;
            // A new worker has yet to cover what the last one did.
            reach = Reach { covered: reach.covered.max(progress.reach.covered), ..progress.reach };
            if had_patience
                && cases >= PATIENCE
                && self.report.cases() == 0
                && stint.known.is_empty()
            {
                self.report.warnings.push(format!("none of the first {PATIENCE} cases passed"));
            }
            Event::Progress { cases, reach }.send();
            match ending {
                Ending::Budget => is_done = goal == Goal::Minimize,
                Ending::Problem(problem) => {
                    self.report.problems.push(problem);
                    is_done = true;
                }
                Ending::Failure(script, failure) => {
                    // Another worker may have stored this one meanwhile.
                    self.replay_unseen(&mut replayed);
                    if self.report.failures.iter().all(|known| known.failure.cause != failure.cause)
                    {
                        self.investigate(*script, failure, Found::Explored);
                        replayed
                            .extend(self.report.failures.iter().flat_map(|it| it.paths.clone()));
                    }
                }
            }
            if self.report.failures.len() >= MOST_FAILURES {
                self.report
                    .warnings
                    .push(format!("stopped after {MOST_FAILURES} distinct failures"));
                is_done = true;
            }
            is_done |= IS_OVER.load(Ordering::Relaxed);
        }
        self.send_news(&mut told);
        self.report.failures.clear();
    }

    fn replay_unseen(&mut self, replayed: &mut HashSet<PathBuf>) {
        for path in self.stored_paths() {
            if replayed.insert(path.clone()) {
                self.replay_stored(&path);
            }
        }
    }

    fn send_news(&mut self, told: &mut usize) {
        self.finish_report();
        self.report.failures[*told..].iter().for_each(|failure| Event::Finding(failure).send());
        *told = self.report.failures.len();
        self.report.warnings.drain(..).for_each(|text| Event::Warning(&text).send());
        self.report.problems.drain(..).for_each(|text| Event::Error(&text).send());
    }
}
