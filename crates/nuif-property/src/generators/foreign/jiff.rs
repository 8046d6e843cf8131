//! The dates and times of jiff.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time, Weekday};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp, Zoned};

use super::time::{dates, offsets, signed_durations};
use crate::generators::calendar::{Moments, SECOND, midnight, times};
use crate::generators::regions::{Regions, point};
use crate::generators::system::generate;
use crate::generators::{Generate, ints};
use crate::source::{CannotMake, Choices, Written};
use crate::{Generator, Source};

const IN_RANGE: &str = "the generator keeps to the range of the type";
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

generate! {
    Timestamp => timestamps(None);
    Date => dates(to_nanos(Self::MIN.into()), to_nanos(Self::MAX.into()))
        .map_with_inverse(|nanos| from_nanos(nanos).date(), |date| Some(to_nanos((*date).into())));
    Time => times().map_with_inverse(
        |nanos| from_nanos(nanos).time(),
        |time| Some(to_nanos(EPOCH.date().to_datetime(*time))),
    );
    DateTime => Moments::between(to_nanos(Self::MIN), to_nanos(Self::MAX))
        .map_with_inverse(from_nanos, |moment| Some(to_nanos(*moment)));
    SignedDuration => signed_durations(Self::MIN.as_nanos(), Self::MAX.as_nanos())
        .map_with_inverse(duration, |duration| Some(duration.as_nanos()));
    Offset => offsets(Self::MAX.seconds()).map_with_inverse(
        |seconds| Self::from_seconds(seconds).expect(IN_RANGE),
        |offset| Some(offset.seconds()),
    );
    Weekday => ints(0..7).map_with_inverse(
        |number| Self::Monday.wrapping_add(number),
        |day| Some(day.to_monday_zero_offset()),
    );
}

fn duration(nanos: i128) -> SignedDuration {
    SignedDuration::new((nanos / SECOND) as i64, (nanos % SECOND) as i32)
}

fn to_nanos(moment: DateTime) -> i128 {
    moment.duration_since(EPOCH).as_nanos()
}

fn from_nanos(nanos: i128) -> DateTime {
    EPOCH + duration(nanos)
}

fn timestamps(clock_changes: Option<[i128; 2]>) -> impl Generator<Value = Timestamp> {
    let all = Moments::between(Timestamp::MIN.as_nanosecond(), Timestamp::MAX.as_nanosecond());
    Moments { clock_changes, ..all }.map_with_inverse(
        |nanos| Timestamp::from_nanosecond(nanos).expect(IN_RANGE),
        |timestamp| Some(timestamp.as_nanosecond()),
    )
}

/// UTC and the rules of real places. They are stated here, since databases differ between machines.
static ZONES: LazyLock<[TimeZone; 6]> = LazyLock::new(|| {
    let zone = |rule| TimeZone::posix(rule).expect("the rule is well formed");
    [
        TimeZone::UTC,
        // New York and Berlin.
        zone("EST5EDT,M3.2.0,M11.1.0"),
        zone("CET-1CEST,M3.5.0,M10.5.0/3"),
        // Santiago skips a midnight, and its summer spans the new year.
        zone("<-04>4<-03>,M9.1.6/24,M4.1.6/24"),
        // Lord Howe Island moves its clocks by half an hour.
        zone("<+1030>-10:30<+11>-11,M10.1.0,M4.1.0"),
        // The Chatham Islands are more than twelve hours ahead, and not by whole hours.
        zone("<+1245>-12:45<+1345>,M9.5.0/2:45,M4.1.0/3:45"),
    ]
});

impl Generate for TimeZone {
    fn generate(src: &mut Source) -> Self {
        src.variant(&[2, 2, 2, 2, 1, 1, 2], |src, index| match ZONES.get(index) {
            Some(zone) => zone.clone(),
            None => Self::fixed(Offset::generate(src)),
        })
    }

    fn write_choices(zone: &Self, choices: &mut Choices) -> Written {
        if let Some(index) = ZONES.iter().position(|known| known == zone) {
            return choices.variant(index, |_| Ok(()));
        }
        let offset = zone.to_fixed_offset().map_err(|_| {
            CannotMake::new("a time zone is neither a fixed offset nor one of the built-in rules")
        })?;
        choices.variant(ZONES.len(), |choices| Offset::write_choices(&offset, choices))
    }
}

/// The two changes of 2024, a year in which all of the rules were in force.
fn clock_changes(zone: &TimeZone) -> Option<[i128; 2]> {
    let new_year = Timestamp::from_nanosecond(midnight(2024, 1, 1)).expect(IN_RANGE);
    let mut changes = zone.following(new_year).map(|change| change.timestamp().as_nanosecond());
    Some([changes.next()?, changes.next()?])
}

impl Generate for Zoned {
    fn generate(src: &mut Source) -> Self {
        src.group(|src| {
            let zone = TimeZone::generate(src);
            timestamps(clock_changes(&zone)).generate(src).to_zoned(zone)
        })
    }

    fn write_choices(zoned: &Self, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            TimeZone::write_choices(zoned.time_zone(), choices)?;
            Timestamp::write_choices(&zoned.timestamp(), choices)
        })
    }
}

/// One field of a `Span`.
struct Unit {
    max: i64,
    get: fn(&Span) -> i64,
    set: fn(Span, i64) -> Span,
}

/// The most everyday ones come first, since a span shrinks towards them.
const UNITS: [Unit; 10] = [
    Unit { max: 7_304_484, get: |it| it.get_days().into(), set: Span::days },
    Unit { max: 175_307_616, get: |it| it.get_hours().into(), set: Span::hours },
    Unit { max: 10_518_456_960, get: Span::get_minutes, set: Span::minutes },
    Unit { max: 631_107_417_600, get: Span::get_seconds, set: Span::seconds },
    Unit { max: 1_043_497, get: |it| it.get_weeks().into(), set: Span::weeks },
    Unit { max: 239_976, get: |it| it.get_months().into(), set: Span::months },
    Unit { max: 19_998, get: |it| it.get_years().into(), set: Span::years },
    Unit { max: 631_107_417_600_000, get: Span::get_milliseconds, set: Span::milliseconds },
    Unit { max: 631_107_417_600_000_000, get: Span::get_microseconds, set: Span::microseconds },
    Unit { max: i64::MAX, get: Span::get_nanoseconds, set: Span::nanoseconds },
];

impl Unit {
    fn amounts(&self) -> impl Generator<Value = i64> {
        let max = self.max.into();
        Regions([(2, [1..=max]), (13, [1..=100]), point(1, [max])])
            .map_with_inverse(|[amount]| amount as i64, |amount| Some([(*amount).into()]))
    }
}

/// A sign and a list of amounts, so that shrinking deletes the units that do not matter.
impl Generate for Span {
    fn generate(src: &mut Source) -> Self {
        src.group(|src| {
            let (is_negative, mut span) = (bool::generate(src), Self::new());
            src.repeat(0..=UNITS.len(), |src| {
                let unit = &UNITS[src.branch(UNITS.len())];
                span = (unit.set)(span, unit.amounts().generate(src));
            });
            if is_negative { span.negate() } else { span }
        })
    }

    fn write_choices(span: &Self, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            choices.chance(span.is_negative());
            let used = UNITS.iter().enumerate().filter(|(_, unit)| (unit.get)(span) != 0);
            choices.repeat(used, |choices, (index, unit)| {
                choices.branch(index);
                unit.amounts().write_choices(&(unit.get)(span).abs(), choices)
            })
        })
    }
}
