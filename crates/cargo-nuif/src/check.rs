//! `cargo nuif check`: validates a document, or the result of a patch, and prints its hash.

use std::path::PathBuf;

use nuif_document::fixture::{Expected, Fixture};
use nuif_document::{ApplyError, CanonicalHash, CodecError, Diagnostic, Document};
use serde_json::{Value, json};

use crate::Status;
use crate::input::{self, Cause, InputError};
use crate::print::{self, PrintError};

/// Validate a document and print its canonical hash
#[derive(clap::Args)]
#[command(after_help = "Exit code: 0 if valid; 1 if invalid, or if the patch does not apply; \
                        2 if a file cannot be read.")]
pub(crate) struct Check {
    /// The document: JSON, JSON5, CBOR, a .nuif package or a fixture directory
    file: PathBuf,
    /// Apply this JSON patch in memory and check the result, in place of a fixture's own
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Print one JSON object with the keys hash, diagnostics and error
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{}: the patch does not apply: {}", .0.display(), .1)]
    Patch(PathBuf, ApplyError),
}

type Verdict = Result<CanonicalHash, Failure>;

impl Check {
    pub(crate) fn run(&self) -> Status {
        let (diagnostics, verdict) = match self.load() {
            Ok(document) => {
                let hash = document.canonical_hash();
                (
                    document.validate(),
                    hash.map_err(|error| InputError::new(&self.file, error).into()),
                )
            }
            Err(failure) => (failure.diagnostics().to_vec(), Err(failure)),
        };
        let printed = if self.json {
            print_json(&diagnostics, &verdict)
        } else {
            print_text(&diagnostics, &verdict)
        };
        let status = verdict.map_or_else(|failure| failure.status(), |_| Status::Done);
        printed.map_or_else(print::error, |()| status)
    }

    fn load(&self) -> Result<Document, Failure> {
        let mut document = if self.file.is_dir() {
            self.load_fixture()?
        } else {
            input::read(&self.file, Document::read)?
        };
        if let Some(path) = &self.patch {
            let patch = input::read(path, input::patch)?;
            document.apply(&patch).map_err(|error| Failure::Patch(path.clone(), error))?;
        }
        Ok(document)
    }

    /// The first document that the directory stores, after its patch unless that is refused or we have
    /// another. The later ones must be sound too.
    fn load_fixture(&self) -> Result<Document, Failure> {
        let directories = input::fixture_directories(&self.file);
        let first = directories.first().unwrap_or(&self.file);
        let (Fixture { mut document, patch, expected, .. }, _) = input::fixture(first)?;
        directories.iter().skip(1).try_for_each(|later| input::fixture(later).map(drop))?;
        if self.patch.is_none() && expected == Expected::Applies {
            document.apply(&patch).map_err(|error| Failure::Patch(first.clone(), error))?;
        }
        Ok(document)
    }
}

impl Failure {
    fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Input(InputError {
                cause: Cause::Codec(CodecError::InvalidDocument(errors)),
                ..
            })
            | Self::Patch(_, ApplyError::InvalidResult { errors }) => errors,
            _ => &[],
        }
    }

    fn status(&self) -> Status {
        match self {
            Self::Input(_) if self.diagnostics().is_empty() => Status::Unusable,
            _ => Status::Finding,
        }
    }

    fn to_json(&self) -> Value {
        let mut error = match self {
            Self::Patch(_, error) => json!(error),
            Self::Input(input) => match &input.cause {
                Cause::Io(_) => json!({ "code": "io" }),
                Cause::Fixture(error) => json!({ "code": "fixture", "file": error.file }),
                Cause::Codec(error @ CodecError::ResourceLimit(exceeded)) => {
                    json!({ "code": error.code(), "resource": exceeded.resource })
                }
                Cause::Codec(error) => json!({ "code": error.code() }),
            },
        };
        error["message"] = json!(self.to_string());
        error
    }
}

/// Only the hash goes to standard output, so that a script can capture it.
fn print_text(diagnostics: &[Diagnostic], verdict: &Verdict) -> Result<(), PrintError> {
    diagnostics.iter().for_each(print::remark);
    match verdict {
        Ok(hash) => print::line(hash)?,
        Err(failure) => _ = print::error(failure),
    }
    Ok(())
}

fn print_json(diagnostics: &[Diagnostic], verdict: &Verdict) -> Result<(), PrintError> {
    let (hash, error) = (verdict.as_ref().ok(), verdict.as_ref().err().map(Failure::to_json));
    print::json(&json!({ "hash": hash, "diagnostics": diagnostics, "error": error }))
}
