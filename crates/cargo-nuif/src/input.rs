//! Reads the files and fixtures that subcommands are given.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use nuif_document::fixture::{Fixture, FixtureError, PatchFile};
use nuif_document::{CodecError, Encoding, Patch, limits};
use nuif_property::__command::CaseFile;

pub(crate) const CASE: &str = "inputs.case";
pub(crate) const MANIFEST: &str = "fixture.json";
pub(crate) const REDUCTION: &str = "reduction.json";
/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 4_096;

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
    #[error(transparent)]
    Fixture(#[from] FixtureError),
}

impl InputError {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// Reads a file with `Document::read` or [`patch`].
pub(crate) fn read<T>(
    path: &Path,
    decode: fn(&[u8]) -> Result<T, CodecError>,
) -> Result<T, InputError> {
    let bytes = bytes(path).map_err(|error| InputError::new(path, error))?;
    decode(&bytes).map_err(|error| InputError::new(path, error))
}

/// Decodes a patch in any of the forms that we write.
pub(crate) fn patch(bytes: &[u8]) -> Result<Patch, CodecError> {
    PatchFile::detect(bytes).read(bytes)
}

/// Reads a file of NUIF's or a stored case. One that is too long for its encoding is refused unread.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
    if !CaseFile::is_one(&bytes) {
        Encoding::detect(&bytes).check_length(file.metadata()?.len())?;
    }
    // A pipe has no length. Past the largest limit, every decoder refuses what has come so far.
    file.take(limits::PACKAGE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether a directory has NUIF's files, or had before it lost one.
pub(crate) fn is_fixture(directory: &Path) -> bool {
    [MANIFEST, REDUCTION].iter().any(|name| directory.join(name).exists())
}

/// The directories with NUIF's files among a stored fixture's own and its `2/`, `3/` and so on.
pub(crate) fn fixture_directories(top: &Path) -> Vec<PathBuf> {
    let later = (2..).map(|number| top.join(format!("{number}"))).take_while(|it| it.is_dir());
    [top.to_owned()].into_iter().chain(later).filter(|it| is_fixture(it)).collect()
}

/// The fixture in a directory, and the files that it was read from.
pub(crate) fn fixture(
    directory: &Path,
) -> Result<(Fixture, BTreeMap<String, Vec<u8>>), InputError> {
    if !is_fixture(directory) {
        let cause = match fixture_directories(directory).first() {
            Some(other) => format!("it has no {MANIFEST}, but {} has", other.display()),
            None => format!("not a regular file, nor a fixture with a {MANIFEST}"),
        };
        return Err(InputError::new(directory, io::Error::other(cause)));
    }
    let (mut files, mut unreadable) = (BTreeMap::new(), None);
    let fixture = Fixture::from_files(|name| {
        let path = directory.join(name);
        // The manifest chooses some names. They must not lead elsewhere, or to a pipe, which would block.
        if path.file_name()? != name || !fs::metadata(&path).ok()?.is_file() {
            return None;
        }
        let content =
            bytes(&path).map_err(|cause| unreadable = Some(InputError::new(&path, cause)));
        content.ok().inspect(|content| _ = files.insert(name.to_owned(), content.clone()))
    });
    unreadable.map_or(Ok(()), Err)?;
    Ok((fixture.map_err(|cause| InputError::new(directory, cause))?, files))
}
