use std::fmt::Debug;
use std::str::FromStr;

use chrono::{
    DateTime, Datelike, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta,
    Timelike, Utc, Weekday,
};
use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum, sample, share};

fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

#[test]
fn a_default_run_meets_the_edges_of_the_calendar() {
    assert_met(
        256,
        any::<NaiveDate>(),
        &[
            |it| (it.month(), it.day()) == (2, 29),
            |it| it.ordinal() == 366,
            |it| it.iso_week().year() != it.year(),
            |it| *it == parse::<NaiveDate>("1970-01-01"),
            |it| *it == NaiveDate::MIN,
            |it| *it == NaiveDate::MAX,
            |it| (-200_000..0).contains(&it.year()),
            |it| (10_000..200_000).contains(&it.year()),
        ],
    );
    let dates = sample(any::<NaiveDate>(), 1000);
    assert!(share(&dates, |it| (1900..=2100).contains(&it.year())) > 0.5);
}

#[test]
fn a_default_run_meets_the_edges_of_the_clock() {
    assert_met(
        256,
        any::<NaiveTime>(),
        &[
            |it| *it == NaiveTime::MIN,
            |it| *it == parse::<NaiveTime>("23:59:59.999999999"),
            |it| it.nanosecond() >= 1_000_000_000,
        ],
    );
    assert_met(
        256,
        any::<DateTime<Utc>>(),
        &[
            |it| *it == DateTime::UNIX_EPOCH,
            |it| it.timestamp() == -1,
            |it| it.timestamp() == 1 << 31,
            |it| *it == DateTime::<Utc>::MIN_UTC,
            |it| *it == DateTime::<Utc>::MAX_UTC,
            |it| (it.month(), it.day()) == (2, 29),
            |it| it.nanosecond() >= 1_000_000_000,
        ],
    );
}

#[test]
fn a_default_run_meets_the_edges_of_offsets_and_deltas() {
    assert_met(
        256,
        any::<FixedOffset>().map(|it| it.local_minus_utc()),
        &[
            |it| *it == 0,
            |it| *it == 86_399,
            |it| *it == -86_399,
            |it| *it < 0 && it % 3600 == -1800,
        ],
    );
    assert_met(
        256,
        any::<TimeDelta>(),
        &[
            TimeDelta::is_zero,
            |it| *it == TimeDelta::MIN,
            |it| *it == TimeDelta::MAX,
            |it| it.num_seconds() == 0 && it.subsec_nanos() < 0,
        ],
    );
}

#[test]
fn dates_shrink_towards_2000() {
    assert_minimum(any::<NaiveDate>(), |_| true, parse("2000-01-01"));
    assert_minimum(any::<NaiveDate>(), |it| (it.month(), it.day()) == (2, 29), parse("2000-02-29"));
    assert_minimum(any::<NaiveDate>(), |it| it.ordinal() == 366, parse("2000-12-31"));
    assert_minimum(any::<NaiveDate>(), |it| it.year() > 9999, parse("+10000-01-01"));
    assert_minimum(any::<DateTime<Utc>>(), |it| it.timestamp() < 0, parse("1969-01-01T00:00:00Z"));
    let is_leap = |it: &NaiveDateTime| it.nanosecond() >= 1_000_000_000;
    assert_minimum(any(), is_leap, parse("2000-01-01T00:00:60"));
}

#[test]
fn the_others_shrink_to_round_values() {
    assert_minimum(any::<NaiveTime>(), |it| it.hour() > 11, parse("12:00:00"));
    assert_minimum(any::<TimeDelta>(), |it| it.num_days() < 0, TimeDelta::days(-1));
    assert_minimum(any::<FixedOffset>(), |it| it.local_minus_utc() < 0, parse("-01:00"));
    let is_a_day_behind = |it: &DateTime<FixedOffset>| it.weekday().succ() == it.to_utc().weekday();
    assert_minimum(any(), is_a_day_behind, parse("1999-12-31T23:00:00-01:00"));
    assert_minimum(any(), |_| true, (Weekday::Mon, Month::January));
}

#[test]
fn they_have_inverses() {
    assert_inverts(any::<(NaiveDate, NaiveTime, NaiveDateTime, DateTime<Utc>)>());
    assert_inverts(any::<(DateTime<FixedOffset>, TimeDelta, Weekday, Month)>());
}
