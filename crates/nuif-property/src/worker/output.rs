//! What a worker prints.

use std::fs::File;
use std::io::{self, Read as _, Seek as _, SeekFrom, Write as _};

/// How much of the end of a case's output is kept.
const KEPT: u64 = 64 * 1024;

/// A file and not a pipe, so that a worker never waits for a reader.
pub(super) struct Output(File);

impl Output {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self(tempfile::Builder::new().append(true).tempfile()?.into_file()))
    }

    /// Fails if the disk is full. Printing then panics, which must not pass for the case's fault.
    pub(super) fn check_room(&self) -> io::Result<()> {
        let len = self.len();
        (&self.0).write_all(&[b'\n'; 4096]).and(self.0.set_len(len))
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
