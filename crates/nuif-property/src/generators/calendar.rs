//! Dates and times, for every type that holds them. Here they are nanoseconds since 1970.
//!
//! They are recorded as the fields of the Gregorian calendar, with the year counted from 2000. So each
//! field shrinks by itself, and the result is a round date and not one that is merely near the epoch.

use super::regions::{Regions, point};
use crate::source::{CannotMake, Choices, Written};
use crate::{Generator, Source};

pub(super) const SECOND: i128 = 1_000_000_000;
pub(super) const MINUTE: i128 = 60 * SECOND;
pub(super) const HOUR: i128 = 60 * MINUTE;
pub(super) const DAY: i128 = 24 * HOUR;

const SIMPLEST_YEAR: i128 = 2000;

/// The start of a day.
pub(super) const fn midnight(year: i128, month: i128, day: i128) -> i128 {
    const fn leap_days_until(year: i128) -> i128 {
        year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
    }
    // The thirteenth month is the next January.
    const DAYS_BEFORE: [i128; 13] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
    let leap_days = leap_days_until(if month > 2 { year } else { year - 1 });
    let whole_years = 365 * (year - 1970) + leap_days - leap_days_until(1969);
    (whole_years + DAYS_BEFORE[month as usize - 1] + day - 1) * DAY
}

/// The year as it is recorded, the month and the day.
fn date_fields(moment: i128) -> [i128; 3] {
    // 400 years have 146,097 days. Leap days put this estimate off by one year at most.
    let estimate = 1970 + (moment * 400).div_euclid(146_097 * DAY);
    let has_begun = |year, month| midnight(year, month, 1) <= moment;
    let year = (estimate..=estimate + 1).rfind(|it| has_begun(*it, 1)).unwrap_or(estimate - 1);
    let month = (2..=12).rfind(|it| has_begun(year, *it)).unwrap_or(1);
    [year - SIMPLEST_YEAR, month, (moment - midnight(year, month, 1)) / DAY + 1]
}

/// A day that its month does not have stands for the last one.
fn from_date_fields([year, month, day]: [i128; 3]) -> i128 {
    let year = year + SIMPLEST_YEAR;
    midnight(year, month, day).min(midnight(year, month + 1, 1) - DAY)
}

/// The smallest unit comes first, since earlier choices are the first to shrink to zero.
fn time_fields(moment: i128) -> [i128; 4] {
    let time = moment.rem_euclid(DAY);
    [time % SECOND, time / SECOND % 60, time / MINUTE % 60, time / HOUR]
}

fn from_time_fields([nanosecond, second, minute, hour]: [i128; 4]) -> i128 {
    hour * HOUR + minute * MINUTE + second * SECOND + nanosecond
}

/// Times of day, as nanoseconds since midnight.
pub(super) fn times() -> impl Generator<Value = i128> {
    Regions([
        (4, [0..=SECOND - 1, 0..=59, 0..=59, 0..=23]),
        (2, [0..=0, 0..=59, 0..=59, 0..=23]),
        (1, [0..=0, 0..=0, 0..=0, 0..=23]),
        point(1, time_fields(0)),
        point(1, time_fields(-1)),
    ])
    .map_with_inverse(from_time_fields, |time| Some(time_fields(*time)))
}

/// Moments around which programs go wrong, besides the ends of a type's range.
const LANDMARKS: [(u32, i128); 8] = [
    (4, 0),
    // Seconds since 1970 outgrow an `i32`, and nanoseconds an `i64`.
    (3, (1 << 31) * SECOND),
    (1, 1 << 63),
    (1, -(1 << 63)),
    // These years have no leap day, though they are multiples of four.
    (1, midnight(1900, 3, 1)),
    (1, midnight(2100, 3, 1)),
    // Years gain a sign, or a fifth digit.
    (1, midnight(0, 1, 1)),
    (1, midnight(10_000, 1, 1)),
];

