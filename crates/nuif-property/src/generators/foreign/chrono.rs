//! The dates and times of chrono.

use chrono::{
    DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Utc,
    Weekday,
};

use super::time::{dates, offsets, signed_durations};
use crate::generators::calendar::{Moments, SECOND, times};
use crate::generators::system::generate;
use crate::generators::{Generate, any, ints};
use crate::source::{Choices, Written};
use crate::{Generator, Source};

const IN_RANGE: &str = "the generator keeps to the range of the type";

generate! {
    NaiveDate => dates(start_of(Self::MIN), start_of(Self::MAX))
        .map_with_inverse(|nanos| from_nanos(nanos).date(), |date| Some(start_of(*date)));
    NaiveTime => WithLeapSeconds(times()).map_with_inverse(
        |it| it.time(),
        |time| Some(DateTime::UNIX_EPOCH.date_naive().and_time(*time)),
    );
    NaiveDateTime => WithLeapSeconds(Moments::between(to_nanos(Self::MIN), to_nanos(Self::MAX)));
    DateTime<Utc> => any::<NaiveDateTime>()
        .map_with_inverse(|utc| utc.and_utc(), |it| Some(it.naive_utc()));
    DateTime<FixedOffset> => any().map_with_inverse(
        |(offset, utc)| Self::from_naive_utc_and_offset(utc, offset),
        |it| Some((*it.offset(), it.naive_utc())),
    );
    FixedOffset => offsets(24 * 3600 - 1).map_with_inverse(
        |seconds| Self::east_opt(seconds).expect(IN_RANGE),
        |offset| Some(offset.local_minus_utc()),
    );
    TimeDelta => signed_durations(length(Self::MIN), length(Self::MAX))
        .map_with_inverse(delta, |delta| Some(length(*delta)));
    Weekday => ints(0..7u8).map_with_inverse(
        |number| Self::try_from(number).expect(IN_RANGE),
        |day| Some(day.num_days_from_monday() as u8),
    );
    Month => ints(1..=12u8).map_with_inverse(
        |number| Self::try_from(number).expect(IN_RANGE),
        |month| Some(month.number_from_month() as u8),
    );
}

fn length(delta: TimeDelta) -> i128 {
    i128::from(delta.num_seconds()) * SECOND + i128::from(delta.subsec_nanos())
}

fn delta(nanos: i128) -> TimeDelta {
    TimeDelta::new(nanos.div_euclid(SECOND) as i64, nanos.rem_euclid(SECOND) as u32)
        .expect(IN_RANGE)
}

fn start_of(date: NaiveDate) -> i128 {
    to_nanos(date.and_time(NaiveTime::MIN))
}

/// A leap second counts as the second before it.
fn to_nanos(moment: NaiveDateTime) -> i128 {
    i128::from(moment.and_utc().timestamp()) * SECOND + i128::from(moment.nanosecond()) % SECOND
}

fn from_nanos(nanos: i128) -> NaiveDateTime {
    DateTime::UNIX_EPOCH.naive_utc() + delta(nanos)
}

/// Turns the last second of some minutes into a leap second, which chrono holds as a fraction above one.
struct WithLeapSeconds<G>(G);

impl<G: Generator<Value = i128>> Generator for WithLeapSeconds<G> {
    type Value = NaiveDateTime;

    fn generate(&self, src: &mut Source) -> NaiveDateTime {
        let (may_leap, nanos) = src.group(|src| (src.chance(0.25), self.0.generate(src)));
        let moment = from_nanos(nanos);
        // Nothing may come after the type's maximum.
        let is_leap = may_leap && moment.second() == 59 && moment.date() != NaiveDate::MAX;
        let extra = if is_leap { SECOND as u32 } else { 0 };
        moment.with_nanosecond(moment.nanosecond() + extra).expect(IN_RANGE)
    }

    fn write_choices(&self, moment: &NaiveDateTime, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            choices.chance(i128::from(moment.nanosecond()) >= SECOND);
            self.0.write_choices(&to_nanos(*moment), choices)
        })
    }
}
