//! A file that the user has named for a result.

use std::fs::{self, File, Permissions};
use std::io::{self, Write as _};
use std::os::unix::fs::{OpenOptionsExt as _, PermissionsExt as _};
use std::path::{Path, PathBuf};

use nuif_property::__command::{Staged, write_atomically};

pub(crate) struct OutputFile {
    /// As the user spelled it.
    pub(crate) path: PathBuf,
    /// With links followed, so that a rename replaces the file and not a link to it.
    target: PathBuf,
    permissions: Permissions,
}

impl OutputFile {
    /// Writes nothing yet, but tries the place, so that a mistake does not show only after hours.
    /// A file that exists keeps its permissions.
    pub(crate) fn reserve(path: &Path, permissions: Permissions) -> io::Result<Self> {
        let (target, permissions) = match (path.metadata(), path.file_name()) {
            (Ok(existing), _) if existing.is_file() => {
                (path.canonicalize()?, existing.permissions())
            }
            (Err(_), Some(name)) => (parent(path).canonicalize()?.join(name), permissions),
            _ => return Err(io::Error::other("not a regular file")),
        };
        tempfile::tempfile_in(parent(&target))?;
        Ok(Self { path: path.to_owned(), target, permissions })
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| path == self.target)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.target == other.target
    }

    /// Does not wait for the disk, so it is cheap enough to call often.
    pub(crate) fn stage(&self, content: &[u8]) -> io::Result<Staged> {
        Staged::new(&self.target, |temporary| {
            let mode = self.permissions.mode();
            let mut file =
                File::options().write(true).create_new(true).mode(mode).open(temporary)?;
            file.write_all(content)?;
            file.set_permissions(self.permissions.clone())
        })
    }

    /// Copies the file as it is now, and waits until the disk has the copy.
    pub(crate) fn back_up(&self, backup: &Path) -> io::Result<()> {
        write_atomically(backup, |temporary| {
            fs::copy(&self.target, temporary)?;
            File::open(temporary)?.sync_all()?;
            require_absent(backup)
        })?;
        // Some file systems cannot sync a directory.
        _ = File::open(parent(backup)).and_then(|directory| directory.sync_all());
        Ok(())
    }
}

pub(crate) fn require_absent(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(absent) if absent.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
        Ok(_) => Err(io::Error::other("it already exists")),
    }
}

/// The directory that holds `path`.
fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
