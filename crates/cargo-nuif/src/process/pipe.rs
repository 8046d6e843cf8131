//! A child's output, read without waiting.

use std::io::{self, PipeReader, PipeWriter, Read as _};
use std::os::fd::{AsFd, BorrowedFd};

/// As much as a pipe can hold, so one read after the end of a child gets all that is left.
const MOST_READ: u64 = 1 << 20;

pub(crate) struct Pipe {
    reader: PipeReader,
    /// While we hold this end, the end of a child wakes us once and not for each of its pipes too.
    writer: PipeWriter,
}

impl Pipe {
    pub(crate) fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer })
    }

    /// An end for the child.
    pub(crate) fn writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    /// Appends what is there now.
    pub(crate) fn drain_into(&self, bytes: &mut Vec<u8>) {
        // The error says that the pipe is empty, and what came before it is kept.
        _ = (&self.reader).take(MOST_READ).read_to_end(bytes);
    }
}

impl AsFd for Pipe {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
