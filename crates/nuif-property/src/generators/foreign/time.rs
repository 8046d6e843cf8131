//! What chrono and jiff have in common, and the standard library lacks.

use crate::Generator;
use crate::generators::calendar::{DAY, Moments, SECOND};
use crate::generators::regions::{Regions, point};

/// The midnights from `first` to `last`.
pub(super) fn dates(first: i128, last: i128) -> Moments {
    Moments { is_date: true, ..Moments::between(first, last) }
}

/// Lengths of time in nanoseconds, from `min` to `max`. They shrink towards whole seconds.
pub(super) fn signed_durations(min: i128, max: i128) -> impl Generator<Value = i128> {
    let fields = |nanos: i128| [nanos.rem_euclid(SECOND), nanos.div_euclid(SECOND)];
    let year = 366 * DAY / SECOND;
    Regions([
        (4, [0..=SECOND - 1, fields(min)[1]..=fields(max)[1]]),
        (4, [0..=0, -year..=year]),
        (2, [0..=SECOND - 1, -3600..=3600]),
        (2, [0..=SECOND - 1, -1..=0]),
        point(1, fields(0)),
        point(1, fields(min)),
        point(1, fields(max)),
    ])
    .map_with_inverse(
        move |[nanos, seconds]| (seconds * SECOND + nanos).clamp(min, max),
        move |nanos| Some(fields(*nanos)),
    )
}

/// Offsets from UTC in seconds, up to `max` either way. They shrink towards whole hours.
pub(super) fn offsets(max: i32) -> impl Generator<Value = i32> {
    let fields = |it: i32| {
        [it.rem_euclid(60), it.rem_euclid(3600) / 60, it.div_euclid(3600)].map(i128::from)
    };
    Regions([
        (2, [0..=59, 0..=59, fields(-max)[2]..=fields(max)[2]]),
        // Those that are in use.
        (7, [0..=0, 0..=0, -12..=14]),
        (2, [0..=0, 30..=30, -10..=10]),
        (1, [0..=0, 45..=45, 5..=12]),
        point(2, fields(0)),
        point(1, fields(-max)),
        point(1, fields(max)),
    ])
    .map_with_inverse(
        move |[second, minute, hour]| ((hour * 3600 + minute * 60 + second) as i32).max(-max),
        move |seconds| Some(fields(*seconds)),
    )
}
