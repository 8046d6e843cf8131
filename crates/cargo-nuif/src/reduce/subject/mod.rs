//! What is reduced, and the files that it is written as.

mod bytes;
mod nuif;

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};

use nuif_document::CodecError;

pub(super) use bytes::Bytes;
pub(super) use nuif::Nuif;

use super::error::Error;
use crate::input::InputError;

/// The bytes of each file of one input, in the order of the subject's sources.
pub(super) type Contents<'a> = Vec<Cow<'a, [u8]>>;

pub(super) fn size(contents: &Contents<'_>) -> usize {
    contents.iter().map(|content| content.len()).sum()
}

/// A kind of input, and the one of that kind that the user gave.
pub(super) trait Subject {
    type Input: Clone + Default + Hash + PartialEq;

    fn sources(&self) -> &[Source];

    fn original(&self) -> &Self::Input;

    fn encode<'a>(&self, input: &'a Self::Input) -> Result<Contents<'a>, CodecError>;

    /// Encodes an input that should be sound.
    fn contents<'a>(&self, input: &'a Self::Input) -> Result<Contents<'a>, Error> {
        self.encode(input).map_err(|cause| Error::Document(self.sources()[0].path.clone(), cause))
    }

    /// The files as the user wrote them.
    fn as_written(&self) -> Contents<'_>;
}

/// A file that the user gave.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// What a candidate for it is called.
    pub(super) name: OsString,
    pub(super) permissions: Permissions,
}

impl Source {
    fn read(path: &Path) -> Result<(Self, Vec<u8>), InputError> {
        let read = || {
            // Checked before opening, since a pipe would block.
            let metadata = fs::metadata(path)?;
            let name = path.file_name().filter(|_| metadata.is_file());
            let name = name.ok_or_else(|| io::Error::other("not a regular file"))?.to_owned();
            let source = Self { path: path.to_owned(), name, permissions: metadata.permissions() };
            Ok((source, fs::read(path)?))
        };
        read().map_err(|cause: io::Error| InputError::new(path, cause))
    }
}
