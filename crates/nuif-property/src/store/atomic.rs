//! Writing a file or directory so that no reader sees half of it.

use std::hash::{BuildHasher as _, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Lets `fill` make a file or directory under a hidden name, and then renames it to `path`.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    Staged::new(path, fill)?.replace()
}

/// A complete file or directory, one rename from its destination. Dropping it removes it.
#[derive(Debug)]
pub struct Staged {
    temporary: PathBuf,
    destination: PathBuf,
}

impl Staged {
    /// The first half of [`write_atomically`].
    pub fn new(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Self> {
        if let Some(directory) = path.parent() {
            fs::create_dir_all(directory)?;
        }
        // A process id would not do: containers that share a directory often have the same one.
        let name = format!(".nuif-{:016x}.tmp", RandomState::new().hash_one(()));
        let staged = Self { temporary: path.with_file_name(name), destination: path.to_owned() };
        fill(&staged.temporary).map(|()| staged)
    }

    /// The second half.
    pub fn replace(self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.destination)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary).or_else(|_| fs::remove_dir_all(&self.temporary));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("file");
        write_atomically(&path, |temporary| fs::write(temporary, "old")).unwrap();
        let fills: [fn(&Path) -> io::Result<()>; 2] =
            [|it| fs::write(it, "half"), |it| fs::create_dir_all(it.join("half"))];
        for fill in fills {
            let full = |it: &Path| fill(it).and(Err(io::ErrorKind::StorageFull.into()));
            assert!(write_atomically(&path, full).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
        }
    }
}
