//! What standard output gets at the end, for people or as JSON.

use serde_json::Value;

use super::error::Error;
use super::options::Options;
use crate::{Status, print};

/// The answer of a subcommand in both of its forms.
pub(super) struct Report {
    pub(super) lines: Vec<String>,
    pub(super) json: Value,
}

/// Prints how a subcommand ended.
pub(super) fn deliver(result: Result<Report, Error>, options: &Options) -> Status {
    let printed = match result {
        Ok(report) if options.json => print::json(&report.json),
        Ok(report) => report.lines.iter().try_for_each(print::line),
        Err(error) => {
            _ = if options.json { print::json_error(&error) } else { print::error(&error) };
            return error.status();
        }
    };
    printed.map_or_else(print::error, |()| Status::Done)
}
