//! The part of a source that only replayed and reported cases pay for.

use super::cutoff::{Cutoff, Prefix};
use super::journal::Journal;
use crate::tape::{Node, TypeTag};

#[derive(Debug, Default)]
pub(super) struct Recorder {
    pub(super) tape: Vec<Node>,
    pub(super) journal: Journal,
    pub(super) cutoff: Cutoff,
    /// The type of the value that the next node begins.
    pub(super) next_type: TypeTag,
}

/// How much has been recorded.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(super) nodes: usize,
    pub(super) entries: usize,
    stored: usize,
    names: usize,
    prefix: Prefix,
}

impl Recorder {
    pub(super) fn position(&self) -> Position {
        Position {
            nodes: self.tape.len(),
            entries: self.journal.entries.len(),
            stored: self.journal.stored.len(),
            names: self.journal.names.uses.len(),
            prefix: self.cutoff.prefix,
        }
    }

    pub(super) fn roll_back(&mut self, position: Position) {
        self.tape.truncate(position.nodes);
        self.journal.entries.truncate(position.entries);
        self.journal.stored.truncate(position.stored);
        self.journal.names.uses.truncate(position.names);
        if let Some(tally) = &mut self.journal.tally {
            tally.roll_back(position.nodes);
        }
        self.cutoff.prefix = position.prefix;
    }
}
