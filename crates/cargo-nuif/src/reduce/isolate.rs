//! `cargo nuif isolate`: names the changes that turn a passing file into a failing one.

use std::path::PathBuf;

use nuif_reduce::{Oracle, Refusal, nuif};

use super::error::Error;
use super::judge::{Criterion, Judge};
use super::lines::Difference;
use super::options::Options;
use super::report::{Report, deliver};
use super::script::Script;
use super::subject::{Bytes, Nuif, Subject};
use crate::{Status, print};

/// Name the operations or lines that turn a passing file into a failing one
#[derive(clap::Args)]
#[command(after_help = super::EXIT_CODES)]
pub(crate) struct Isolate {
    /// A script that exits with 0 if $1 shows the failure, and with 125 if it cannot tell
    test: PathBuf,
    /// A file that does not show the failure
    passing: PathBuf,
    /// A file that does
    failing: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Isolate {
    pub(crate) fn run(&self) -> Status {
        deliver(self.isolate(), &self.options)
    }

    fn isolate(&self) -> Result<Report, Error> {
        let is_nuif = Nuif::is_named(&self.passing) || Nuif::is_named(&self.failing);
        let read = if is_nuif && !self.options.bytes { Bytes::read_nuif } else { Bytes::read };
        let (passing, failing) = (read(&self.passing)?, read(&self.failing)?);
        if !self.options.bytes && (Nuif::recognises(&passing) || Nuif::recognises(&failing)) {
            let (passing, failing) = (Nuif::decode(passing)?, Nuif::decode(failing)?);
            return self.name_changes(&failing, |oracle| {
                let isolated = nuif::isolate(passing.original(), failing.original(), oracle)?;
                Ok(isolated.changes.iter().map(ToString::to_string).collect())
            });
        }
        let lines = Difference::between(&passing.content, &failing.content);
        self.name_changes(&failing, |oracle| {
            let isolated = nuif_reduce::isolate(lines.len(), |chosen| lines.apply(chosen), oracle)?;
            Ok(lines.describe(&isolated.difference, &self.passing, &self.failing))
        })
    }

    fn name_changes<S: Subject>(
        &self,
        failing: &S,
        isolate: impl FnOnce(Oracle<'_, S::Input>) -> Result<Vec<String>, Refusal>,
    ) -> Result<Report, Error> {
        let script = Script::new(&self.test, failing.sources());
        let mut judge = Judge::new(failing, script, Criterion::default(), &self.options, None)?;
        let result = isolate(Oracle::of(&mut judge));
        let changes = judge.conclude(result, Some(&self.passing))?;
        let summary = judge.finish();
        summary.stop.inspect(|stop| print::remark(stop.notice()));
        let mut json = summary.json();
        json["changes"] = changes.as_slice().into();
        Ok(Report { lines: changes, json })
    }
}
