//! What a worker prints.

use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher as _, RandomState};
use std::io::{self, Read as _, Seek as _, SeekFrom};
use std::path::PathBuf;

/// How much of the end of a case's output is kept.
const KEPT: u64 = 64 * 1024;

/// A new file that only this run knows the name of.
pub(super) fn temporary_file() -> io::Result<(File, PathBuf)> {
    let path = env::temp_dir().join(format!(".nuif-{:016x}", RandomState::new().hash_one(())));
    let file = File::options().read(true).append(true).create_new(true).open(&path);
    let named = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
    Ok((file.map_err(named)?, path))
}

/// A file and not a pipe, so that a worker never waits for a reader.
pub(super) struct Output(File);

impl Output {
    pub(super) fn new() -> io::Result<Self> {
        let (file, path) = temporary_file()?;
        fs::remove_file(path)?;
        Ok(Self(file))
    }

    pub(super) fn writer(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    fn len(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }

    pub(super) fn clear(&self) {
        if self.len() > 0 {
            let _ = self.0.set_len(0);
        }
    }

    /// Keeps a worker that prints without end from filling the disk.
    pub(super) fn bound(&self) {
        if self.len() > 256 * KEPT {
            self.clear();
        }
    }

    pub(super) fn tail(&self) -> String {
        let (mut file, mut bytes) = (&self.0, Vec::new());
        let start = self.len().saturating_sub(KEPT);
        let _ =
            file.seek(SeekFrom::Start(start)).and_then(|_| file.take(KEPT).read_to_end(&mut bytes));
        let cut = if start > 0 { "… " } else { "" };
        format!("{cut}{}", String::from_utf8_lossy(&bytes))
    }
}
