//! Writing a file or directory so that no reader sees half of it.

use std::path::Path;
use std::{fs, io};

/// Lets `fill` make a file or directory under a hidden name, and then renames it to `path`.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent)?;
    let hidden = tempfile::Builder::new().prefix(".nuif-").tempdir_in(parent)?;
    let staged = hidden.path().join("staged");
    fill(&staged)?;
    fs::rename(staged, path)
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
