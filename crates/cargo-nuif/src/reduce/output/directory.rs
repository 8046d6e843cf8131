//! A result that is a directory.

use std::fs::{self, Permissions};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use tempfile::{Builder, TempDir};

use super::{Output, backup_paths};
use crate::output_file::{UNFINISHED, parent, require_absent};
use crate::reduce::error::Error;
use crate::reduce::subject::{Content, Contents, Source};

pub(super) struct OutputDirectory {
    /// As the user spelled it.
    path: PathBuf,
    /// With links followed, so that a rename replaces the directory and not a link to it.
    target: PathBuf,
    permissions: Permissions,
    is_in_place: bool,
    backup: Option<PathBuf>,
}

impl OutputDirectory {
    /// A result replaces a whole directory, so any but the source must be new.
    pub(super) fn new(source: &Source, path: &Path) -> io::Result<Self> {
        let home = source.path.canonicalize()?;
        let is_in_place = path.canonicalize().is_ok_and(|path| path == home);
        if !is_in_place {
            require_absent(path)?;
        } else if env::current_dir()?.starts_with(&home) {
            return Err(io::Error::other("it is the working directory; leave it, or pass -o"));
        }
        let target = if is_in_place { home } else { path::absolute(path)?.components().collect() };
        let permissions = source.permissions.clone();
        let output = Self { path: path.to_owned(), target, permissions, is_in_place, backup: None };
        output.scratch().map(|_| output)
    }

    /// A directory beside the target, since a rename cannot cross file systems.
    fn scratch(&self) -> io::Result<TempDir> {
        Builder::new().prefix(UNFINISHED).tempdir_in(parent(&self.target))
    }

    /// A rename cannot replace a directory that has files, so the old one is moved away first.
    fn replace(&mut self, content: &Content<'_>) -> io::Result<()> {
        let scratch = self.scratch()?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        content.write(&new, &self.permissions)?;
        if self.is_in_place && self.backup.is_none() {
            let backup = backup_paths(&[&self.target]).remove(0);
            fs::rename(&self.target, &backup)?;
            self.backup = Some(backup);
        } else if self.target.exists() {
            fs::rename(&self.target, old)?;
        }
        fs::rename(new, &self.target)
    }
}

impl Output for OutputDirectory {
    fn is_in_place(&self) -> bool {
        self.is_in_place
    }

    fn paths(&self) -> Vec<PathBuf> {
        vec![self.path.clone()]
    }

    fn backups(&self) -> &[PathBuf] {
        self.backup.as_slice()
    }

    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        self.replace(&contents[0]).map_err(Error::write(&self.path))
    }
}
