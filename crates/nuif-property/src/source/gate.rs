//! Ending a candidate as soon as its choices show that it cannot help.
//!
//! The choices so far decide all that follows, so a run can stop at the draw that makes it too long
//! or a repetition. That is usually before the code under test has run.

use std::collections::HashSet;
use std::sync::Arc;

use crate::tape::{Fingerprint, Node, Tree, lexical};
use crate::wire::wire;

/// What the shrinker knows already.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub(crate) best: Arc<Tree>,
    pub(crate) best_len: usize,
    /// The tapes of runs that came to a verdict.
    pub(crate) finished: Arc<HashSet<Fingerprint>>,
}
wire!(struct Gate { best, best_len, finished });

/// The tape so far, in brief.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    fingerprint: Fingerprint,
    choices: usize,
}

impl Prefix {
    pub(super) const EMPTY: Self = Self { fingerprint: Fingerprint::EMPTY, choices: 0 };
}

impl Gate {
    /// Takes in the last node of `tape`. Returns false if the tape can no longer be simpler.
    pub(super) fn admits(&self, prefix: &mut Prefix, tape: &[Node]) -> bool {
        let node = &tape[tape.len() - 1];
        if !self.finished.is_empty() {
            prefix.fingerprint = prefix.fingerprint.with(node);
        }
        if !node.kind.is_choice() {
            return true;
        }
        prefix.choices += 1;
        prefix.choices < self.best_len
            || (prefix.choices == self.best_len && lexical(tape, self.best.nodes()).is_lt())
    }

    /// Only meaningful outside sequences, where the end of the tape is not itself a choice.
    pub(super) fn has_finished(&self, prefix: Prefix) -> bool {
        self.finished.contains(&prefix.fingerprint)
    }
}
