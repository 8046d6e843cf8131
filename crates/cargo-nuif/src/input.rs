//! Reads the files that subcommands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use nuif_document::{CodecError, limits};

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct InputError {
    path: PathBuf,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Codec(#[from] CodecError),
}

impl InputError {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// Reads a file with `Document::read` or `Patch::read`.
pub(crate) fn read<T>(
    path: &Path,
    decode: fn(&[u8]) -> Result<T, CodecError>,
) -> Result<T, InputError> {
    let bytes = bytes(path).map_err(|error| InputError::new(path, error))?;
    decode(&bytes).map_err(|error| InputError::new(path, error))
}

/// Stops one byte past the largest limit, which is enough for a decoder to refuse the file.
pub(crate) fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::PACKAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
