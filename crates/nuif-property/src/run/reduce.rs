//! Reducing the fixtures that fail. They have no choices to shrink, so their format does the work.

use std::path::PathBuf;
use std::time::Instant;

use super::session::Session;
use crate::execute::Execute as _;
use crate::fixture::Files;
use crate::source::{Detail, Journal, Script};
use crate::store::{self, Stage, Stored};

impl Session<'_> {
    /// Each reduced fixture is replayed at once, so that the report shows it and not its original.
    pub(super) fn reduce_fixtures(&mut self) {
        let _span = tracing::info_span!("reduce").entered();
        let paths = self.store.as_ref().and_then(|store| store.list().ok()).unwrap_or_default();
        for path in paths.iter().filter(|path| path.is_dir()) {
            // The replay that follows reports a fixture that cannot be read.
            let Ok(stored) = store::load(path) else { continue };
            self.confined(stored.confinement(), |session| match session.reduce_fixture(&stored) {
                Ok(Some(reduced)) => session.replay_stored(&reduced),
                Ok(None) => {}
                Err(cause) => {
                    let warning = format!("cannot reduce {}: {cause}", session.shown(path));
                    session.report.warnings.push(warning);
                }
            });
        }
    }

    /// Stores a smaller fixture that fails in the same way, if there is one.
    fn reduce_fixture(&mut self, stored: &Stored) -> Result<Option<PathBuf>, String> {
        let script = Script::replay(stored.tape());
        self.head_other_output();
        // A function cannot come from a worker, so reducers are looked up here, without the body.
        let journal = Journal::with_fixtures(Detail::Summaries, &stored.values);
        let here = self
            .executor
            .worker
            .is_some()
            .then(|| self.executor.local.parse(script.clone(), journal));
        let mut run = |detail: Detail, values: &[Files]| {
            self.executor.run(script.clone(), Journal::with_fixtures(detail, values))
        };
        let first = run(Detail::Summaries, &stored.values);
        let Some(failure) = first.verdict.failure() else { return Ok(None) };
        let kept = &here.as_ref().unwrap_or(&first).journal.kept;
        if kept.iter().all(|kept| kept.reducer.is_none()) {
            return Err("its format has no reducer".to_owned());
        }

        let (started, mut values) = (Instant::now(), stored.values.clone());
        for (index, kept) in kept.iter().enumerate().take(values.len()) {
            let Some(reduce) = kept.reducer else { continue };
            let mut trial = values.clone();
            let mut fails = |files: &Files| {
                trial[index] = files.clone();
                (started.elapsed() < self.runner.shrink_time)
                    .then(|| run(Detail::Choices, &trial).verdict.fails_with(&failure.cause))
            };
            values[index] =
                reduce(&values[index], &mut fails).map_err(|error| error.to_string())?;
        }
        if values == stored.values {
            return Ok(None);
        }

        let last = run(Detail::Text, &values);
        let case = self.case_file(last.verdict.failure().unwrap_or(failure), &last, Stage::Final);
        let saved = self.store.as_ref().map(|store| store.save_fixture(&case, &values));
        saved.transpose().map_err(|error| error.to_string())
    }
}
