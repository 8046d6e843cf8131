//! Making a counterexample last: its stored case, its fixture and the command that replays it.

use std::io;
use std::path::PathBuf;

use super::counterexample::{Counterexample, Found, named_inputs};
use super::runner::Task;
use super::session::Session;
use crate::execute::{Failure, Run};
use crate::fixture::{Files, Provenance};
use crate::source::{Detail, Journal};
use crate::store::{CaseFile, Stage};
use crate::tape::Token;

/// A longer token would not survive a log or a command line.
const LONGEST_TOKEN: usize = 60_000;

impl Session<'_> {
    /// A journal that can tell a fixture where it came from.
    pub(super) fn journal(&self, detail: Detail) -> Journal {
        let mut journal = Journal::new(detail);
        let seed = (self.runner.task == Task::Check).then_some(self.report.seed);
        journal.origin.shared =
            Provenance { property: self.report.name.clone(), seed, ..Provenance::default() };
        journal
    }

    /// Stores a counterexample in place of its unshrunk case, and adds it to the report.
    pub(super) fn keep(
        &mut self,
        mut counterexample: Counterexample,
        run: &Run,
        unshrunk: Option<PathBuf>,
    ) {
        // A case whose shrinking was cut short goes on shrinking in the next run.
        let stage = if counterexample.cut_short.is_some() { Stage::Unshrunk } else { Stage::Final };
        let saved = self.save_case(&counterexample.failure, run, stage);
        if let (Some(store), Some(saved), Some(unshrunk)) = (&self.store, &saved, &unshrunk)
            && saved != unshrunk
        {
            store.remove_unshrunk(unshrunk);
        }
        counterexample.paths.extend(saved.or(unshrunk));
        counterexample.paths.extend(self.save_fixture(&counterexample.failure, run));
        counterexample.token = Some(Token::of(&run.tape).to_string());
        counterexample.command = self.command(counterexample.token.as_deref(), &counterexample);
        self.report.failures.push(counterexample);
    }

    pub(super) fn command(&self, token: Option<&str>, of: &Counterexample) -> Option<String> {
        let limits =
            if of.failure.cause.is_crash() { self.isolation_settings() } else { String::new() };
        let cargo = self.runner.test.map(|test| limits + &test.command());
        let setting = match token {
            Some(token) if token.len() <= LONGEST_TOKEN && self.runner.reads_environment => {
                format!("NUIF_REPLAY={token}")
            }
            Some(token) if token.len() <= LONGEST_TOKEN => {
                return Some(format!("Runner::new().replay(\"{token}\")"));
            }
            _ if self.runner.task != Task::Check
                || !matches!(of.found, Found::Fresh | Found::WhileShrinking) =>
            {
                return cargo;
            }
            _ => format!("NUIF_SEED={} NUIF_CASES={}", self.report.seed, self.report.cases() + 1),
        };
        Some(cargo.map_or(setting.clone(), |cargo| format!("{setting} {cargo}")))
    }

    pub(super) fn case_file(&self, failure: &Failure, run: &Run, stage: Stage) -> CaseFile {
        CaseFile {
            property: self.report.name.clone(),
            stage,
            failure: failure.message.lines().next().unwrap_or_default().chars().take(200).collect(),
            inputs: named_inputs(&run.journal.entries),
            notes: run.journal.notes().cloned().collect(),
            confinement: self.confinement().filter(|_| failure.cause.is_crash()),
            tape: run.tape.clone(),
        }
    }

    pub(super) fn save_case(
        &mut self,
        failure: &Failure,
        run: &Run,
        stage: Stage,
    ) -> Option<PathBuf> {
        match self.store.as_ref()?.save_case(&self.case_file(failure, run, stage)) {
            Ok(path) => return Some(path),
            // It may fit once it has shrunk.
            Err(error)
                if error.kind() == io::ErrorKind::FileTooLarge && stage == Stage::Unshrunk => {}
            Err(error) => self.stop_storing(&error),
        }
        None
    }

    fn save_fixture(&mut self, failure: &Failure, run: &Run) -> Option<PathBuf> {
        let store = self.store.as_ref().filter(|_| !run.journal.kept.is_empty())?;
        let values: Result<Vec<Files>, String> =
            run.journal.kept.iter().filter_map(|kept| kept.files.clone()).collect();
        let case = self.case_file(failure, run, Stage::Final);
        let saved = values.and_then(|values| {
            store.save_fixture(&case, &values).map_err(|error| error.to_string())
        });
        saved
            .map_err(|cause| self.report.warnings.push(format!("cannot store a fixture: {cause}")))
            .ok()
    }

    /// A store that cannot be written earns one warning, and the verdict stays as it is.
    fn stop_storing(&mut self, error: &io::Error) {
        if let Some(store) = self.store.take() {
            self.report.warnings.push(format!(
                "cannot store the failure in {}: {error}",
                self.shown(store.directory())
            ));
        }
    }
}
