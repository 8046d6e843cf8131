//! The flags that `reduce` and `isolate` share.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::units::{bytes, time, time_or_seconds};

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Options {
    /// Run this many scripts at once [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Kill a run after this long, such as 30 (seconds) or 2m [default: 1s and ten times the first run]
    #[arg(long, value_name = "TIME", value_parser = time_or_seconds)]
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
