//! Why a reduction or an isolation cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use nuif_document::fixture::FixtureError;
use nuif_document::{ApplyError, CodecError};
use nuif_reduce::Refusal;

use crate::Status;
use crate::input::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Usage(&'static str),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}: {1}\nTo treat the file as plain bytes, pass --bytes.")]
    Document(PathBuf, CodecError),
    #[error("{0}: the patch does not apply: {1}\nIf that is the bug, pass --keep-refusal.")]
    Patch(PathBuf, Box<ApplyError>),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("cannot write the fixture: {0}")]
    Fixture(#[from] FixtureError),
    #[error("cannot run {command}: {cause}")]
    Start { command: String, cause: io::Error },
    #[error("no pass is called `{0}`; the passes are: {1}")]
    UnknownPass(String, String),
    #[error("the formatter failed: {0}")]
    Formatter(String),
    #[error("cannot manage processes: {0}")]
    Processes(io::Error),
    #[error("{0} is not interesting, so nothing was changed\n{1}")]
    NotInteresting(PathBuf, Evidence),
    #[error(
        "{0} is interesting only as it is written, and not once it has been decoded and encoded \
         again\nThe script depends on its formatting. \
         To reduce the file as plain bytes, pass --bytes.\n{1}"
    )]
    DependsOnFormatting(PathBuf, Evidence),
    #[error(
        "the command fails for lack of {0}, so nothing was changed\nTo copy it into each run, pass \
         --with {0}. If this is the failure to keep, pin it with --match.\n  got: {1}"
    )]
    MissingFile(PathBuf, String),
    #[error("{0} does not pass: it is interesting, or the script cannot tell\n{1}")]
    NotPassing(PathBuf, Evidence),
    #[error(
        "the script accepted an empty file, but only until that had replaced the original, which \
         has been put back\nThe script probably reads the original by an absolute path, and not $1."
    )]
    ReadsOriginal,
    #[error(
        "the result was interesting when it was saved, but no longer is\n\
         Has the script changed, or something that it uses?\n{0}"
    )]
    NoLongerInteresting(Evidence),
    #[error("stopped before the input was known to be interesting, so nothing was changed")]
    StoppedEarly,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// How the script was run and what came of it.
#[derive(Debug, thiserror::Error)]
#[error(
    "  command: {command}\n  where DIR is a fresh working directory that holds only the input, \
     which is also standard input\n  wanted: {wanted}\n  got: {result}"
)]
pub(crate) struct Evidence {
    pub(super) command: String,
    pub(super) wanted: String,
    pub(super) result: String,
}

impl Error {
    pub(super) fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write(path.to_owned(), cause)
    }

    pub(super) fn status(&self) -> Status {
        match self {
            Self::Document(_, CodecError::InvalidDocument(_))
            | Self::Patch(..)
            | Self::Refused(Refusal::Invalid(_)) => Status::Finding,
            _ => Status::Unusable,
        }
    }
}
