//! Ending a run early, once its choices have told all that is wanted of it.
//!
//! The choices so far decide all that follows. So a candidate of the shrinker can stop at the draw
//! that makes it too long or a repetition, usually before the code under test has run. And a case
//! that crashed can be run again up to its last checkpoint, to learn its tape without the crash.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::journal::Journal;
use crate::board::{Board, Slot};
use crate::tape::{Fingerprint, Node, Packed, Tree, choice_count, lexical};

/// When a run should stop. The default lets it run to its end.
#[derive(Debug, Default)]
pub(crate) struct Cutoff {
    pub(crate) known: Option<Known>,
    pub(super) prefix: Prefix,
    /// In a worker, checkpoints are counted here, where the count outlives a crash.
    board: Option<&'static Board>,
    checkpoints: u64,
    last_checkpoint: Option<u64>,
}

/// What the shrinker knows already.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    /// The simplest failing tape, and how many choices it has.
    pub(crate) best: Arc<Tree>,
    pub(crate) choices: usize,
    /// The most that [`lexical`] may say of a simpler tape. With a seed, its path can break a tie.
    at_most: Ordering,
    pub(crate) tried: Arc<Tried>,
}

impl Known {
    pub(crate) fn new(best: Vec<Node>, tried: Arc<Tried>) -> Self {
        let at_most = if best.iter().any(Node::is_seed) { Ordering::Equal } else { Ordering::Less };
        Self { choices: choice_count(&best), at_most, best: Arc::new(Tree::new(best)), tried }
    }
}

/// The tapes of the runs that came to a verdict in one shrink.
#[derive(Clone, Debug)]
pub(crate) struct Tried {
    /// Tells one shrink from the next. With this and the order, a worker is sent only what is new.
    pub(crate) id: u64,
    pub(crate) in_order: Vec<Fingerprint>,
    set: HashSet<Fingerprint>,
}

impl Tried {
    pub(crate) fn new() -> Self {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: LAST_ID.fetch_add(1, Relaxed), in_order: Vec::new(), set: HashSet::new() }
    }

    pub(crate) fn insert(&mut self, tape: Fingerprint) {
        if self.set.insert(tape) {
            self.in_order.push(tape);
        }
    }

    pub(crate) fn contains(&self, tape: Fingerprint) -> bool {
        self.set.contains(&tape)
    }
}

/// The tape so far, in brief.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prefix {
    fingerprint: Fingerprint,
    choices: usize,
}

impl Cutoff {
    pub(crate) fn new(known: Option<Known>) -> Self {
        Self { known, ..Self::default() }
    }

    pub(crate) fn in_worker(self, board: &'static Board, last_checkpoint: Option<u64>) -> Self {
        Self { board: Some(board), last_checkpoint, ..self }
    }

    /// Takes in the last node of `tape`, and says whether the tape can still beat the best one.
    pub(super) fn may_be_simpler(&mut self, tape: &[Node]) -> bool {
        let Self { known: Some(known), prefix, .. } = self else { return true };
        let node = &tape[tape.len() - 1];
        prefix.fingerprint = prefix.fingerprint.with(node);
        if !node.kind.is_choice() {
            return true;
        }
        prefix.choices += 1;
        prefix.choices < known.choices
            || (prefix.choices == known.choices
                && lexical(tape, known.best.nodes()) <= known.at_most)
    }

    /// Equal for two candidates of one shrink that have made the same choices so far.
    #[cfg(any(feature = "proptest", feature = "quickcheck"))]
    pub(super) fn history(&self) -> Option<(u64, Fingerprint)> {
        self.known.as_ref().map(|known| (known.tried.id, self.prefix.fingerprint))
    }

    pub(super) fn was_tried(&self) -> bool {
        self.known.as_ref().is_some_and(|known| known.tried.contains(self.prefix.fingerprint))
    }

    /// Counts a checkpoint. At the last one the case is posted, since unwinding may crash too.
    #[inline]
    pub(super) fn is_last_checkpoint(&mut self, tape: &[Node], journal: &Journal) -> bool {
        let Some(board) = self.board else { return false };
        self.checkpoints += 1;
        board.set(Slot::Checkpoints, self.checkpoints);
        let is_last = self.last_checkpoint == Some(self.checkpoints);
        if is_last {
            // Without the note, such a second crash is reported as a case that could not be run.
            let _ = board.post(&(Packed(tape.to_vec()), journal));
        }
        is_last
    }
}
