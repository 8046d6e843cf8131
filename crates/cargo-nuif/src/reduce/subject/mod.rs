//! What is reduced, and the files that it is written as.

mod bytes;
mod directory;
mod fixture;
mod layout;
mod named;
mod nuif;

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::hash::Hash;
use std::io::{self, Write as _};
use std::os::unix::fs::{OpenOptionsExt as _, PermissionsExt as _};
use std::path::{Path, PathBuf};

pub(super) use bytes::Bytes;
pub(super) use directory::ProjectDirectory;
pub(super) use fixture::FixtureDirectory;
pub(super) use layout::Surroundings;
pub(super) use named::{NamedFiles, Start, has_neighbours};
pub(super) use nuif::Nuif;

use super::directory::Directory;
use super::error::Error;
use super::tree::Tree;
use crate::input::{Cause, InputError};

/// What one input has in place of each of the subject's sources.
pub(super) type Contents<'a> = Vec<Content<'a>>;

#[derive(PartialEq)]
pub(super) enum Content<'a> {
    File(Cow<'a, [u8]>),
    Directory(Directory<'a>),
    Tree(Tree<'a>),
}

impl Content<'_> {
    /// Makes a new file or directory with these permissions, and those that its owner needs.
    pub(super) fn write(&self, path: &Path, permissions: &Permissions) -> io::Result<()> {
        match self {
            Self::File(bytes) => {
                let mode = permissions.mode() | 0o600;
                File::options().write(true).create_new(true).mode(mode).open(path)?.write_all(bytes)
            }
            Self::Directory(directory) => {
                directory.write(path)?;
                fs::set_permissions(path, Permissions::from_mode(permissions.mode() | 0o700))
            }
            Self::Tree(tree) => {
                tree.write(path)?;
                fs::set_permissions(path, Permissions::from_mode(permissions.mode() | 0o700))
            }
        }
    }
}

pub(super) fn size(contents: &Contents<'_>) -> usize {
    let of_one = |content: &Content<'_>| match content {
        Content::File(bytes) => bytes.len(),
        Content::Directory(directory) => directory.own.values().map(Vec::len).sum(),
        Content::Tree(tree) => tree.size(),
    };
    contents.iter().map(of_one).sum()
}

/// A kind of input, and the one of that kind that the user gave.
pub(super) trait Subject {
    type Input: Clone + Default + Hash + PartialEq;

    fn sources(&self) -> &[Source];

    fn original(&self) -> &Self::Input;

    fn encode<'a>(&'a self, input: &'a Self::Input) -> Result<Contents<'a>, Cause>;

    /// Encodes an input that should be sound.
    fn contents<'a>(&'a self, input: &'a Self::Input) -> Result<Contents<'a>, Error> {
        let path = &self.sources()[0].path;
        self.encode(input).map_err(|cause| match cause {
            Cause::Codec(cause) => Error::Document(path.clone(), cause),
            other => InputError::new(path, other).into(),
        })
    }

    /// Reads another input of this kind, from a path for each source.
    fn reload(&self, paths: &[PathBuf]) -> Result<Self::Input, Error>;

    /// The files as the user wrote them.
    fn as_written(&self) -> Contents<'_>;

    /// What a run needs besides the candidate, if that is a project.
    fn surroundings(&self) -> Option<&Surroundings> {
        None
    }

    /// The files that are reduced, as seen from a run's working directory.
    fn file_names(&self) -> Vec<PathBuf> {
        vec![self.sources()[0].name.clone().into()]
    }
}

/// A file or directory that the user gave.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// Where a candidate for it lies in a run: a name, or in a project a relative path.
    pub(super) name: OsString,
    pub(super) permissions: Permissions,
}

impl Source {
    fn read(
        path: &Path,
        content: fn(&Path) -> Result<Vec<u8>, Cause>,
    ) -> Result<(Self, Vec<u8>), InputError> {
        let read = || {
            // Checked before opening, since a pipe would block.
            let metadata = fs::metadata(path)?;
            let name = path.file_name().filter(|_| metadata.is_file());
            let name = name.ok_or_else(|| io::Error::other("not a regular file"))?.to_owned();
            let source = Self { path: path.to_owned(), name, permissions: metadata.permissions() };
            Ok((source, content(path)?))
        };
        read().map_err(|cause: Cause| InputError::new(path, cause))
    }
}
