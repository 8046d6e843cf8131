//! Exploring a property for `cargo nuif explore`: rounds in a worker, and the findings between them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, mem, thread};

use super::counterexample::Found;
use super::events::Event;
use super::mode::Mode;
use super::session::Session;
use super::triage::{MOST_FAILURES, investigate};
use super::{examples, replay};
use crate::case::{Cause, Fallible, WorkerError};
use crate::explore::{Goal, Reach, Round};
use crate::search::Ending;
use crate::worker::Timeout;

const ROUND: Duration = Duration::from_millis(250);
/// Cases after which it is worth a warning that none has passed.
const PATIENCE: u64 = 10_000;

static IS_OVER: AtomicBool = AtomicBool::new(false);

/// Goes on until standard input closes. All that it has to say is said in events.
pub(super) fn run(session: &mut Session, corpora: &Path) -> Fallible {
    if session.settings.expects_failure() {
        Event::Skipped("it is expected to fail").send();
        return Ok(());
    }
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        IS_OVER.store(true, Ordering::Relaxed);
    });
    session.on_found = |failure| Event::Found(failure).send();
    let round = Round {
        goal: if matches!(session.settings.mode, Mode::Minimize(_)) {
            Goal::Minimize
        } else {
            Goal::Search
        },
        time: ROUND,
        seed: session.report.seed,
        corpus: session.settings.corpus_directory(corpora).into(),
        known: Vec::new(),
        fatal: Vec::new(),
        seeds: Vec::new(),
    };
    let mut exploration =
        Exploration { session, round, replayed: HashSet::new(), told: 0, cases: 0, covered: 0 };
    if let Err(error) = exploration.run() {
        exploration.session.report.problems.push(error.0);
    }
    exploration.send_news();
    session.report.failures.clear();
    Ok(())
}

struct Exploration<'a, 's> {
    session: &'a mut Session<'s>,
    round: Round,
    replayed: HashSet<PathBuf>,
    /// How many of the failures have been sent.
    told: usize,
    cases: u64,
    covered: usize,
}

impl Exploration<'_, '_> {
    fn run(&mut self) -> Fallible {
        self.replay_unseen()?;
        if self.round.goal == Goal::Search {
            examples::take_seeds(self.session)?;
            self.round.seeds = mem::take(&mut self.session.seeds);
        }
        loop {
            self.send_news();
            match self.run_round()? {
                Ending::Budget if self.round.goal == Goal::Minimize => return Ok(()),
                Ending::Budget => {}
                Ending::Problem(problem) => return self.session.fail(problem),
                Ending::Failure(script, failure) => {
                    // Another worker may have stored this one meanwhile.
                    self.replay_unseen()?;
                    investigate(self.session, *script, *failure, Found::Explored)?;
                    let failures = self.session.report.failures.iter();
                    self.replayed.extend(failures.flat_map(|it| it.paths.clone()));
                }
            }
            let report = &mut self.session.report;
            if report.failures.len() >= MOST_FAILURES {
                report.warnings.push(format!("stopped after {MOST_FAILURES} distinct failures"));
                return Ok(());
            } else if IS_OVER.load(Ordering::Relaxed) {
                return Ok(());
            }
        }
    }

    fn run_round(&mut self) -> Fallible<Ending> {
        let (Session { host, report, .. }, round) = (&mut *self.session, &mut self.round);
        round.known = report.failures.iter().map(|it| it.failure.cause.clone()).collect();
        // A worker that starts again must not repeat the cases of the last.
        round.seed = round.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        host.set_timeout(if round.known.contains(&Cause::HANG) {
            Timeout::Short
        } else {
            Timeout::Full
        });
        let worker =
            host.worker.as_mut().ok_or(WorkerError("exploration needs a worker".into()))?;
        let (progress, ending) = worker.explore(round.clone())?;
        host.set_timeout(Timeout::Full);

        report.statistics.passed += progress.passed;
        report.warnings.extend(progress.warnings);
        round.fatal.extend(progress.fatal);
        let had_patience = self.cases < PATIENCE;
        self.cases += progress.cases;
        let has_result = report.cases() > 0 || !round.known.is_empty();
        if had_patience && self.cases >= PATIENCE && !has_result {
            report.warnings.push(format!("none of the first {PATIENCE} cases passed"));
        }
        // A new worker has yet to cover what the last one did.
        self.covered = self.covered.max(progress.reach.covered);
        let reach = Reach { covered: self.covered, ..progress.reach };
        Event::Progress { cases: self.cases, reach }.send();
        Ok(ending)
    }

    fn replay_unseen(&mut self) -> Fallible {
        for path in replay::stored_paths(self.session) {
            if self.replayed.insert(path.clone()) {
                replay::stored(self.session, &path)?;
            }
        }
        Ok(())
    }

    fn send_news(&mut self) {
        let report = &mut self.session.report;
        report.failures[self.told..].iter().for_each(|failure| Event::Finding(failure).send());
        self.told = report.failures.len();
        report.warnings.drain(..).for_each(|text| Event::Warning(&text).send());
        report.problems.drain(..).for_each(|text| Event::Error(&text).send());
    }
}
