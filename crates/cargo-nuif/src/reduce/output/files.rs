//! A result that is a file, or a document and its patch.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{BACKUP, EDIT, Output, free_paths};
use crate::output_file::OutputFile;
use crate::reduce::error::Error;
use crate::reduce::subject::{Content, Contents, Source};

/// A destination for each source.
pub(super) struct OutputFiles {
    destinations: Vec<Destination>,
    backups: Vec<PathBuf>,
    has_saved: bool,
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
        Ok(Self { destinations, backups: Vec::new(), has_saved: false })
    }

    /// Writes all files before it renames any, so a pair is mismatched only between two renames.
    fn write(&self, contents: &Contents<'_>) -> Result<(), Error> {
        let mut staged = Vec::new();
        for (Destination { file, .. }, content) in self.destinations.iter().zip(contents) {
            staged.push((file, file.stage(bytes(content)).map_err(Error::write(&file.path))?));
        }
        for (file, content) in staged {
            file.replace(content).map_err(Error::write(&file.path))?;
        }
        Ok(())
    }
}

impl Destination {
    /// Whether writing `content` here would destroy the input or an earlier result.
    fn is_at_stake(&self, content: &Content<'_>) -> bool {
        let is_other = |old: Vec<u8>| !old.is_empty() && old != bytes(content);
        self.is_in_place
            || (self.file.path.exists() && fs::read(&self.file.path).map_or(true, is_other))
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

    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        if !self.has_saved {
            let pairs = self.destinations.iter().zip(contents);
            let at_stake = pairs.filter(|(destination, content)| destination.is_at_stake(content));
            self.backups = copy(at_stake.map(|(destination, _)| &destination.file), BACKUP)?;
            self.has_saved = true;
        }
        self.write(contents)
    }

    fn set_aside(&mut self, contents: &Contents<'_>) -> Result<Vec<PathBuf>, Error> {
        let files = self.destinations.iter().map(|destination| &destination.file);
        let copies = copy(files.filter(|file| file.path.exists()), EDIT)?;
        self.write(contents).map(|()| copies)
    }
}

/// Copies each file to a free name beside it.
fn copy<'a>(
    files: impl Iterator<Item = &'a OutputFile>,
    ending: &str,
) -> Result<Vec<PathBuf>, Error> {
    let files = Vec::from_iter(files);
    let copies = free_paths(&Vec::from_iter(files.iter().map(|file| &*file.path)), ending);
    for (file, copy) in files.into_iter().zip(&copies) {
        file.back_up(copy).map_err(Error::write(copy))?;
    }
    Ok(copies)
}

fn bytes<'a>(content: &'a Content<'_>) -> &'a [u8] {
    let Content::File(bytes) = content else { unreachable!("each source is a file") };
    bytes
}
