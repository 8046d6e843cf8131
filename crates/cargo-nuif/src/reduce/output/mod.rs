//! Where the best input so far is kept.

mod directory;
mod files;

use std::path::{Path, PathBuf};

use super::error::Error;
use super::subject::{Contents, Source};

pub(super) trait Output {
    /// Whether the result replaces all of the input.
    fn is_in_place(&self) -> bool;

    fn paths(&self) -> Vec<PathBuf>;

    fn backups(&self) -> &[PathBuf];

    /// Backs up whatever it replaces of the input, the first time.
    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error>;
}

/// A destination for each source. Nothing is written yet. A destination may be its own source, but none
/// of `inputs` otherwise.
pub(super) fn reserve(
    sources: &[Source],
    paths: &[PathBuf],
    inputs: &[&Path],
) -> Result<Box<dyn Output>, Error> {
    Ok(match (sources, paths) {
        ([source], [path]) if source.path.is_dir() => {
            Box::new(directory::OutputDirectory::new(source, path).map_err(Error::write(path))?)
        }
        _ => Box::new(files::OutputFiles::new(sources, paths, inputs)?),
    })
}

/// The first free names among `.orig`, `.orig.1` and so on. All get the same number.
fn backup_paths(originals: &[&Path]) -> Vec<PathBuf> {
    let mut suffix = ".orig".to_owned();
    for number in 1.. {
        if originals.iter().all(|path| suffixed(path, &suffix).symlink_metadata().is_err()) {
            break;
        }
        suffix = format!(".orig.{number}");
    }
    originals.iter().map(|path| suffixed(path, &suffix)).collect()
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
