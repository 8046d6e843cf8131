//! Running what was kept: a token, stored cases and fixtures.

use std::path::{Path, PathBuf};

use super::counterexample::{Counterexample, Found, named_inputs};
use super::runner::Task;
use super::session::Session;
use crate::execute::{Cause, Draws, Execute as _, Run, Verdict};
use crate::source::{Detail, Fit, Journal, Rejection, Script};
use crate::store::{self, Stage, Stored};
use crate::tape::Token;

impl Session<'_> {
    pub(super) fn replay_token(&mut self, token: &str) {
        let _span = tracing::info_span!("replay").entered();
        let setting =
            if self.runner.reads_environment { "NUIF_REPLAY" } else { "the replay token" };
        let tape = match Token::read(token) {
            Ok(tape) => tape,
            Err(cause) => {
                return self.report.problems.push(format!("{setting} cannot be read: {cause}"));
            }
        };
        let run = self.final_run(Script::replay(&tape), self.journal(Detail::Backtrace));
        self.report.replayed += 1;
        if let Some(drift) = self.drift(&run) {
            self.report.warnings.push(format!("{setting} has drifted: {drift}"));
        }
        if let Some(failure) = run.verdict.failure() {
            let counterexample =
                Counterexample::new(failure.clone(), &run.journal, Found::Replayed);
            self.keep(counterexample, &run, None);
        }
    }

    pub(super) fn replay_store(&mut self) {
        let _span = tracing::info_span!("replay").entered();
        self.stored_paths().iter().for_each(|path| self.replay_stored(path));
    }

    pub(super) fn stored_paths(&mut self) -> Vec<PathBuf> {
        let Some(store) = &self.store else { return Vec::new() };
        let (listed, shown) = (store.list(), self.shown(store.directory()));
        listed.unwrap_or_else(|error| {
            self.report.problems.push(format!("cannot read {shown}: {error}"));
            Vec::new()
        })
    }

    pub(super) fn replay_stored(&mut self, path: &Path) {
        let stored = match store::load(path) {
            Ok(stored) => stored,
            // Another process may have replaced an unshrunk case since it was listed.
            Err(_) if path.symlink_metadata().is_err() => return,
            Err(cause) => return self.unreadable(path, &cause),
        };
        self.confined(stored.confinement(), |session| session.run_stored(path, &stored));
    }

    fn run_stored(&mut self, path: &Path, stored: &Stored) {
        let script = Script::replay(stored.tape());
        let journal = |detail: Detail| Journal::with_fixtures(detail, &stored.values);
        self.head_other_output();
        let run = self.executor.run(script.clone(), journal(Detail::Text));
        if let Some(cause) = &run.journal.load_error {
            return self.unreadable(path, cause);
        }
        self.report.replayed += 1;
        if let Some(drift) = self.stored_drift(stored, &run) {
            let has_fixture = path.is_file() && path.with_extension("fixture").is_dir();
            let advice = if has_fixture {
                "; its fixture holds the value, so it may be deleted"
            } else {
                ""
            };
            self.report.warnings.push(format!("{} has drifted: {drift}{advice}", self.shown(path)));
        }
        let Some(failure) = run.verdict.failure() else { return };
        // A case that runs as a test of its own leaves its shrinking to the property's test.
        let should_shrink = !matches!(self.runner.task, Task::Stored(_))
            && stored.case.as_ref().is_some_and(|case| case.stage == Stage::Unshrunk);
        if let Some(known) = self.report.failure_with(&failure.cause) {
            if !known.paths.iter().any(|known| known == path) {
                known.paths.push(path.to_owned());
            }
        } else if should_shrink {
            self.investigate(script, failure.clone(), Found::Unshrunk(path.to_owned()));
        } else {
            let mut counterexample =
                Counterexample::new(failure.clone(), &run.journal, Found::Stored);
            // A second look at a hang would cost another timeout, and show nothing new.
            let verdict = match failure.cause {
                Cause::HANG => run.verdict.clone(),
                _ => self.final_run(script.clone(), journal(Detail::Backtrace)).verdict,
            };
            match verdict {
                Verdict::Fail(again) if again.cause == failure.cause => {
                    counterexample.failure = *again
                }
                _ => {
                    counterexample.recurrence =
                        Some(self.recurrence(&script, &failure.cause, &stored.values))
                }
            }
            // A token cannot stand for a fixture's values.
            counterexample.token =
                stored.values.is_empty().then(|| Token::of(&run.tape).to_string());
            counterexample.command = self.command(counterexample.token.as_deref(), &counterexample);
            counterexample.paths.push(path.to_owned());
            self.report.failures.push(counterexample);
        }
    }

    fn unreadable(&mut self, path: &Path, cause: &str) {
        self.report.problems.push(format!("cannot replay {}: {cause}", self.shown(path)));
    }

    /// How a replay differed from what was recorded, if it did.
    fn drift(&self, run: &Run) -> Option<String> {
        // Once its failure is fixed, a body that draws goes on past the end of the tape.
        let has_gone_on = run.fit == Fit::Extended && self.executor.draws() == Draws::Throughout;
        match &run.verdict {
            _ if has_gone_on => None,
            Verdict::Reject(Rejection::Misfit) => {
                Some("its choices no longer make a case".to_owned())
            }
            Verdict::Reject(cause) => Some(format!("it is now rejected by {cause}")),
            Verdict::Misuse(message) => Some(format!("it now ends in a {message}")),
            _ if run.fit == Fit::Exact => None,
            _ => Some(
                "its choices no longer fit the generators, so the nearest case that does was run"
                    .to_owned(),
            ),
        }
    }

    fn stored_drift(&self, stored: &Stored, run: &Run) -> Option<String> {
        if !run.journal.fixtures.is_empty() {
            return Some("the property no longer draws the values that it stores".to_owned());
        }
        let Some(case) = &stored.case else {
            return self
                .drift(run)
                .filter(|_| matches!(run.verdict, Verdict::Reject(_) | Verdict::Misuse(_)));
        };
        let is_same = !stored.values.is_empty()
            || store::reads_alike(&case.inputs, &named_inputs(&run.journal.entries));
        self.drift(run).or_else(|| {
            (!is_same).then(|| "its choices now give other inputs than it shows".to_owned())
        })
    }
}
