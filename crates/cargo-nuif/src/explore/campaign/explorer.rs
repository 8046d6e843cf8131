//! One test process that explores one property.

use std::collections::VecDeque;
use std::io::{self, PipeWriter};
use std::mem;
use std::process::{Command, ExitStatus};

use super::event::Event;
use crate::process::{Group, Pipe};

/// Far more than any event needs.
const LONGEST_LINE: usize = 64 << 20;
/// How many lines of other output are kept, and how many characters of each.
const KEPT: (usize, usize) = (20, 500);

pub(super) struct Explorer {
    group: Group,
    /// The test goes on for as long as this is open, so it also ends if this program is killed.
    input: Option<PipeWriter>,
    pub(super) output: Pipe,
    unfinished_line: Vec<u8>,
    last_words: VecDeque<String>,
}

impl Explorer {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let ((stdin, input), output) = (io::pipe()?, Pipe::new()?);
        command.stdin(stdin).stdout(output.writer()?).stderr(output.writer()?);
        Ok(Self {
            group: Group::spawn(&mut command)?,
            input: Some(input),
            output,
            unfinished_line: Vec::new(),
            last_words: VecDeque::new(),
        })
    }

    /// Asks it to end, which it does once any shrinking is done.
    pub(super) fn dismiss(&mut self) {
        self.input = None;
    }

    pub(super) fn is_dismissed(&self) -> bool {
        self.input.is_none()
    }

    /// The events since the last call, and how the process ended if these are its last.
    pub(super) fn poll(&mut self) -> io::Result<(Vec<Event>, Option<ExitStatus>)> {
        let ending = self.group.try_wait()?;
        let mut events = Vec::new();
        for line in String::from_utf8_lossy(&self.read_lines()).lines() {
            match Event::parse(line) {
                Some(event) => events.push(event),
                None if line.is_empty() => {}
                None => self.last_words.push_back(line.chars().take(KEPT.1).collect()),
            }
        }
        self.last_words.drain(..self.last_words.len().saturating_sub(KEPT.0));
        Ok((events, ending))
    }

    /// The end of its other output, which may explain why it stopped.
    pub(super) fn last_words(&self) -> String {
        self.last_words.iter().map(|line| format!("\n  {line}")).collect()
    }

    /// Takes the whole lines that are there, without waiting.
    fn read_lines(&mut self) -> Vec<u8> {
        self.output.drain_into(&mut self.unfinished_line);
        let mut lines = mem::take(&mut self.unfinished_line);
        if lines.len() < LONGEST_LINE {
            let end = memchr::memrchr(b'\n', &lines).map_or(0, |last| last + 1);
            self.unfinished_line = lines.split_off(end);
        }
        lines
    }
}
