//! The flags that `reduce` and `isolate` share, and those that steer a reduction.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use nuif_reduce::file::Names;

use super::error::Error;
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

#[derive(clap::Args)]
#[command(next_help_heading = "Steering")]
pub(super) struct Steering {
    /// Start from the result that an earlier run left in OUT
    #[arg(long)]
    pub(super) resume: bool,
    /// Leave out these passes, by the names that the progress shows
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub(super) skip_pass: Vec<String>,
    /// Lay the result out, by indenting it or with a formatter such as --format=rustfmt
    #[arg(long, value_name = "COMMAND", require_equals = true)]
    pub(super) format: Option<Option<String>>,
    /// Leave names as they are spelt in the original
    #[arg(long)]
    keep_names: bool,
}

impl Steering {
    pub(super) fn names(&self) -> Names {
        if self.keep_names { Names::Keep } else { Names::Shorten }
    }

    /// Refuses to leave out a pass that is not among `known`.
    pub(super) fn check_passes<'a>(
        &self,
        known: impl Iterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let known = BTreeSet::from_iter(known);
        match self.skip_pass.iter().find(|name| !known.contains(name.as_str())) {
            Some(name) => Err(Error::UnknownPass(name.clone(), Vec::from_iter(known).join(", "))),
            None => Ok(()),
        }
    }
}
