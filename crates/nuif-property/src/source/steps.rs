//! Loops whose turns may stop early, be skipped or be tried again.

use std::ops::{ControlFlow, RangeBounds};

use super::stop::Rejection;
use super::{Elements, Lengths, Place, Source};

/// Attempts at a value before a filter gives up on the case.
const FILTER_ATTEMPTS: u32 = 100;
/// Skipped steps in a row after which a sequence that is long enough ends.
const SKIPS: usize = 32;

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
