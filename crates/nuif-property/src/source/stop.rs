//! Ways in which a case ends early, other than by a panic of the code under test.

use std::cell::Cell;
use std::fmt;
use std::panic::resume_unwind;

use serde::{Deserialize, Serialize};

use super::Place;
use crate::supply::Odds;

/// Spans that may be open at once.
pub(super) const MAX_DEPTH: u32 = 4096;
/// Stack that nested generators may use. A test's thread has 2 MiB.
pub(super) const MAX_STACK: usize = 1536 * 1024;
pub(super) const MAX_CHOICES: usize = 1 << 22;

/// Whether a case is running on a thread, and what the panic hook then does with its panics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capture {
    NoCase,
    /// They go to the hook that was there before ours.
    PassOn,
    Place,
    PlaceAndBacktrace,
}

thread_local! {
    pub(crate) static CAPTURE: Cell<Capture> = const { Cell::new(Capture::NoCase) };
    /// The highest address at which a source has been used on this thread.
    static STACK_TOP: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn is_in_case() -> bool {
    CAPTURE.get() != Capture::NoCase
}

/// How far this thread's stack has grown since it first called this. Miri has no such stack.
#[cold]
pub(super) fn stack_in_use() -> usize {
    let local = 0u8;
    let here = std::ptr::from_ref(std::hint::black_box(&local)).addr();
    STACK_TOP.set(STACK_TOP.get().max(here));
    if cfg!(miri) { 0 } else { STACK_TOP.get() - here }
}

/// Why a case does not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rejection {
    Assumption(Place),
    Filter(Place),
    TooDeep,
    TooLong,
    /// A format could not load the value of a fixture, for this reason.
    Unreadable(String),
    Cut(Cut),
}

/// Why the engine itself ended a run early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cut {
    /// The tape needed more repair than its script allows.
    Strayed,
    /// The candidate can no longer be simpler than the best failing case.
    NoSimpler,
    /// The candidate has made the choices of one that ran before.
    Repeated,
    /// The case is known to crash after this point.
    BeforeCrash,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assumption(place) => write!(f, "the assumption at {place}"),
            Self::Filter(place) => write!(f, "the filter at {place}"),
            Self::TooDeep => write!(
                f,
                "the depth limit (generators nest at most {MAX_DEPTH} spans deep, in {} KiB of stack)",
                MAX_STACK / 1024
            ),
            Self::TooLong => {
                write!(f, "the size limit (a case makes at most {MAX_CHOICES} choices)")
            }
            Self::Unreadable(cause) => write!(f, "a fixture that cannot be read: {cause}"),
            Self::Cut(Cut::Strayed) => f.write_str("choices that no longer fit the generators"),
            Self::Cut(_) => f.write_str("the engine, which needed no more of it"),
        }
    }
}

/// The payload with which the engine unwinds out of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Rejected(Rejection),
    /// A mistake in the test, such as an empty range.
    Misuse(String),
    /// A rule returned an error with this text, which fails the case.
    Error(String),
}

impl Stop {
    /// Unwinds without calling the panic hook: nothing is printed, and no backtrace is built.
    #[cold]
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        match self {
            stop if is_in_case() => resume_unwind(Box::new(stop)),
            Self::Misuse(message) | Self::Error(message) => panic!("{message}"),
            Self::Rejected(cause) => panic!("outside a property, a case was rejected by {cause}"),
        }
    }
}

/// Ends the run with a mistake in the test, such as impossible settings of a generator. It is never
/// taken for a counterexample. Outside a property it panics.
///
/// ```should_panic
/// #[track_caller]
/// fn polygons(corners: usize) {
///     if corners < 3 {
///         nuif_property::usage_error("polygons", "a polygon has at least 3 corners");
///     }
/// }
///
/// polygons(2);
/// ```
#[cold]
#[track_caller]
pub fn usage_error(call: &str, problem: impl fmt::Display) -> ! {
    usage_error_at(Place::caller(), call, problem)
}

#[cold]
#[track_caller]
pub(crate) fn usage_error_at(place: Place, call: &str, problem: impl fmt::Display) -> ! {
    Stop::Misuse(format!("usage error in `{call}` at {place}: {problem}")).raise()
}

/// The odds as they are, if they leave something to choose.
#[inline]
#[track_caller]
pub(crate) fn checked<'a>(odds: Odds<'a>, call: &str) -> Odds<'a> {
    match odds {
        Odds::Even(0) | Odds::Weighted([]) => usage_error(call, "there is nothing to choose from"),
        Odds::Weighted(_) if !odds.allows(odds.first()) => {
            usage_error(call, "every weight is zero")
        }
        _ => odds,
    }
}

/// Discards the current case unless `condition` holds. It is [`Source::assume`] for a property
/// that takes no source.
///
/// ```
/// use nuif_property::prelude::*;
///
/// Runner::new().check_with((any::<u8>(), any::<u8>()), |(a, b)| {
///     assume(b != 0);
///     assert!(a % b < b);
/// });
/// ```
///
/// [`Source::assume`]: crate::Source::assume
#[track_caller]
pub fn assume(condition: bool) {
    if !condition {
        Stop::Rejected(Rejection::Assumption(Place::caller())).raise()
    }
}
