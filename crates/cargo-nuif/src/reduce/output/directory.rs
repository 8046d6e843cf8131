//! A result that is a directory.

use std::fs::{self, Permissions};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use tempfile::{Builder, TempDir};

use super::{BACKUP, EDIT, Output, free_paths};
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
    /// Whether what is there now is not ours to replace.
    needs_backup: bool,
    backup: Option<PathBuf>,
}

impl OutputDirectory {
    /// A result replaces a whole directory, so any but the source must be new, or be resumed.
    pub(super) fn new(source: &Source, path: &Path, resumes: bool) -> io::Result<Self> {
        let home = source.path.canonicalize()?;
        let is_in_place = path.canonicalize().is_ok_and(|path| path == home);
        let needs_backup = is_in_place || (resumes && path.is_dir());
        let target = if needs_backup {
            path.canonicalize()?
        } else {
            require_absent(path)?;
            path::absolute(path)?.components().collect()
        };
        if env::current_dir()?.starts_with(&target) {
            return Err(io::Error::other("it is the working directory; leave it, or pass -o"));
        }
        let permissions = source.permissions.clone();
        let output = Self {
            path: path.to_owned(),
            target,
            permissions,
            is_in_place,
            needs_backup,
            backup: None,
        };
        output.scratch().map(|_| output)
    }

    /// A directory beside the target, since a rename cannot cross file systems.
    fn scratch(&self) -> io::Result<TempDir> {
        Builder::new().prefix(UNFINISHED).tempdir_in(parent(&self.target))
    }

    /// The directory that was there goes to `keep`, or else for good. It is only renamed, never written to.
    fn replace(&self, content: &Content<'_>, keep: Option<&Path>) -> io::Result<()> {
        let scratch = self.scratch()?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        content.write(&new, &self.permissions)?;
        if self.target.exists() {
            swap_in(&new, &self.target, keep.unwrap_or(&old))
        } else {
            fs::rename(new, &self.target)
        }
    }
}

/// Puts the directory `new` at `target`, and the one that was there at `old`.
///
/// A rename cannot replace a directory that has files, but most file systems can exchange two. On
/// those, there is a whole directory at `target` at every moment.
fn swap_in(new: &Path, target: &Path, old: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};

        fs::rename(new, old)?;
        if renameat_with(CWD, old, CWD, target, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
        fs::rename(old, new)?;
    }
    fs::rename(target, old)?;
    fs::rename(new, target)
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
        let backup = self.needs_backup.then(|| free_paths(&[&self.target], BACKUP).remove(0));
        self.replace(&contents[0], backup.as_deref()).map_err(Error::write(&self.path))?;
        self.backup = self.backup.take().or(backup);
        self.needs_backup = false;
        Ok(())
    }

    fn set_aside(&mut self, contents: &Contents<'_>) -> Result<Vec<PathBuf>, Error> {
        let aside = free_paths(&[&self.target], EDIT);
        self.replace(&contents[0], Some(&aside[0])).map_err(Error::write(&self.path))?;
        Ok(aside)
    }
}
