//! Why properties cannot be listed or run.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use crate::print::PrintError;
use crate::process::RunError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Print(#[from] PrintError),
    #[error("cannot understand cargo's description of the workspace: {0}")]
    Metadata(cargo_metadata::Error),
    #[error("cargo has not told how it would start {0}")]
    NoLaunch(PathBuf),
    #[error("the tests do not build")]
    Build,
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("cannot manage processes: {0}")]
    Processes(io::Error),
    #[error(
        "the chosen targets have no #[nuif_property] test\n\
         To look in every package, pass --workspace."
    )]
    NoProperties,
    #[error("no property matches `{0}`\n`cargo nuif list` shows their names.")]
    NoMatch(String),
    #[error("every chosen property has #[ignore]\nTo explore them, pass --include-ignored.")]
    AllIgnored,
    #[error("more than one property has that name; choose with -p, --lib, --bin or --test:\n{0}")]
    Ambiguous(String),
    #[error(
        "the test failed ({1}), but not on the case in {0}, or its nuif-property is older than this \
         command"
    )]
    Import(PathBuf, ExitStatus),
    #[error("NUIF_STORE is off, so there are no stored cases to look at")]
    NoStore,
    #[error("no property or folder matches `{0}`")]
    NoCaseMatch(String),
    #[error("cannot tell how the cases of {property} stand: {cause}")]
    Audit { property: String, cause: String },
    #[error("{0} is behind a link that leads out of the store, so it is left as it is")]
    OutsideStore(PathBuf),
    #[error("no folder with stored cases is named `{0}`\n`cargo nuif cases` shows them.")]
    NoFolder(String),
    #[error("no property is named `{0}`\n`cargo nuif list` shows their names.")]
    NoDestination(String),
    #[error("`{0}` could be any of these; write it as one of them:\n{1}")]
    AmbiguousFolder(String, String),
    #[error("the cases are already in {0}")]
    SameFolder(PathBuf),
}

impl Error {
    pub(crate) fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write(path.to_owned(), cause)
    }

    pub(crate) fn read(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read(path.to_owned(), cause)
    }
}
