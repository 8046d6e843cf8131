//! Where the best input so far is kept.

mod directory;
mod files;
mod stamp;

use std::path::{Path, PathBuf};

pub(super) use stamp::Stamp;

use super::error::Error;
use super::subject::{Contents, Source};

pub(super) trait Output {
    /// Whether the result replaces all of the input.
    fn is_in_place(&self) -> bool;

    fn paths(&self) -> Vec<PathBuf>;

    fn backups(&self) -> &[PathBuf];

    /// The first time, it backs up what it replaces: the input, or an earlier result.
    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error>;

    /// Keeps what the user has written there under other names, and puts `contents` in its place.
    fn set_aside(&mut self, contents: &Contents<'_>) -> Result<Vec<PathBuf>, Error>;
}

/// A destination for each source. Nothing is written yet. A destination may be its own source, but none
/// of `inputs` otherwise.
pub(super) fn reserve(
    sources: &[Source],
    paths: &[PathBuf],
    inputs: &[&Path],
    resumes: bool,
) -> Result<Box<dyn Output>, Error> {
    Ok(match (sources, paths) {
        ([source], [path]) if source.path.is_dir() => Box::new(
            directory::OutputDirectory::new(source, path, resumes).map_err(Error::write(path))?,
        ),
        _ => Box::new(files::OutputFiles::new(sources, paths, inputs)?),
    })
}

const BACKUP: &str = ".orig";
const EDIT: &str = ".edit";

/// The first free names among such as `.orig`, `.orig.1` and so on. All get the same number.
fn free_paths(originals: &[&Path], ending: &str) -> Vec<PathBuf> {
    let mut suffix = ending.to_owned();
    for number in 1.. {
        if originals.iter().all(|path| suffixed(path, &suffix).symlink_metadata().is_err()) {
            break;
        }
        suffix = format!("{ending}.{number}");
    }
    originals.iter().map(|path| suffixed(path, &suffix)).collect()
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
