//! Telling that someone else has written to the output.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt as _;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::reduce::walk;

/// The state of the files at some paths, and at any depth below them. What is ignored does not count.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Stamp(BTreeSet<FileStamp>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FileStamp {
    path: PathBuf,
    inode: u64,
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub(crate) fn of(paths: &[PathBuf]) -> Self {
        let of_file = |path: PathBuf| {
            let metadata = path.symlink_metadata().ok().filter(|it| !it.is_dir())?;
            let (inode, size, modified) =
                (metadata.ino(), metadata.len(), metadata.modified().ok());
            Some(FileStamp { path, inode, size, modified })
        };
        let homes = paths.iter().filter_map(|path| path.canonicalize().ok());
        Self(homes.flat_map(|home| walk::sources(&home)).filter_map(of_file).collect())
    }

    /// Nothing is there for a moment while some editors save, and then nothing can be lost either.
    pub(crate) fn is_edit_of(&self, earlier: &Self) -> bool {
        !self.0.is_empty() && self != earlier
    }
}
