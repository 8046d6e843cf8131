//! Writes files and directories so that no reader sees half of one.

use std::fs::{self, File, Permissions};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".nuif-";

/// A complete file beside its destination, one rename from taking its place.
pub(crate) struct Staged {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Staged {
    pub(crate) fn new(destination: &Path, content: &[u8], mode: Permissions) -> io::Result<Self> {
        let mut file = Builder::new().prefix(PREFIX).tempfile_in(parent(destination))?;
        file.as_file_mut().write_all(content)?;
        file.as_file().set_permissions(mode)?;
        Ok(Self { file, destination: destination.to_owned() })
    }

    /// Does not wait for the disk, so it is cheap enough to call often.
    pub(crate) fn replace(self) -> io::Result<()> {
        self.file.persist(self.destination)?;
        Ok(())
    }
}

/// Copies a file to a name that must be free, and waits until the disk has the copy.
pub(crate) fn copy_new(source: &Path, destination: &Path) -> io::Result<()> {
    let copy = Builder::new().prefix(PREFIX).tempfile_in(parent(destination))?;
    fs::copy(source, &copy)?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(destination)?;
    // Some file systems cannot sync a directory.
    _ = File::open(parent(destination)).and_then(|directory| directory.sync_all());
    Ok(())
}

/// Makes a new directory of these names and contents.
pub(crate) fn create_directory<'a>(
    destination: &Path,
    files: impl IntoIterator<Item = (&'a str, Vec<u8>)>,
) -> io::Result<()> {
    fs::create_dir_all(parent(destination))?;
    let directory = Builder::new().prefix(PREFIX).tempdir_in(parent(destination))?;
    for (name, content) in files {
        fs::write(directory.path().join(name), content)?;
    }
    fs::rename(&directory, destination)?;
    _ = directory.keep();
    Ok(())
}

/// The directory that holds `path`.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
