//! `cargo nuif isolate`: names the changes that turn a passing file into a failing one.

use std::path::PathBuf;

use nuif_reduce::Oracle;

use super::error::Error;
use super::judge::Judge;
use super::lines::Difference;
use super::script::Script;
use super::subject::{Bytes, Nuif, Subject};
use super::{print, report};
use crate::Status;

/// Name the operations or lines that turn a passing file into a failing one
#[derive(clap::Args)]
pub(crate) struct Isolate {
    /// A script that exits with 0 if $1 shows the failure, and with 125 if it cannot tell
    test: PathBuf,
    /// A file that does not show the failure
    passing: PathBuf,
    /// A file that does
    failing: PathBuf,
    /// Compare NUIF documents line by line, like any other file
    #[arg(long)]
    bytes: bool,
}

impl Isolate {
    pub(crate) fn run(&self) -> Status {
        report(self.changes().and_then(|changes| print(&changes.join("\n"))))
    }

    fn changes(&self) -> Result<Vec<String>, Error> {
        let (passing, failing) = (Bytes::read(&self.passing)?, Bytes::read(&self.failing)?);
        let script = Script::new(&self.test, 1);
        if !self.bytes && (Nuif::recognises(&passing) || Nuif::recognises(&failing)) {
            let (passing, mut failing) = (Nuif::decode(passing)?, Nuif::decode(failing)?);
            failing.share_resources(&passing);
            let mut judge = Judge::new(&failing, script, None, None)?;
            let oracle = Oracle::of(&mut judge);
            let result = nuif_reduce::nuif::isolate(passing.original(), failing.original(), oracle);
            let isolated = judge.conclude(result, Some(&self.passing))?;
            return Ok(isolated.changes.iter().map(ToString::to_string).collect());
        }
        let lines = Difference::between(&passing.content, &failing.content);
        let mut judge = Judge::new(&failing, script, None, None)?;
        let oracle = Oracle::of(&mut judge);
        let result = nuif_reduce::isolate(lines.len(), |chosen| lines.apply(chosen), oracle);
        let isolated = judge.conclude(result, Some(&self.passing))?;
        Ok(lines.describe(&isolated.difference, &self.passing, &self.failing))
    }
}
