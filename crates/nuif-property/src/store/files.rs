//! Reading files within a limit.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// How many bytes one stored thing may have.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    limit: u64,
    used: u64,
}

impl Allowance {
    /// A case, an entry of a corpus or a fuzzer's input.
    pub(super) const FILE: Self = Self { limit: 64 << 20, used: 0 };
    /// All the files of the values in a fixture.
    pub(super) const FIXTURE: Self = Self { limit: 256 << 20, used: 0 };

    pub(super) fn spend(&mut self, bytes: u64) -> io::Result<()> {
        self.used = self.used.saturating_add(bytes);
        if self.used > self.limit {
            let cause = format!("larger than the limit of {} MiB", self.limit >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(())
    }

    pub(super) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // Checked before opening: a pipe would block.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        self.spend(metadata.len())?;
        fs::read(path)
    }
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    { Allowance::FILE }.read(path)
}

/// Only the choices must survive an editor's encoding, and they are ASCII.
pub(crate) fn text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The entries of a directory in order of name, without hidden ones.
pub(super) fn entries(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
