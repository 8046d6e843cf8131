//! Standard error as a place for progress.

use std::env;
use std::io::{self, IsTerminal as _, Write as _};

/// Whether what has been shown can be drawn over.
pub(crate) fn is_live() -> bool {
    io::stderr().is_terminal() && env::var("TERM").is_ok_and(|it| it != "dumb")
}

/// Writes control codes as they are, so users' text must have been made printable.
pub(crate) fn show(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn columns() -> usize {
    size().map_or(80, |(columns, _)| columns)
}

pub(crate) fn rows() -> usize {
    size().map_or(24, |(_, rows)| rows)
}

fn size() -> Option<(usize, usize)> {
    let size = rustix::termios::tcgetwinsize(io::stderr()).ok()?;
    (size.ws_col > 0 && size.ws_row > 0).then(|| (size.ws_col.into(), size.ws_row.into()))
}
