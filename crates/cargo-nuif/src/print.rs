//! Answers on standard output and complaints on standard error. No text can steer a terminal.

use std::fmt::Display;
use std::io::{self, Write as _};

use nuif_property::__command::printable;
use serde_json::Value;

use crate::Status;

#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
pub(crate) struct PrintError(io::Error);

/// A reader that has left, such as `head`, is no error.
pub(crate) fn line(text: impl Display) -> Result<(), PrintError> {
    match writeln!(io::stdout(), "{}", printable(&text.to_string())) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(PrintError(cause)),
        _ => Ok(()),
    }
}

/// One line with nothing but printable ASCII.
pub(crate) fn json(value: &Value) -> Result<(), PrintError> {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    line(value.to_string().encode_utf16().map(escape).collect::<String>())
}

/// A closed terminal or log is no reason to give up the work.
pub(crate) fn remark(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub(crate) fn error(cause: impl Display) -> Status {
    remark(format_args!("error: {cause}"));
    Status::Unusable
}

/// Tells a program that waits for JSON of an error, and the user too.
#[cfg(unix)]
pub(crate) fn json_error(cause: impl Display) -> Status {
    _ = json(&serde_json::json!({ "status": "error", "message": cause.to_string() }));
    error(cause)
}
