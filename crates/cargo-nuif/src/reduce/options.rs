//! The flags that `reduce` and `isolate` share.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use nuif_property::__store::parse_time;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Options {
    /// Run this many scripts at once [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Kill a run after this long [default: 1s and ten times the first run]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(super) timeout: Option<Duration>,
    /// Kill a run that holds more, such as 500M or 2G [default: one core's share]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub(super) memory: Option<u64>,
    /// Stop after this long, with the best result so far
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(super) time: Option<Duration>,
    /// Treat NUIF as plain bytes, like any other file
    #[arg(long)]
    pub(super) bytes: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn time(text: &str) -> Result<Duration, &'static str> {
    let time = parse_time(text).filter(|time| !time.is_zero());
    time.ok_or("expected a time above zero, such as 500ms, 30s or 10m")
}

pub(crate) fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches("IB").trim_end_matches('B');
    let scaled = |(unit, scale): (char, u64)| {
        Some((text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale as f64) as u64)
    };
    let bytes = [('K', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)].into_iter().find_map(scaled);
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a size such as 500M or 2G")
}
