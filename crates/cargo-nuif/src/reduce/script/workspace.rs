//! The directories of one run.

use std::fs::{self, File, Permissions};
use std::io::{self, Write as _};
use std::os::unix::fs::{OpenOptionsExt as _, PermissionsExt as _};
use std::path::{Path, PathBuf};

use crate::reduce::subject::{Contents, Source};

/// A fresh directory with a candidate in it, and another for `TMPDIR`. Dropping it removes both.
pub(super) struct Workspace {
    pub(super) directory: PathBuf,
    pub(super) scratch: PathBuf,
    pub(super) files: Vec<PathBuf>,
}

impl Workspace {
    pub(super) fn create(
        directory: PathBuf,
        sources: &[Source],
        contents: &Contents<'_>,
    ) -> io::Result<Self> {
        let files = sources.iter().map(|source| directory.join(&source.name)).collect();
        let workspace = Self { scratch: directory.with_extension("tmp"), directory, files };
        fs::create_dir(&workspace.directory)?;
        fs::create_dir(&workspace.scratch)?;
        for ((path, source), content) in workspace.files.iter().zip(sources).zip(contents) {
            let mode = source.permissions.mode() | 0o600;
            File::options()
                .write(true)
                .create_new(true)
                .mode(mode)
                .open(path)?
                .write_all(content)?;
        }
        Ok(workspace)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // Most runs leave nothing else behind, and then no directory has to be read.
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        for directory in [&self.directory, &self.scratch] {
            if fs::remove_dir(directory).or_else(|_| fs::remove_dir_all(directory)).is_err() {
                unlock(directory);
                _ = fs::remove_dir_all(directory);
            }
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
