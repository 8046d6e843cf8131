//! One output stream of a run, in bounded memory.

use std::io::{self, PipeReader, Read as _};
use std::os::fd::{AsFd as _, BorrowedFd, OwnedFd};

use regex::bytes::Regex;

/// As much as a pipe can hold, so one read after the end of a run gets all that is left.
const LIMIT: usize = 1 << 20;
const TAIL: usize = 1 << 16;

pub(super) struct Capture {
    pipe: Option<PipeReader>,
    pub(super) bytes: Vec<u8>,
}

impl Capture {
    pub(super) fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| PipeReader::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, bytes: Vec::new() })
    }

    pub(super) fn pipe(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(PipeReader::as_fd)
    }

    /// Takes what is there without waiting. Of a long stream it keeps the end, and the first match
    /// of each of `patterns`.
    pub(super) fn read(&mut self, patterns: &[Regex]) {
        let Some(pipe) = &self.pipe else { return };
        match pipe.take(LIMIT as u64).read_to_end(&mut self.bytes) {
            Ok(LIMIT) => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => self.pipe = None,
        }
        if self.bytes.len() > LIMIT {
            let matches = patterns.iter().filter_map(|pattern| pattern.find(&self.bytes));
            let mut kept: Vec<_> = matches.map(|it| &it.as_bytes()[..it.len().min(TAIL)]).collect();
            kept.extend([b"[...]", &self.bytes[self.bytes.len() - TAIL..]]);
            self.bytes = kept.join(&b'\n');
        }
    }
}
