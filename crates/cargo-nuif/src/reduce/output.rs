//! Where the best input so far is kept.

use std::io;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::subject::{Contents, Source};
use crate::output_file::OutputFile;

/// A destination for each source.
pub(super) struct Output {
    destinations: Vec<Destination>,
    backups: Vec<PathBuf>,
}

struct Destination {
    file: OutputFile,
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
            let file = OutputFile::reserve(path, source.permissions.clone());
            let file = file.map_err(Error::write(path))?;
            let is_in_place = file.is_at(&source.path);
            let is_input = inputs.iter().any(|input| file.is_at(input));
            let is_taken = destinations.iter().any(|other| other.file.is_same(&file));
            if is_taken || (is_input && !is_in_place) {
                let cause = io::Error::other("the reduction uses that file for something else");
                return Err(Error::Write(path.clone(), cause));
            }
            destinations.push(Destination { file, is_in_place });
        }
        Ok(Self { destinations, backups: Vec::new() })
    }

    /// Whether every file replaces its source.
    pub(super) fn is_in_place(&self) -> bool {
        self.destinations.iter().all(|destination| destination.is_in_place)
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.destinations.iter().map(|destination| destination.file.path.clone()).collect()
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
        for (Destination { file, .. }, content) in self.destinations.iter().zip(contents) {
            staged.push((file, file.stage(content).map_err(Error::write(&file.path))?));
        }
        for (file, content) in staged {
            file.replace(content).map_err(Error::write(&file.path))?;
        }
        Ok(())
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
            original.file.back_up(&backup).map_err(Error::write(&backup))?;
            self.backups.push(backup);
        }
        Ok(())
    }
}

impl Destination {
    fn backup(&self, number: u64) -> PathBuf {
        match number {
            0 => suffixed(&self.file.path, ".orig"),
            _ => suffixed(&self.file.path, &format!(".orig.{number}")),
        }
    }
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
