//! Lists: their lengths, and the spans of their elements.

use std::ops::{Bound, Range, RangeBounds};

use super::{Source, usage_error};
use crate::supply::{Elements, longest};
use crate::tape::Kind;

/// What `len` takes: one length, or any range of them.
///
/// The compiler infers `Form`. It only keeps the two implementations apart, which Rust would
/// otherwise refuse in case `usize` became a range one day.
///
/// ```
/// # use nuif_property::prelude::*;
/// assert_eq!(Runner::new().find(bytes().len(4), |_| true), Some(vec![0; 4]));
/// assert_eq!(Runner::new().find(bytes().len(2..=4), |_| true), Some(vec![0; 2]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length",
    label = "expected a `usize`, or a range of them"
)]
pub trait Length<Form> {
    /// The bounds of the lengths that it allows.
    fn allowed(&self) -> (Bound<usize>, Bound<usize>);
}

impl Length<usize> for usize {
    #[inline]
    fn allowed(&self) -> (Bound<usize>, Bound<usize>) {
        (Bound::Included(*self), Bound::Included(*self))
    }
}

impl<R: RangeBounds<usize>> Length<Range<usize>> for R {
    #[inline]
    fn allowed(&self) -> (Bound<usize>, Bound<usize>) {
        (self.start_bound().cloned(), self.end_bound().cloned())
    }
}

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
    pub(crate) fn new<Form>(call: &str, lengths: impl Length<Form>) -> Self {
        let (start, end) = lengths.allowed();
        let min = match start {
            Bound::Included(min) => Some(min),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let max = match end {
            Bound::Included(max) => Some(max),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        match (min, max) {
            (Some(min), Some(max)) if min <= max => Self { min, max },
            _ => usage_error(call, "the range of lengths is empty"),
        }
    }

    /// The greatest length of a fresh list.
    fn reach(self) -> usize {
        longest(self.min, self.max)
    }
}

/// A list that is being generated.
pub(crate) struct Sequence {
    lengths: Lengths,
    /// `None` in a replay, where the list is as long as its elements on the tape.
    pub(super) length: Option<usize>,
    pub(super) count: usize,
    /// Where the list is on the tape.
    node: usize,
    /// The depth at which its elements start.
    depth: u32,
}

impl Sequence {
    #[inline]
    pub(crate) fn open(src: &mut Source, lengths: Lengths, elements: Elements) -> Self {
        src.spend(1);
        let length = src.supply.length(src.depth as u16, lengths.min, lengths.max, elements);
        let node = if let Some(recorder) = &src.recorder { recorder.tape.len() } else { 0 };
        src.record(Kind::Sequence, 0, 0, lengths.max as i128);
        src.supply.sampler.sizes.open_list();
        Self { lengths, length, count: 0, node, depth: src.descend() + 1 }
    }

    /// Room to reserve, short of a minimum so large that the size limit will end the case first.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.length.unwrap_or(self.lengths.min).min(1 << 16)
    }

    /// Runs `element` for each element, and closes the list.
    #[inline]
    pub(crate) fn fill(mut self, src: &mut Source, mut element: impl FnMut(&mut Source)) {
        // `element` is called in one place only, so that the optimiser inlines it.
        while let Some(batch) = self.next_batch(src) {
            let mut done = 0;
            while done < batch {
                done += 1;
                src.supply.sampler.swarm.start_element();
                element(src);
            }
        }
        self.close(src);
    }

    /// Opens a span, and says how many elements go in it. With no tape to write, all can share one.
    #[inline]
    fn next_batch(&mut self, src: &mut Source) -> Option<usize> {
        let (Some(length), true) = (self.length, src.is_plain()) else {
            return self.next_element(src).then_some(1);
        };
        if self.count >= length {
            return None;
        }
        let batch = length - self.count;
        src.depth = self.depth;
        src.spend(batch);
        src.descend();
        self.count = length;
        Some(batch)
    }

    /// Ends the current element, and opens the next if there is one.
    #[inline]
    pub(crate) fn next_element(&mut self, src: &mut Source) -> bool {
        src.depth = self.depth;
        let length = match self.length {
            Some(length) => length,
            None if src.supply.has_element(self.depth as u16) => self.lengths.max,
            None => self.lengths.min,
        };
        let mut has_more = self.count < length;
        if src.supply.guide.is_on() && self.count >= self.lengths.min {
            has_more = self.steer(src, has_more);
        }
        if has_more {
            self.set_count(src, self.count + 1);
            src.supply.sampler.swarm.start_element();
            src.spend(1);
            src.open(Kind::Element);
        }
        has_more
    }

    fn steer(&self, src: &mut Source, has_more: bool) -> bool {
        if self.count < self.lengths.reach() {
            return src.supply.guide.steer_list(has_more);
        } else if has_more {
            src.supply.guide.let_go();
        } else if self.count < self.lengths.max {
            src.supply.guide.note_limit();
        }
        has_more
    }

    /// Notes that the list ends since its next element could not be made.
    pub(super) fn end_early(&self, src: &mut Source) {
        match &mut src.supply.guide {
            guide if !guide.is_on() || self.count >= self.lengths.reach() => {}
            guide if self.count < self.lengths.min => guide.end_short_list(),
            guide => guide.end_list(),
        }
    }

    /// The count is kept up to date on the tape, since a failure may end the case at any element.
    #[inline]
    pub(super) fn set_count(&mut self, src: &mut Source, count: usize) {
        self.count = count;
        if let Some(recorder) = &mut src.recorder {
            let node = &mut recorder.tape[self.node];
            node.value = count as i128;
            // A minimum does not bind a list that ends before reaching it.
            node.min = if count < self.lengths.min { 0 } else { self.lengths.min as i128 };
        }
    }

    #[inline]
    pub(crate) fn close(&self, src: &mut Source) {
        src.supply.sampler.sizes.close_list();
        src.depth = self.depth - 1;
        if src.recorder.is_some() {
            src.stop_if_tried();
        }
    }
}
