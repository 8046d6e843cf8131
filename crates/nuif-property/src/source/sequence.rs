//! Lists: their lengths, and the spans of their elements.

use std::ops::{Bound, RangeBounds};

use super::plan::Planned;
use super::recorder::Mark;
use super::{Source, usage_error};
use crate::tape::Kind;

/// An inclusive range of lengths that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lengths {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Lengths {
    pub(crate) const ANY: Self = Self { min: 0, max: usize::MAX };

    #[inline]
    #[track_caller]
    pub(crate) fn new(call: &str, range: impl RangeBounds<usize>) -> Self {
        let min = match range.start_bound() {
            Bound::Included(min) => Some(*min),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let max = match range.end_bound() {
            Bound::Included(max) => Some(*max),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        match (min, max) {
            (Some(min), Some(max)) if min <= max => Self { min, max },
            _ => usage_error(call, "the range of lengths is empty"),
        }
    }
}

/// Whether the elements of a list may hold lists themselves.
#[derive(Clone, Copy)]
pub(crate) enum Elements {
    Flat,
    Nested,
}

/// An open sequence.
pub(crate) struct Cursor {
    lengths: Lengths,
    /// The length that the sampler wants. In a replay the plan decides.
    sampled: Option<usize>,
    pub(super) count: usize,
    /// Where the sequence is on the tape.
    node: usize,
    pub(super) outer: u16,
}

impl Cursor {
    /// Room to reserve, short of a minimum so large that the size limit will end the case first.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.sampled.unwrap_or(self.lengths.min).min(1 << 16)
    }
}

impl Source {
    #[inline]
    pub(crate) fn open_sequence(&mut self, lengths: Lengths, elements: Elements) -> Cursor {
        let Lengths { min, max } = lengths;
        let planned = self.planned(Kind::Sequence, min as i128, max as i128);
        let sampled = match (planned, elements) {
            (Planned::Random, Elements::Flat) => Some(self.sampler.flat_length(min, max)),
            (Planned::Random, Elements::Nested) => Some(self.sampler.length(min, max)),
            (Planned::Value(length), _) if self.is_dealing() => {
                Some(length.clamp(min as i128, max as i128) as usize)
            }
            _ => None,
        };
        let (_, node) = self.position();
        self.record(Kind::Sequence, planned, 0, 0, max as i128);
        self.sampler.open_list();
        Cursor { lengths, sampled, count: 0, node, outer: self.descend() }
    }

    /// Runs `element` for each element of an open sequence, and closes it.
    #[inline]
    pub(crate) fn fill_sequence(&mut self, mut cursor: Cursor, mut element: impl FnMut(&mut Self)) {
        if let (Some(length), None) = (cursor.sampled, &self.recorder) {
            // With no tape to write, all elements can share one span.
            self.spend(length);
            self.descend();
            while cursor.count < length {
                cursor.count += 1;
                self.sampler.start_element();
                element(self);
            }
        } else {
            while self.next_element(&mut cursor) {
                element(self);
            }
        }
        self.close_sequence(&cursor);
    }

    /// Ends the current element, and opens the next if there is one.
    #[inline]
    pub(crate) fn next_element(&mut self, cursor: &mut Cursor) -> bool {
        self.depth = cursor.outer + 1;
        let has_more = match cursor.sampled {
            Some(length) => cursor.count < length,
            None => self.plan_has_element(cursor),
        };
        if has_more {
            self.set_count(cursor, cursor.count + 1);
            self.sampler.start_element();
            let planned = self.planned(Kind::Element, 0, 0);
            self.record(Kind::Element, planned, 0, 0, 0);
            self.descend();
        }
        has_more
    }

    /// Kept up to date on the tape, since a failure may end the case at any element.
    #[inline]
    fn set_count(&mut self, cursor: &mut Cursor, count: usize) {
        cursor.count = count;
        if let Some(recorder) = &mut self.recorder {
            let node = &mut recorder.tape[cursor.node];
            node.value = count as i128;
            // A minimum does not bind a sequence that ends before reaching it.
            node.min = if count < cursor.lengths.min { 0 } else { cursor.lengths.min as i128 };
        }
    }

    pub(super) fn take_back(&mut self, cursor: &mut Cursor, mark: Mark) {
        self.roll_back(mark);
        self.set_count(cursor, cursor.count - 1);
    }

    pub(super) fn is_dealing(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| {
            (recorder.deck.is_some() || recorder.feed.is_some())
                && recorder.plan.is_random_inside(self.depth)
        })
    }

    fn plan_has_element(&mut self, cursor: &Cursor) -> bool {
        let is_planned =
            self.recorder.as_mut().is_some_and(|recorder| recorder.plan.has_more(self.depth));
        cursor.count < if is_planned { cursor.lengths.max } else { cursor.lengths.min }
    }

    #[inline]
    pub(crate) fn close_sequence(&mut self, cursor: &Cursor) {
        self.sampler.close_list();
        self.depth = cursor.outer;
        if self.recorder.is_some() {
            self.stop_if_finished_before();
        }
    }
}
