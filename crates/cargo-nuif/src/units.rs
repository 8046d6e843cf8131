//! Numbers as people read and write them.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use nuif_property::__command::{parse_size, parse_time};

/// `1,234,567`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub(crate) fn percent(part: usize, whole: usize) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        share if 0.0 < share && share < 0.01 => "<0.01%".to_owned(),
        share if share < 1.0 => format!("{share:.2}%"),
        share => format!("{share:.1}%"),
    }
}

/// `1.5s`, `2m05s` or `3h20m`.
pub(crate) fn clock(time: Duration) -> String {
    match time.as_secs() {
        ..60 => format!("{:.1}s", time.as_secs_f64()),
        seconds @ ..3600 => format!("{}m{:02}s", seconds / 60, seconds % 60),
        seconds => format!("{}h{:02}m", seconds / 3600, seconds / 60 % 60),
    }
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn time(text: &str) -> Result<Duration, &'static str> {
    let time = parse_time(text).filter(|time| !time.is_zero());
    time.ok_or("expected a time above zero, such as 500ms, 30s or 10m")
}

/// A bare number is seconds, as it is in the timeouts of other reducers.
pub(crate) fn time_or_seconds(text: &str) -> Result<Duration, &'static str> {
    let is_bare = text.ends_with(|last: char| last.is_ascii_digit());
    if is_bare { time(&format!("{text}s")) } else { time(text) }
}

pub(crate) fn bytes(text: &str) -> Result<u64, &'static str> {
    parse_size(text).ok_or("expected a size such as 500M or 2G")
}
