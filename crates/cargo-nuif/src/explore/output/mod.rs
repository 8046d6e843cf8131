//! What a campaign shows: progress on standard error, then a summary on standard output.

mod json;
mod progress;
mod table;
mod text;

use std::io::{self, Write as _};

pub(super) use json::{json, json_line};
pub(super) use progress::Progress;
pub(super) use text::text;

use super::error::Error;

/// A reader that has left, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<(), Error> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write("standard output".into(), error))
        }
        _ => Ok(()),
    }
}
