//! Telling that someone else has written to the output.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt as _;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::reduce::walk::is_source;

/// The state of the files at some paths, and at any depth below them.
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
        let mut stamp = Self::default();
        for path in paths {
            _ = path.metadata().map(|metadata| stamp.add(path.clone(), &metadata));
        }
        stamp
    }

    /// Nothing is there for a moment while some editors save, and then nothing can be lost either.
    pub(crate) fn is_edit_of(&self, earlier: &Self) -> bool {
        !self.0.is_empty() && self != earlier
    }

    /// Links within a directory are not followed.
    fn add(&mut self, path: PathBuf, metadata: &Metadata) {
        if metadata.is_dir() {
            let entries = path.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| is_source(&entry.path())) {
                _ = entry.metadata().map(|metadata| self.add(entry.path(), &metadata));
            }
        } else {
            let (inode, size, modified) =
                (metadata.ino(), metadata.len(), metadata.modified().ok());
            self.0.insert(FileStamp { path, inode, size, modified });
        }
    }
}
