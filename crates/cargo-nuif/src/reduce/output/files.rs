//! A result that is a file, or a document and its patch.

use std::io;
use std::path::{Path, PathBuf};

use super::{Output, backup_paths};
use crate::output_file::OutputFile;
use crate::reduce::error::Error;
use crate::reduce::subject::{Content, Contents, Source};

/// A destination for each source.
pub(super) struct OutputFiles {
    destinations: Vec<Destination>,
    backups: Vec<PathBuf>,
}

struct Destination {
    file: OutputFile,
    is_in_place: bool,
}

impl OutputFiles {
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

    fn back_up(&mut self) -> Result<(), Error> {
        let in_place = self.destinations.iter().filter(|destination| destination.is_in_place);
        let originals: Vec<_> = in_place.map(|destination| &destination.file).collect();
        let backups = backup_paths(&Vec::from_iter(originals.iter().map(|file| &*file.path)));
        for (original, backup) in originals.into_iter().zip(backups) {
            original.back_up(&backup).map_err(Error::write(&backup))?;
            self.backups.push(backup);
        }
        Ok(())
    }
}

impl Output for OutputFiles {
    fn is_in_place(&self) -> bool {
        self.destinations.iter().all(|destination| destination.is_in_place)
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.destinations.iter().map(|destination| destination.file.path.clone()).collect()
    }

    fn backups(&self) -> &[PathBuf] {
        &self.backups
    }

    /// Writes all files before it renames any, so a pair is mismatched only between two renames.
    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        if self.backups.is_empty() {
            self.back_up()?;
        }
        let mut staged = Vec::new();
        for (Destination { file, .. }, content) in self.destinations.iter().zip(contents) {
            let Content::File(content) = content else { unreachable!("each source is a file") };
            staged.push((file, file.stage(content).map_err(Error::write(&file.path))?));
        }
        for (file, content) in staged {
            file.replace(content).map_err(Error::write(&file.path))?;
        }
        Ok(())
    }
}
