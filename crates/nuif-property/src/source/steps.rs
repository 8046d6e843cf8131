//! Loops whose turns may stop early, be skipped or be tried again.

use std::ops::ControlFlow;
use std::panic::Location;

use super::{Lengths, Position, Rejection, Sequence, Sieve, Source};
use crate::supply::{Elements, Waypoint};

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

/// What the filters of a case have discarded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Misses {
    pub(crate) count: u64,
    /// The sum of the logarithms of their numbers of choices.
    pub(crate) bits: u64,
    /// The most that one filter discarded in a row and then found a value.
    pub(crate) longest: u32,
}

/// The state of a source before an attempt that may be discarded.
#[derive(Default)]
struct Mark {
    position: Option<Position>,
    waypoint: Option<Waypoint>,
    choices_left: usize,
    replayed: usize,
    targets: u32,
}

impl Mark {
    /// In place, since every step of a machine does this.
    #[inline(always)]
    fn set(&mut self, src: &Source) {
        self.choices_left = src.choices_left;
        self.targets = src.targets;
        self.waypoint = None;
        if !src.is_plain() {
            self.position = src.position();
            self.waypoint = src.supply.guide.waypoint();
            self.replayed = src.supply.replayed();
        }
    }

    /// Whether choices have since come from a tape, and not only from the sampler.
    #[inline]
    fn has_replayed(&self, src: &Source) -> bool {
        src.supply.replayed() > self.replayed
    }

    /// Forgets the attempt, so that no tape holds anything that its value did not need.
    fn roll_back(&self, src: &mut Source) {
        src.choices_left = self.choices_left;
        while src.shared.pop_if(|(_, target)| target.name >= self.targets.into()).is_some() {}
        if let (Some(recorder), Some(position)) = (&mut src.recorder, self.position) {
            recorder.roll_back(position);
        }
        if let Some(waypoint) = self.waypoint {
            src.supply.guide.turn_back(waypoint);
            src.is_direct = false;
        }
        if self.has_replayed(src) {
            src.supply.note_adjustment();
        }
    }
}

/// Runs a second attempt on sampled choices: the simplest ones would only fail again.
fn retry<T>(src: &mut Source, attempt: impl FnOnce(&mut Source) -> T) -> T {
    let outer = src.supply.start_retry(src.depth as u16);
    let value = attempt(src);
    src.supply.end_retry(outer);
    value
}

/// Returns false if skipped steps kept the list below its minimum.
pub(crate) fn take_steps(
    src: &mut Source,
    lengths: Lengths,
    mut step: impl FnMut(&mut Source) -> Step,
) -> bool {
    let mut list = Sequence::open(src, lengths, Elements::Nested);
    let (mut mark, mut skips) = (Mark::default(), 0);
    let is_complete = loop {
        mark.set(src);
        if !list.next_element(src) {
            break true;
        }
        let is_replayed = mark.has_replayed(src);
        match if skips > 0 && !is_replayed { retry(src, &mut step) } else { step(src) } {
            Step::Taken => skips = 0,
            Step::Last => break true,
            forgotten => {
                mark.roll_back(src);
                list.set_count(src, list.count - 1);
                skips += usize::from(!is_replayed || src.supply.is_filling(src.depth as u16));
                let is_short = list.count < lengths.min;
                // The last free value of a small domain takes many attempts to hit.
                let most_skips = if is_short { SKIPS * (list.count + SKIPS) } else { SKIPS };
                if forgotten == Step::Stuck || skips > most_skips {
                    list.end_early(src);
                    break forgotten == Step::Stuck || !is_short;
                }
            }
        }
    };
    list.close(src);
    is_complete
}

/// Repeats `attempt` until it gives a value. One that a tape asked for gets no second chance, unless
/// its script says so.
pub(crate) fn filtered<T>(
    src: &mut Source,
    place: &'static Location<'static>,
    attempt: impl Fn(&mut Source) -> Option<T>,
) -> T {
    let mut mark = Mark::default();
    mark.set(src);
    let mut found = attempt(src);
    let mut misses = 0;
    loop {
        src.tally(|tally, _| tally.attempt(Sieve::Filter(place.into()), found.is_some()));
        if let Some(value) = found {
            src.misses.longest = src.misses.longest.max(misses);
            return value;
        }
        misses += 1;
        let is_final = mark.has_replayed(src) && !src.supply.may_resample();
        if is_final || misses >= src.supply.filter_attempts {
            src.abandon(Rejection::Filter(place.into()));
        }
        src.misses.count += 1;
        src.misses.bits += u64::from((mark.choices_left - src.choices_left).max(1).ilog2());
        mark.roll_back(src);
        found = retry(src, &attempt);
    }
}
