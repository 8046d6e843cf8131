//! Exploring a property for `cargo nuif explore`: stints in a worker, and the findings between them.

use std::collections::HashSet;
use std::ops::ControlFlow;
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

/// What has happened so far.
#[derive(Default)]
struct History {
    replayed: HashSet<PathBuf>,
    /// How many of the failures have been sent.
    told: usize,
    cases: u64,
    covered: usize,
}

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
        let mut history = History::default();
        self.replay_unseen(&mut history);
        loop {
            self.send_news(&mut history);
            let Some(ending) = self.run_stint(&mut stint, &mut history) else { return };
            if self.follow_up(ending, goal, &mut history).is_break()
                || IS_OVER.load(Ordering::Relaxed)
            {
                break;
            }
        }
        self.send_news(&mut history);
        self.report.failures.clear();
    }

    fn run_stint(&mut self, stint: &mut Stint, history: &mut History) -> Option<Ending> {
        stint.known = self.report.failures.iter().map(|it| it.failure.cause.clone()).collect();
        // A worker that starts again must not repeat the cases of the last.
        stint.seed = stint.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        let pace = if stint.known.contains(&Cause::HANG) { Pace::Hasty } else { Pace::Patient };
        self.executor.set_pace(pace);
        let (progress, ending) = self.executor.worker.as_mut()?.explore(stint.clone());
        self.executor.set_pace(Pace::Patient);

        self.report.statistics.passed += progress.passed;
        self.report.warnings.extend(progress.warnings);
        stint.fatal.extend(progress.fatal);
        let had_patience = history.cases < PATIENCE;
        history.cases += progress.cases;
        let has_result = self.report.cases() > 0 || !stint.known.is_empty();
        if had_patience && history.cases >= PATIENCE && !has_result {
            self.report.warnings.push(format!("none of the first {PATIENCE} cases passed"));
        }
        // A new worker has yet to cover what the last one did.
        history.covered = history.covered.max(progress.reach.covered);
        let reach = Reach { covered: history.covered, ..progress.reach };
        Event::Progress { cases: history.cases, reach }.send();
        Some(ending)
    }

    fn follow_up(&mut self, ending: Ending, goal: Goal, history: &mut History) -> ControlFlow<()> {
        match ending {
            Ending::Budget if goal == Goal::Minimize => return ControlFlow::Break(()),
            Ending::Budget => {}
            Ending::Problem(problem) => {
                self.report.problems.push(problem);
                return ControlFlow::Break(());
            }
            Ending::Failure(script, failure) => {
                // Another worker may have stored this one meanwhile.
                self.replay_unseen(history);
                if self.report.failure_with(&failure.cause).is_none() {
                    self.investigate(*script, failure, Found::Explored);
                    let stored = self.report.failures.iter().flat_map(|it| it.paths.clone());
                    history.replayed.extend(stored);
                }
            }
        }
        if self.report.failures.len() < MOST_FAILURES {
            return ControlFlow::Continue(());
        }
        self.report.warnings.push(format!("stopped after {MOST_FAILURES} distinct failures"));
        ControlFlow::Break(())
    }

    fn replay_unseen(&mut self, history: &mut History) {
        for path in self.stored_paths() {
            if history.replayed.insert(path.clone()) {
                self.replay_stored(&path);
            }
        }
    }

    fn send_news(&mut self, History { told, .. }: &mut History) {
        self.finish_report();
        self.report.failures[*told..].iter().for_each(|failure| Event::Finding(failure).send());
        *told = self.report.failures.len();
        self.report.warnings.drain(..).for_each(|text| Event::Warning(&text).send());
        self.report.problems.drain(..).for_each(|text| Event::Error(&text).send());
    }
}
