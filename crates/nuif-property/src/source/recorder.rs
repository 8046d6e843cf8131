//! The part of a source that only replayed and reported cases pay for.

use super::cutoff::{Cutoff, Prefix};
use super::journal::Journal;
use crate::supply::Fit;
use crate::tape::Node;

#[derive(Debug)]
pub(super) struct Recorder {
    pub(super) tape: Vec<Node>,
    pub(super) journal: Journal,
    pub(super) cutoff: Cutoff,
}

/// What a recorded case leaves behind.
#[derive(Debug, Default)]
pub(crate) struct Recording {
    pub(crate) tape: Vec<Node>,
    pub(crate) fit: Fit,
    pub(crate) journal: Journal,
}

/// How much has been recorded.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(super) nodes: usize,
    pub(super) entries: usize,
    stored: usize,
    prefix: Prefix,
}

impl Position {
    pub(super) const START: Self = Self { nodes: 0, entries: 0, stored: 0, prefix: Prefix::EMPTY };
}

impl Recorder {
    pub(super) fn new(capacity: usize, journal: Journal, cutoff: Cutoff) -> Self {
        Self { tape: Vec::with_capacity(capacity), journal, cutoff }
    }

    pub(super) fn position(&self) -> Position {
        Position {
            nodes: self.tape.len(),
            entries: self.journal.entries.len(),
            stored: self.journal.stored.len(),
            prefix: self.cutoff.prefix,
        }
    }

    pub(super) fn roll_back(&mut self, position: Position) {
        self.tape.truncate(position.nodes);
        self.journal.entries.truncate(position.entries);
        self.journal.stored.truncate(position.stored);
        self.cutoff.prefix = position.prefix;
    }

    pub(super) fn finish(self, fit: Fit) -> Recording {
        Recording { tape: self.tape, fit, journal: self.journal }
    }
}
