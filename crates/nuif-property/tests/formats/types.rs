//! Tokens of `Index`, `SystemTime` and the types of other crates. They are unshrunk, so they also pin
//! the edges that the shrinker would have dropped.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use nuif_property::Index;
use nuif_property::prelude::*;

/// A line for each of `count` values.
fn shown<T: Generate, U: Debug>(src: &mut Source, count: usize, show: fn(T) -> U) -> String {
    (0..count).map(|_| format!("{:?}\n", show(T::generate(src)))).collect()
}

fn lines<T: Generate + Debug>(src: &mut Source, count: usize) -> String {
    shown(src, count, |value: T| value)
}

#[track_caller]
fn assert_replays(name: &str, draw: fn(&mut Source) -> String) {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2/types").join(name);
    let read = |extension| fs::read_to_string(sample.with_extension(extension)).unwrap();
    let mut values = String::new();
    let report = Runner::new().replay(read("token")).run(|src| values = draw(src));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    assert_eq!(Vec::from_iter(values.lines()), Vec::from_iter(read("txt").lines()));
}

#[test]
fn indexes_replay() {
    assert_replays("index", |src| lines::<Index>(src, 32));
}

/// Other platforms have a narrower range.
#[cfg(unix)]
#[test]
fn system_times_replay() {
    use std::time::{SystemTime, UNIX_EPOCH};

    assert_replays("system_time", |src| {
        shown(src, 48, |it: SystemTime| it.duration_since(UNIX_EPOCH).map_err(|it| it.duration()))
    });
}

#[cfg(feature = "bytes")]
#[test]
fn the_types_of_bytes_replay() {
    assert_replays("bytes", |src| lines::<(bytes::Bytes, bytes::BytesMut)>(src, 6));
}

#[cfg(feature = "chrono")]
#[test]
fn the_types_of_chrono_replay() {
    use chrono::*;

    assert_replays("chrono", |src| {
        lines::<(NaiveDate, NaiveTime, FixedOffset, TimeDelta, Weekday, Month)>(src, 24)
            + &lines::<(NaiveDateTime, DateTime<Utc>, DateTime<FixedOffset>)>(src, 12)
    });
}

#[cfg(feature = "indexmap")]
#[test]
fn the_types_of_indexmap_replay() {
    use std::hash::RandomState;

    use indexmap::{IndexMap, IndexSet};

    assert_replays("indexmap", |src| {
        lines::<(IndexSet<i8, RandomState>, IndexMap<u8, bool, RandomState>)>(src, 8)
    });
}

#[cfg(feature = "jiff")]
#[test]
fn the_types_of_jiff_replay() {
    use jiff::civil::{Date, DateTime, Time, Weekday};
    use jiff::{SignedDuration, Span, Timestamp, Zoned, tz};

    assert_replays("jiff", |src| {
        lines::<(Date, Time, DateTime, Timestamp, Weekday, tz::Offset, SignedDuration)>(src, 12)
            + &lines::<Span>(src, 24)
            + &lines::<Zoned>(src, 48)
    });
}

#[cfg(feature = "serde_json")]
#[test]
fn the_types_of_serde_json_replay() {
    use serde_json::{Number, Value};

    assert_replays("serde_json", |src| {
        shown(src, 24, |mut value: Value| {
            // Another crate in the build may have turned on `preserve_order`.
            value.sort_all_objects();
            value
        }) + &lines::<Number>(src, 24)
    });
}

#[cfg(feature = "smallvec")]
#[test]
fn the_type_of_smallvec_replays() {
    assert_replays("smallvec", |src| {
        shown(src, 32, |list: smallvec::SmallVec<[u8; 2]>| (list.spilled(), list))
    });
}

#[cfg(feature = "uuid")]
#[test]
fn the_type_of_uuid_replays() {
    assert_replays("uuid", |src| lines::<uuid::Uuid>(src, 32));
}
