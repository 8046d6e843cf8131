//! `cargo nuif show`: prints a stored case, a fixture, a document or a patch.

mod case;
mod cbor;
mod fixture;
mod nuif;

use std::error::Error;
use std::path::{Path, PathBuf};

use nuif_property::__command::CaseFile;

use crate::{Status, input, print};

/// Print a stored case, a fixture, a document or a patch
#[derive(clap::Args)]
#[command(after_help = "Exit code: 0 if all were shown; 2 if one cannot be read.")]
pub(crate) struct Show {
    /// A .case file, a fixture directory, a document (JSON, JSON5, CBOR or .nuif) or a JSON patch
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// Paragraphs, or the place and cause of the damage. Both are escaped only when they are printed.
type Shown = Result<Vec<String>, Box<dyn Error + Send + Sync>>;

impl Show {
    pub(crate) fn run(&self) -> Status {
        let mut status = Status::Done;
        for path in &self.paths {
            let name = path.display().to_string().replace('\n', r"\n");
            let text = match describe(path) {
                Ok(paragraphs) => paragraphs.join("\n\n"),
                Err(cause) => {
                    status = print::error(format_args!("{name}: {cause}"));
                    continue;
                }
            };
            let text =
                if self.paths.len() > 1 { format!("==> {name} <==\n{text}\n") } else { text };
            if let Err(error) = print::line(text) {
                return print::error(error);
            }
        }
        status
    }
}

fn describe(path: &Path) -> Shown {
    if path.is_dir() {
        return fixture::describe(path);
    }
    let bytes = input::bytes(path)?;
    if path.extension().is_some_and(|extension| extension == "case") || CaseFile::is_one(&bytes) {
        let case = CaseFile::read(&bytes)?;
        let token = format!("replay: NUIF_REPLAY={}", case.token());
        return Ok([case::describe(&case, &[]), vec![token]].concat());
    }
    nuif::describe(&bytes).or_else(|error| fixture::describe_record(path, &bytes).ok_or(error)?)
}

/// A heading and the lines of `body` below it.
fn section(heading: &str, body: &str) -> String {
    body.lines().fold(format!("{heading}:"), |text, line| text + format!("\n    {line}").trim_end())
}
