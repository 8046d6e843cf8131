//! The directories of one run.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};

use crate::reduce::subject::{Contents, Source};

/// A working directory and a `TMPDIR`, within one directory that goes when this is dropped.
pub(super) struct Workspace {
    home: PathBuf,
    pub(super) files: Vec<PathBuf>,
}

impl Workspace {
    /// Renames `spare` if its run left nothing in it. On a disk, making and removing directories
    /// costs as much as all else that we do for a run.
    pub(super) fn create(home: PathBuf, spare: Option<Self>) -> io::Result<Self> {
        if let Some(mut spare) = spare
            && spare.vacate().unwrap_or(false)
            && fs::rename(&spare.home, &home).is_ok()
        {
            spare.home = home;
            return Ok(spare);
        }
        let workspace = Self { home, files: Vec::new() };
        [&workspace.home, &workspace.work(), &workspace.tmp()]
            .into_iter()
            .try_for_each(fs::create_dir)?;
        Ok(workspace)
    }

    pub(super) fn work(&self) -> PathBuf {
        self.home.join("work")
    }

    pub(super) fn tmp(&self) -> PathBuf {
        self.home.join("tmp")
    }

    pub(super) fn fill(&mut self, sources: &[Source], contents: &Contents<'_>) -> io::Result<()> {
        for (source, content) in sources.iter().zip(contents) {
            let path = self.work().join(&source.name);
            content.write(&path, &source.permissions)?;
            self.files.push(path);
        }
        Ok(())
    }

    /// Removes the candidate, and says whether the directories are then as good as new.
    fn vacate(&mut self) -> io::Result<bool> {
        for path in self.files.drain(..) {
            if path.is_dir() { fs::remove_dir_all(path)? } else { fs::remove_file(path)? }
        }
        let is_clean = |directory: PathBuf| {
            let metadata = directory.symlink_metadata()?;
            let is_usable = metadata.is_dir() && metadata.permissions().mode() & 0o700 == 0o700;
            io::Result::Ok(is_usable && directory.read_dir()?.next().is_none())
        };
        Ok(is_clean(self.work())? && is_clean(self.tmp())?)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.home).is_err() {
            unlock(&self.home);
            _ = fs::remove_dir_all(&self.home);
        }
    }
}

/// Tools such as Go's leave read-only directories.
fn unlock(path: &Path) {
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        _ = fs::set_permissions(path, Permissions::from_mode(0o700));
        fs::read_dir(path).into_iter().flatten().flatten().for_each(|entry| unlock(&entry.path()));
    }
}
