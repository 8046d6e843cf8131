//! A file that the user has named for a result.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// How the name of a result begins until it is complete.
pub(crate) const UNFINISHED: &str = ".nuif-";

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

    /// Writes the content beside the file, for [`replace`](Self::replace) to put in its place.
    /// It does not wait for the disk, so it is cheap enough to call often.
    pub(crate) fn stage(&self, content: &[u8]) -> io::Result<NamedTempFile> {
        let mut staged = self.temporary_beside(&self.target)?;
        staged.write_all(content)?;
        Ok(staged)
    }

    /// This is one rename, so a reader sees either all of the old content or all of the new.
    pub(crate) fn replace(&self, staged: NamedTempFile) -> io::Result<()> {
        staged.persist(&self.target)?;
        Ok(())
    }

    /// Copies the file as it is now, and waits until the disk has the copy.
    pub(crate) fn back_up(&self, backup: &Path) -> io::Result<()> {
        let mut copy = self.temporary_beside(backup)?;
        io::copy(&mut File::open(&self.target)?, &mut copy)?;
        copy.as_file().sync_all()?;
        // `persist_noclobber` can fail on file systems that have no hard links.
        require_absent(backup)?;
        copy.persist(backup)?;
        // Some file systems cannot sync a directory.
        _ = File::open(parent(backup)).and_then(|directory| directory.sync_all());
        Ok(())
    }

    /// A rename cannot cross file systems, so the system's temporary directory would not do.
    fn temporary_beside(&self, path: &Path) -> io::Result<NamedTempFile> {
        let file = Builder::new().prefix(UNFINISHED).tempfile_in(parent(path))?;
        file.as_file().set_permissions(self.permissions.clone())?;
        Ok(file)
    }
}

/// Makes a directory that appears with all of its files or not at all.
pub(crate) fn write_directory(path: &Path, files: &BTreeMap<&str, Vec<u8>>) -> io::Result<()> {
    fs::create_dir_all(parent(path))?;
    let staged = Builder::new().prefix(UNFINISHED).tempdir_in(parent(path))?;
    files.iter().try_for_each(|(name, content)| fs::write(staged.path().join(name), content))?;
    fs::rename(&staged, path)
}

pub(crate) fn require_absent(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(absent) if absent.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
        Ok(_) => Err(io::Error::other("it already exists")),
    }
}

/// The directory that holds `path`.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
