//! Lists, steps and retries.

use std::ops::{Bound, ControlFlow, RangeBounds};

use super::plan::Planned;
use super::recorder::Mark;
use super::stop::Rejection;
use super::{Place, Source, usage_error};
use crate::tape::Kind;

/// Attempts at a value before a filter gives up on the case.
const FILTER_ATTEMPTS: u32 = 100;
/// Skipped steps in a row after which a sequence that is long enough ends.
const SKIPS: usize = 32;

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

/// What became of one step of [`Source::steps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The step counts.
    Taken,
    /// The step did not apply and changed nothing. It is forgotten and another is tried.
    Skipped,
    /// The step counts, and no other follows.
    Last,
    /// No step can apply any more. This one is forgotten.
    Stuck,
}

/// What a step of [`Source::try_repeat`] returns: `Result<(), E>`, `Option<()>` or `ControlFlow<B>`.
pub trait Flow {
    /// The value that lets the loop go on.
    fn proceed() -> Self;
    /// Whether this value ends the loop.
    fn stops(&self) -> bool;
}

impl<E> Flow for Result<(), E> {
    fn proceed() -> Self {
        Ok(())
    }

    fn stops(&self) -> bool {
        self.is_err()
    }
}

impl Flow for Option<()> {
    fn proceed() -> Self {
        Some(())
    }

    fn stops(&self) -> bool {
        self.is_none()
    }
}

impl<B> Flow for ControlFlow<B> {
    fn proceed() -> Self {
        Self::Continue(())
    }

    fn stops(&self) -> bool {
        self.is_break()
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
    count: usize,
    /// Where the sequence is on the tape.
    node: usize,
    outer: u16,
}

impl Cursor {
    /// Room to reserve, short of a minimum so large that the size limit will end the case first.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.sampled.unwrap_or(self.lengths.min).min(1 << 16)
    }
}

impl Source {
    /// Runs `step` a number of times within `count`. Shrinking deletes steps whole.
    #[inline]
    #[track_caller]
    pub fn repeat(&mut self, count: impl RangeBounds<usize>, step: impl FnMut(&mut Self)) {
        let cursor = self.open_sequence(Lengths::new("repeat", count), Elements::Nested);
        self.fill_sequence(cursor, step);
    }

    /// [`Source::repeat`] for steps that may stop early or use `?`. Returns what stopped them.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// Runner::new().check(|src| {
    ///     src.try_repeat(0..=9, |src| src.draw(any::<u8>()).to_string().parse::<u8>().map(drop))
    /// });
    /// ```
    #[track_caller]
    pub fn try_repeat<F: Flow>(
        &mut self,
        count: impl RangeBounds<usize>,
        mut step: impl FnMut(&mut Self) -> F,
    ) -> F {
        let mut flow = F::proceed();
        self.take_steps(Lengths::new("try_repeat", count), |src| {
            flow = step(src);
            if flow.stops() { Step::Last } else { Step::Taken }
        });
        flow
    }

    /// [`Source::repeat`] for steps that may find that they do not apply. If too few apply to reach
    /// the minimum of `count`, the case is rejected.
    ///
    /// ```
    /// # use nuif_property::{Step, prelude::*};
    /// Runner::new().check(|src| {
    ///     let mut stack = Vec::new();
    ///     src.steps(1..=20, |src| match src.branch(2) {
    ///         0 => {
    ///             stack.push(src.draw(any::<u8>()));
    ///             Step::Taken
    ///         }
    ///         _ => stack.pop().map_or(Step::Skipped, |_| Step::Taken),
    ///     });
    /// });
    /// ```
    #[track_caller]
    pub fn steps(&mut self, count: impl RangeBounds<usize>, step: impl FnMut(&mut Self) -> Step) {
        if !self.take_steps(Lengths::new("steps", count), step) {
            self.abandon(Rejection::Filter(Place::caller()));
        }
    }

    /// Returns false if skipped steps kept the sequence below its minimum.
    pub(crate) fn take_steps(
        &mut self,
        lengths: Lengths,
        mut step: impl FnMut(&mut Self) -> Step,
    ) -> bool {
        let mut cursor = self.open_sequence(lengths, Elements::Nested);
        let mut skips = 0;
        let is_complete = loop {
            self.depth = cursor.outer + 1;
            let mark = self.mark();
            if !self.next_element(&mut cursor) {
                break true;
            }
            let is_planned = self.has_replayed_since(mark);
            match if skips > 0 && !is_planned { self.retry(&mut step) } else { step(self) } {
                Step::Taken => skips = 0,
                Step::Last => break true,
                Step::Stuck => {
                    self.take_back(&mut cursor, mark);
                    break true;
                }
                Step::Skipped => {
                    self.take_back(&mut cursor, mark);
                    skips += usize::from(!is_planned || self.is_dealing());
                    let is_short = cursor.count < lengths.min;
                    // The last free value of a small domain takes many attempts to hit.
                    if skips > if is_short { SKIPS * (cursor.count + SKIPS) } else { SKIPS } {
                        break !is_short;
                    }
                }
            }
        };
        self.close_sequence(&cursor);
        is_complete
    }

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

    fn take_back(&mut self, cursor: &mut Cursor, mark: Mark) {
        self.roll_back(mark);
        self.set_count(cursor, cursor.count - 1);
    }

    fn is_dealing(&self) -> bool {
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

    /// Repeats `attempt` until it gives a value. A replay gets no second attempt at what it planned.
    pub(crate) fn filtered<T>(
        &mut self,
        place: Place,
        attempt: impl Fn(&mut Self) -> Option<T>,
    ) -> T {
        let mark = self.mark();
        let mut found = attempt(self);
        for _ in 1..FILTER_ATTEMPTS {
            if found.is_some() || self.has_replayed_since(mark) {
                break;
            }
            self.roll_back(mark);
            found = self.retry(&attempt);
        }
        found.unwrap_or_else(|| self.abandon(Rejection::Filter(place)))
    }
}
