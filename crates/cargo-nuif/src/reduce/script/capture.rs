//! One output stream of a run, in bounded memory.

use std::io::{self, PipeReader, PipeWriter, Read as _};
use std::os::fd::{AsFd as _, BorrowedFd};

use regex::bytes::Regex;

/// As much as a pipe can hold, so one read after the end of a run gets all that is left.
const LIMIT: usize = 1 << 20;
const TAIL: usize = 1 << 16;

pub(super) struct Capture {
    reader: PipeReader,
    /// While we hold this end, the end of a run wakes us once and not for each of its pipes too.
    writer: PipeWriter,
    pub(super) bytes: Vec<u8>,
}

impl Capture {
    pub(super) fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer, bytes: Vec::new() })
    }

    pub(super) fn reader(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    pub(super) fn writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    /// Takes what is there without waiting. Of a long stream it keeps the end, and the first match
    /// of each of `patterns`.
    pub(super) fn read(&mut self, patterns: &[Regex]) {
        // The error says that the pipe is empty, and what came before it is kept.
        _ = (&self.reader).take(LIMIT as u64).read_to_end(&mut self.bytes);
        if self.bytes.len() > LIMIT {
            let matches = patterns.iter().filter_map(|pattern| pattern.find(&self.bytes));
            let mut kept: Vec<_> = matches.map(|it| &it.as_bytes()[..it.len().min(TAIL)]).collect();
            kept.extend([b"[...]", &self.bytes[self.bytes.len() - TAIL..]]);
            self.bytes = kept.join(&b'\n');
        }
    }
}
