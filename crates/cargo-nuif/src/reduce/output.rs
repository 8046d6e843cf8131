//! Where the best input so far is kept.

use std::fs::Permissions;
use std::io;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::subject::{Contents, Source};
use crate::atomic::{self, Staged};

/// A destination for each source.
pub(super) struct Output {
    destinations: Vec<Destination>,
    backups: Vec<PathBuf>,
}

struct Destination {
    /// As the user spelled it.
    path: PathBuf,
    /// With links followed, so that a rename replaces the file and not a link to it.
    target: PathBuf,
    permissions: Permissions,
    is_in_place: bool,
}

impl Output {
    /// Writes nothing yet. A destination may be its own source, but none of `inputs` otherwise.
    pub(super) fn new(
        sources: &[Source],
        paths: &[PathBuf],
        inputs: &[&Path],
    ) -> Result<Self, Error> {
        let mut destinations = Vec::<Destination>::new();
        for (source, path) in sources.iter().zip(paths) {
            let destination = Destination::new(source, path).map_err(Error::write(path))?;
            let is_input = inputs.iter().any(|input| leads_to(input, &destination.target));
            let is_taken = destinations.iter().any(|other| other.target == destination.target);
            if is_taken || (is_input && !destination.is_in_place) {
                let cause = io::Error::other("the reduction uses that file for something else");
                return Err(Error::Write(path.clone(), cause));
            }
            destinations.push(destination);
        }
        Ok(Self { destinations, backups: Vec::new() })
    }

    /// Whether every file replaces its source.
    pub(super) fn is_in_place(&self) -> bool {
        self.destinations.iter().all(|destination| destination.is_in_place)
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.destinations.iter().map(|destination| destination.path.clone()).collect()
    }

    pub(super) fn backups(&self) -> &[PathBuf] {
        &self.backups
    }

    /// Writes all files before it renames any, so a pair is mismatched only between two renames.
    pub(super) fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        if self.backups.is_empty() {
            self.back_up()?;
        }
        let mut staged = Vec::new();
        for (Destination { path, target, permissions, .. }, content) in
            self.destinations.iter().zip(contents)
        {
            let file = Staged::new(target, content, permissions.clone());
            staged.push((path, file.map_err(Error::write(path))?));
        }
        staged.into_iter().try_for_each(|(path, file)| file.replace().map_err(Error::write(path)))
    }

    /// The backups of a pair get the same number.
    fn back_up(&mut self) -> Result<(), Error> {
        let originals = self.destinations.iter().filter(|destination| destination.is_in_place);
        let mut number = 0;
        while originals.clone().any(|it| it.backup(number).symlink_metadata().is_ok()) {
            number += 1;
        }
        for original in originals {
            let backup = original.backup(number);
            atomic::copy_new(&original.target, &backup).map_err(Error::write(&backup))?;
            self.backups.push(backup);
        }
        Ok(())
    }
}

impl Destination {
    fn new(source: &Source, path: &Path) -> io::Result<Self> {
        let (target, permissions) = match (path.metadata(), path.file_name()) {
            (Ok(existing), _) if existing.is_file() => {
                (path.canonicalize()?, existing.permissions())
            }
            (Err(_), Some(name)) => {
                (atomic::parent(path).canonicalize()?.join(name), source.permissions.clone())
            }
            _ => return Err(io::Error::other("not a regular file")),
        };
        let is_in_place = leads_to(&source.path, &target);
        Ok(Self { path: path.to_owned(), target, permissions, is_in_place })
    }

    fn backup(&self, number: u64) -> PathBuf {
        match number {
            0 => suffixed(&self.path, ".orig"),
            _ => suffixed(&self.path, &format!(".orig.{number}")),
        }
    }
}

fn leads_to(path: &Path, target: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| path == target)
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
