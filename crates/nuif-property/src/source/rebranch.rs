//! Other branches that make the same value.
//!
//! No edit of a tape can move a value from one alternative to another, since each has its own way to
//! spell it. So the shrinker asks for a run in which every `one_of` offers the value that it has just
//! made to its other alternatives.

use serde::{Deserialize, Serialize};

use super::{Choices, Cut, Rejection, Source, Written};
use crate::supply::Odds;
use crate::tape::{Packed, TypeTag, choice_count};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proposals {
    /// The branch after which the run ends, so that the code under test is spared.
    pub(crate) last: usize,
    /// The index of a branch on the tape, and what could stand in its place.
    pub(crate) found: Vec<(usize, Packed)>,
}

/// Marks the next branch as one whose alternatives may overlap. Gives its index on the tape if this
/// run is for proposals.
#[inline(always)]
pub(crate) fn mark_overlap(src: &mut Source) -> Option<usize> {
    let Some(recorder) = &mut src.recorder else { return None };
    recorder.next_type = TypeTag::OVERLAP;
    recorder.journal.proposals.as_ref().map(|_| recorder.tape.len())
}

/// `write` writes the value of the branch at `node`, which has just ended, for another alternative.
#[cold]
pub(crate) fn propose(
    src: &mut Source,
    node: usize,
    odds: Odds,
    write: &dyn Fn(usize, &mut Choices) -> Written,
) {
    let Some(recorder) = src.recorder.as_deref_mut() else { return };
    let Some(proposals) = &mut recorder.journal.proposals else { return };
    let (taken, size) = (recorder.tape[node].value as usize, choice_count(&recorder.tape[node..]));
    for index in (0..odds.len()).filter(|index| *index != taken && odds.allows(*index)) {
        let mut choices = Choices::new(0, Vec::new());
        let written = choices.variant(index, |choices| write(index, choices));
        let (nodes, guesses) = choices.finish();
        if written.is_ok() && guesses.is_empty() && (choice_count(&nodes), index) < (size, taken) {
            proposals.found.push((node, Packed(nodes)));
        }
    }
    if node == proposals.last {
        src.abandon(Rejection::Cut(Cut::NoSimpler));
    }
}
