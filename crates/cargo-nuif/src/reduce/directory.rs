//! A candidate that is a directory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Some files of its own, among others that are copied from the user's directory.
#[derive(PartialEq)]
pub(super) struct Directory<'a> {
    pub(super) own: BTreeMap<String, Vec<u8>>,
    pub(super) home: &'a Path,
    /// Relative to `home`. A file of its own takes the place of one with the same name.
    pub(super) others: &'a [PathBuf],
}

impl Directory<'_> {
    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)?;
        let is_own = |file: &Path| file.to_str().is_some_and(|name| self.own.contains_key(name));
        for file in self.others.iter().filter(|file| !is_own(file)) {
            let copy = path.join(file);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(self.home.join(file), copy)?;
        }
        self.own.iter().try_for_each(|(name, content)| fs::write(path.join(name), content))
    }
}

/// The files at any depth in a directory, relative to it. Whatever could not be copied is an error.
pub(super) fn files_in(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(parent) = pending.pop() {
        for entry in fs::read_dir(directory.join(&parent))? {
            let entry = entry?;
            let path = parent.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                pending.push(path);
            } else if entry.path().is_file() {
                files.push(path);
            } else {
                return Err(io::Error::other(format!("{}: not a regular file", path.display())));
            }
        }
    }
    Ok(files)
}
