//! What a campaign shows: progress on standard error, then a summary on standard output and
//! perhaps a page.

mod chart;
mod json;
mod page;
mod progress;
mod table;
mod text;

use std::io::{self, Write as _};

use nuif_property::__command::printable;
use serde_json::Value;

pub(crate) use json::json;
pub(crate) use page::Page;
pub(crate) use progress::Progress;
pub(crate) use text::text;

use super::error::Error;
use crate::terminal::ascii;

/// A reader that has left, such as `head`, is no error.
pub(crate) fn print(text: &str) -> Result<(), Error> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write("standard output".into(), error))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &Value) -> Result<(), Error> {
    print(&ascii(value))
}
