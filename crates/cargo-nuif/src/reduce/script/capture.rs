//! One output stream of a run, in bounded memory.

use std::io;

use regex::bytes::Regex;

use crate::process::Pipe;

const LIMIT: usize = 1 << 20;
const TAIL: usize = 1 << 16;

pub(super) struct Capture {
    pub(super) pipe: Pipe,
    pub(super) bytes: Vec<u8>,
}

impl Capture {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self { pipe: Pipe::new()?, bytes: Vec::new() })
    }

    /// Takes what is there without waiting. Of a long stream it keeps the end, and the first match
    /// of each of `patterns`.
    pub(super) fn read(&mut self, patterns: &[Regex]) {
        self.pipe.drain_into(&mut self.bytes);
        if self.bytes.len() > LIMIT {
            let matches = patterns.iter().filter_map(|pattern| pattern.find(&self.bytes));
            let mut kept: Vec<_> = matches.map(|it| &it.as_bytes()[..it.len().min(TAIL)]).collect();
            kept.extend([b"[...]", &self.bytes[self.bytes.len() - TAIL..]]);
            self.bytes = kept.join(&b'\n');
        }
    }
}
