//! `cargo nuif import`: a fuzzer's crash files become shrunk, stored cases.

use std::fs::{self, File};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::build::{CargoOptions, Workspace};
use super::error::Error;
use super::selection::Selection;
use super::{list, property};
use crate::{Status, print, process};

const EXIT_CODES: &str = "Exit code: 0 if every file passes, so that nothing is stored; 1 if one \
                          fails; 2 for any other error.";

/// Shrink and store the cases in a fuzzer's crash files
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Import {
    /// The property that the fuzzer ran, as `cargo nuif list` names it
    property: String,
    /// Files that libFuzzer wrote, such as fuzz/artifacts/TARGET/crash-*
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    cargo: CargoOptions,
}

impl Import {
    pub(crate) fn run(&self) -> Status {
        self.import().unwrap_or_else(print::error)
    }

    fn import(&self) -> Result<Status, Error> {
        let files = self.files.iter().map(|file| readable(file).map_err(Error::read(file)));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let found = property::find(&Workspace::open(&self.cargo)?.build()?)?;
        let matches = Selection::exactly(&self.property).listed(found)?;
        let [property] = &matches[..] else {
            return Err(Error::Ambiguous(list::as_lines(&matches)));
        };
        let mut status = Status::Done;
        for file in files {
            let mut test = property.command();
            test.env("NUIF_IMPORT", file).stdout(Stdio::inherit()).stderr(Stdio::inherit());
            if !process::run(&mut test)?.status.success() {
                status = Status::Finding;
            }
        }
        Ok(status)
    }
}

/// The absolute path. A test would fail on an unreadable file just as it does on a finding.
fn readable(file: &Path) -> io::Result<PathBuf> {
    _ = File::open(file)?.read(&mut [0])?;
    fs::canonicalize(file)
}
