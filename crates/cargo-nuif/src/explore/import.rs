//! `cargo nuif import`: a fuzzer's crash files become shrunk, stored cases.

use std::fs::{self, File};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use nuif_property::__command::IMPORT_FINDING;

use super::build::{CargoOptions, Workspace};
use super::error::Error;
use super::list;
use super::property::{self, Property};
use super::selection::Selection;
use crate::{Status, print, process};

const EXIT_CODES: &str = "Exit code: 0 if every file passes, so that nothing is stored; 1 if one \
                          fails; otherwise 2 for any error, such as a test that fails for another \
                          reason.";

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
        let statuses = files.iter().map(|file| import(property, file).unwrap_or_else(print::error));
        // A finding outweighs an error, as it does for `explore`.
        let worst = statuses.max_by_key(|it| (*it == Status::Finding, *it == Status::Unusable));
        Ok(worst.unwrap_or(Status::Done))
    }
}

fn import(property: &Property, file: &Path) -> Result<Status, Error> {
    let test = process::run(property.command().env("NUIF_IMPORT", file).stderr(Stdio::inherit()))?;
    let output = String::from_utf8_lossy(&test.stdout);
    print::line(output.replace(&format!("{IMPORT_FINDING}\n"), "").trim_end())?;
    match output.contains(IMPORT_FINDING) {
        true => Ok(Status::Finding),
        false if test.status.success() => Ok(Status::Done),
        false => Err(Error::Import(file.to_owned(), test.status)),
    }
}

/// The absolute path. A mistyped name is refused before the build, which may take long.
fn readable(file: &Path) -> io::Result<PathBuf> {
    _ = File::open(file)?.read(&mut [0])?;
    fs::canonicalize(file)
}
