//! Ways in which a case ends with no verdict on the code under test.

use std::fmt;
use std::panic::resume_unwind;

use super::Place;
use crate::execute::is_in_case;
use crate::wire::wire;

/// Spans that may be open at once.
pub(super) const MAX_DEPTH: u16 = 4096;
/// Stack that nested generators may use. A test's thread has 2 MiB.
pub(super) const MAX_STACK: usize = 1536 * 1024;
pub(super) const MAX_CHOICES: usize = 1 << 22;

/// Why a case does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Assumption(Place),
    Filter(Place),
    TooDeep,
    TooLong,
    /// A replay strayed further from its plan than was allowed.
    Misfit,
}
wire!(
    enum Rejection {
        Assumption(place),
        Filter(place),
        TooDeep,
        TooLong,
        Misfit,
    }
);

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
            Self::Misfit => f.write_str("choices that no longer fit the generators"),
        }
    }
}

/// The payload with which the engine unwinds out of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Rejected(Rejection),
    /// A mistake in the test, such as an empty range.
    Misuse(String),
}

impl Stop {
    /// Unwinds without calling the panic hook: nothing is printed, and no backtrace is built.
    #[cold]
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        match self {
            stop if is_in_case() => resume_unwind(Box::new(stop)),
            Self::Misuse(message) => panic!("{message}"),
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
