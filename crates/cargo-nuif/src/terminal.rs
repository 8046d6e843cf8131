//! Standard error as a place for progress, and text that cannot steer a terminal.

use std::env;
use std::io::{self, IsTerminal as _, Write as _};

use serde_json::Value;

/// Whether what has been shown can be drawn over.
pub(crate) fn is_live() -> bool {
    io::stderr().is_terminal() && env::var("TERM").is_ok_and(|it| it != "dumb")
}

/// A closed terminal or log is no reason to give up the work.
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

/// JSON with nothing but printable ASCII.
pub(crate) fn ascii(json: &Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.to_string().encode_utf16().map(escape).collect()
}
