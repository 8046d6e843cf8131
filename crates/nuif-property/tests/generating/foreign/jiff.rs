use jiff::civil::{Date, DateTime, Time, Weekday, date, time};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, offset};
use jiff::{SignedDuration, Span, Timestamp, ToSpan, Zoned};
use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

fn reading(zone: &TimeZone, clock: DateTime) -> AmbiguousOffset {
    zone.to_ambiguous_timestamp(clock).offset()
}

fn is_in_a_repeated_hour(it: &Zoned) -> bool {
    matches!(reading(it.time_zone(), it.datetime()), AmbiguousOffset::Fold { .. })
}

fn is_skipped_tomorrow(it: &Zoned) -> bool {
    let is_skipped = |clock| matches!(reading(it.time_zone(), clock), AmbiguousOffset::Gap { .. });
    it.datetime().tomorrow().is_ok_and(is_skipped)
}

#[test]
fn a_default_run_meets_the_edges_of_the_calendar() {
    assert_met(
        256,
        any::<Date>(),
        &[|it| (it.month(), it.day()) == (2, 29), |it| *it == Date::MIN, |it| *it == Date::MAX],
    );
    assert_met(256, any::<Time>(), &[|it| *it == Time::MIN, |it| *it == Time::MAX]);
    assert_met(256, any::<DateTime>(), &[|it| *it == DateTime::MIN, |it| *it == DateTime::MAX]);
    assert_met(
        256,
        any::<Timestamp>(),
        &[
            |it| it.is_zero(),
            |it| it.as_nanosecond() == -1,
            |it| *it == Timestamp::MIN,
            |it| *it == Timestamp::MAX,
        ],
    );
}

#[test]
fn a_default_run_meets_changes_of_the_clocks() {
    assert_met(
        256,
        any(),
        &[
            is_in_a_repeated_hour,
            is_skipped_tomorrow,
            |it| it.checked_sub(1.nanosecond()).is_ok_and(|before| before.offset() < it.offset()),
            |it| it.checked_add(1.nanosecond()).is_ok_and(|after| after.offset() != it.offset()),
            |it| it.start_of_day().is_ok_and(|start| start.hour() == 1),
            |it| it.offset().seconds() % 3600 != 0,
            |it| *it.time_zone() == TimeZone::UTC,
        ],
    );
}

#[test]
fn a_default_run_meets_the_edges_of_lengths_and_offsets() {
    assert_met(
        256,
        any::<SignedDuration>(),
        &[|it| it.is_zero(), |it| *it == SignedDuration::MIN, |it| *it == SignedDuration::MAX],
    );
    assert_met(256, any::<Offset>(), &[|it| *it == Offset::MIN, |it| *it == Offset::MAX]);
    assert_met(
        256,
        any::<Span>(),
        &[
            |it| it.is_zero(),
            |it| it.is_negative(),
            |it| it.get_months() != 0 && it.get_nanoseconds() != 0,
            |it| it.get_years().abs() == 19_998,
        ],
    );
}

#[test]
fn they_shrink_to_round_values() {
    let new_year = date(2000, 1, 1).at(0, 0, 0, 0);
    assert_minimum(any(), |_| true, (new_year, Weekday::Monday));
    assert_minimum(any(), |_| true, new_year.to_zoned(TimeZone::UTC).unwrap());
    assert_minimum(any::<Date>(), |it| it.days_in_month() == 28, date(2001, 2, 1));
    assert_minimum(any::<Time>(), |it| it.minute() > 29, time(0, 30, 0, 0));
    assert_minimum(any::<Offset>(), |it| it.is_negative(), offset(-1));
    assert_minimum(any::<SignedDuration>(), |it| it.as_hours() > 0, SignedDuration::from_hours(1));
    assert_minimum(any::<Span>(), |it| !it.is_zero(), 1.day());
    assert_minimum(any::<Span>(), |it| it.get_months() < 0, -1.month());
}

#[test]
fn a_failure_at_a_change_of_the_clocks_stays_in_our_time() {
    for seed in 0..10 {
        let found = Runner::new().seed(seed).find(any(), is_in_a_repeated_hour).unwrap();
        assert!((1975..2025).contains(&found.year()) && found.second() == 0, "{found}");
        assert_eq!(found.subsec_nanosecond(), 0, "{found}");
    }
}

#[test]
fn they_have_inverses() {
    assert_inverts(any::<(Date, Time, DateTime, Timestamp, Weekday)>());
    assert_inverts(any::<(Zoned, TimeZone, Offset, Span, SignedDuration)>());
}

#[test]
#[should_panic(expected = "neither a fixed offset nor one of the built-in rules")]
fn another_zone_has_no_inverse() {
    Runner::new().shrink(any(), TimeZone::posix("CST6CDT,M3.2.0,M11.1.0").unwrap(), |_| true);
}
