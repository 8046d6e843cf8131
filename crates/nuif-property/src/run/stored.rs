//! A test's stored cases and fixtures, one at a time.

use std::path::PathBuf;

use super::runner::Task;
use super::{Report, Runner, Test};

impl Test {
    /// None while a token is replayed. The property's own test reports a malformed setting or a
    /// store that cannot be read.
    pub(crate) fn stored_paths(self) -> Vec<PathBuf> {
        let runner = self.runner().with_environment().ok().filter(|it| it.task == Task::Check);
        runner.and_then(|runner| runner.open_store()?.list().ok()).unwrap_or_default()
    }

    pub(crate) fn run_stored(self, path: PathBuf) -> Report {
        (self.property)(Runner { task: Task::Stored(path), ..self.runner() })
    }
}