/// How far from a landmark a moment lies. One that is a day before a change of the clocks, or a little
/// less, comes to lie in the changed hour when a day is added.
const DISTANCES: [i128; 8] = [0, -1, 1, -SECOND, SECOND, -HOUR / 2, -DAY, HOUR / 4 - DAY];
const DISTANCE_WEIGHTS: [u32; 8] = [8, 4, 1, 1, 1, 1, 1, 1];

/// The moments from `first` to `last`. They shrink towards the start of 2000.
pub(super) struct Moments {
    pub(super) first: i128,
    pub(super) last: i128,
    /// Whether only the date is drawn, so that every moment is a midnight.
    pub(super) is_date: bool,
    /// When a time zone puts its clocks forward and back.
    pub(super) clock_changes: Option<[i128; 2]>,
}

impl Moments {
    pub(super) const fn between(first: i128, last: i128) -> Self {
        Self { first, last, is_date: false, clock_changes: None }
    }

    fn dates(&self) -> impl Generator<Value = i128> {
        let [first, last] = [self.first, self.last].map(|end| date_fields(end)[0]);
        Regions([
            (3, [first..=last, 1..=12, 1..=31]),
            (6, [-100..=100, 1..=12, 1..=31]),
            // The end of February, and the days that ISO weeks may give to another year.
            (2, [0..=40, 2..=2, 29..=29]),
            (1, [0..=40, 12..=12, 29..=31]),
            (1, [0..=40, 1..=1, 1..=3]),
            point(1, date_fields(midnight(2024, 2, 29))),
        ])
        .map_with_inverse(from_date_fields, |moment| Some(date_fields(*moment)))
    }

    /// A moment at or near a landmark, or `None` for an ordinary one. Both take two choices.
    fn near_landmark(&self, src: &mut Source) -> Option<i128> {
        let (weight, changes) = self.clock_changes.map_or((0, [0; 2]), |changes| (12, changes));
        let own = [(3, self.first), (3, self.last), (weight, changes[0]), (weight, changes[1])];
        let landmarks = || LANDMARKS.iter().chain(&own);
        let mut weights = [24; 13];
        weights[1..].iter_mut().zip(landmarks()).for_each(|(weight, it)| *weight = it.0);
        let index = src.weighted_branch(&weights);
        let distance = DISTANCES[src.weighted_branch(&DISTANCE_WEIGHTS)];
        let (_, landmark) = landmarks().nth(index.checked_sub(1)?)?;
        Some((landmark + distance).clamp(self.first, self.last))
    }
}

impl Generator for Moments {
    type Value = i128;

    fn generate(&self, src: &mut Source) -> i128 {
        let moment = src.group(|src| match self.near_landmark(src) {
            None if self.is_date => self.dates().generate(src),
            None => self.dates().generate(src) + times().generate(src),
            // Its fields are recorded too, so it stays the same when the shrinker drops the landmark.
            Some(moment) => {
                let date = from_date_fields(Regions([point(1, date_fields(moment))]).generate(src));
                if self.is_date {
                    return date;
                }
                date + from_time_fields(Regions([point(1, time_fields(moment))]).generate(src))
            }
        });
        moment.clamp(self.first, self.last)
    }

    fn write_choices(&self, moment: &i128, choices: &mut Choices) -> Written {
        if !(self.first..=self.last).contains(moment) {
            return Err(CannotMake::new("a time lies outside the range of its generator"));
        }
        choices.group(|choices| {
            choices.branch(0);
            choices.branch(0);
            self.dates().write_choices(moment, choices)?;
            if self.is_date { Ok(()) } else { times().write_choices(moment, choices) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_of_two_cycles_follows_the_one_before() {
        let mut expected = [-400 - SIMPLEST_YEAR, 1, 1];
        for moment in (midnight(-400, 1, 1)..midnight(400, 1, 1)).step_by(DAY as usize) {
            assert_eq!((date_fields(moment), from_date_fields(expected)), (expected, moment));
            let [year, month, day] = expected;
            let length = match month {
                2 => 28 + i128::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            expected = match (month, day == length) {
                (12, true) => [year + 1, 1, 1],
                (_, true) => [year, month + 1, 1],
                _ => [year, month, day + 1],
            };
        }
    }
}
