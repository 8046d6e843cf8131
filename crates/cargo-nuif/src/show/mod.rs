//! `cargo nuif show`: prints a stored case, a fixture, a document or a patch, or draws it.

mod case;
mod cbor;
mod fixture;
mod nuif;

use std::error::Error;
use std::path::{Path, PathBuf};

use nuif_property::__command::CaseFile;

use crate::picture::{Picture, Subject, Viewport};
use crate::{Status, input, print};

/// Print a stored case, a fixture, a document or a patch
#[derive(clap::Args)]
#[command(after_help = "Exit code: 0 if all were shown; 2 if one cannot be read.")]
pub(crate) struct Show {
    /// A .case file, a fixture directory, a document (JSON, JSON5, CBOR or .nuif) or a JSON patch
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Draw a wireframe of the first path. A second is a patch for it, and a third a concurrent one
    #[arg(long)]
    svg: bool,
    /// The size of the screen [default: the fixture's own, or 1024x768]
    #[arg(long, requires = "svg", value_name = "WIDTHxHEIGHT")]
    viewport: Option<Viewport>,
    /// The theme that responsive overrides are matched against [default: the fixture's own, or none]
    #[arg(long, requires = "svg", value_name = "NAME")]
    theme: Option<String>,
}

/// Paragraphs, or the place and cause of the damage. Both are escaped only when they are printed.
type Shown = Result<Vec<String>, Box<dyn Error + Send + Sync>>;

impl Show {
    pub(crate) fn run(&self) -> Status {
        if self.svg {
            return self.draw().map_or_else(print::error, |()| Status::Done);
        }
        let mut status = Status::Done;
        for path in &self.paths {
            let name = one_line(path);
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

    fn draw(&self) -> Result<(), Box<dyn Error>> {
        let ([path, patches @ ..], ..=3) = (&self.paths[..], self.paths.len()) else {
            return Err("--svg draws one document or fixture, with at most two patches".into());
        };
        let mut subject =
            Subject::read(path).map_err(|cause| format!("{}: {cause}", one_line(path)))?;
        if !patches.is_empty() {
            let patches = patches.iter().map(|path| input::read(path, input::patch));
            subject.replace_patches(&patches.collect::<Result<Vec<_>, _>>()?);
        }
        let theme = self.theme.clone().or(subject.viewport.theme.take());
        subject.viewport = self.viewport.clone().unwrap_or(subject.viewport);
        subject.viewport.theme = theme;
        Ok(print::line(Picture::of(&subject))?)
    }
}

fn one_line(path: &Path) -> String {
    path.display().to_string().replace('\n', r"\n")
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
