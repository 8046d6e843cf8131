//! Reads JSON and JSON5.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::{CodecError, malformed};
use crate::limits;

const BOM: &[u8] = b"\xef\xbb\xbf";

/// The text in `bytes`, once it is known to be UTF-8 that a parser can take safely.
pub(super) fn source(bytes: &[u8], max_depth: usize) -> Result<&str, CodecError> {
    limits::check("input bytes", bytes.len(), limits::INPUT_BYTES)?;
    if let Some(encoding) = wide_encoding(bytes) {
        return Err(malformed(format!("the text is {encoding}; save it as UTF-8")));
    }
    let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
    limits::check("syntax depth", depth(bytes), max_depth)?;
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        malformed(format!("line {line} is not valid UTF-8; save the text as UTF-8"))
    })?;
    if text.trim().is_empty() {
        return Err(malformed("the input is empty"));
    }
    Ok(text)
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, CodecError> {
    serde_json::from_str(text).map_err(|error| {
        let lead = if error.is_syntax() { "expected strict JSON: " } else { "" };
        quoting(text, error.line(), error.column(), format_args!("{lead}{error}"))
    })
}

pub(super) fn parse_json5<T: DeserializeOwned>(text: &str) -> Result<T, CodecError> {
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        // Only a syntax error can be JSON5, and the JSON5 parser then knows best where it lies.
        Err(error) if error.is_syntax() => {
            json5::from_str(text).map_err(|error| match error.position() {
                Some(place) => quoting(text, place.line + 1, place.column + 1, error),
                None => malformed(error),
            })
        }
        Err(error) => Err(quoting(text, error.line(), error.column(), error)),
    }
}

/// Adds the text around the error, since a column is of little use in a file of one long line.
fn quoting(text: &str, line: usize, column: usize, cause: impl Display) -> CodecError {
    const REACH: usize = 24;
    let characters = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().char_indices();
    let nearby = characters.filter(|(index, _)| index.abs_diff(column) <= REACH);
    match nearby.map(|(_, character)| character).collect::<String>().trim() {
        "" => malformed(cause),
        excerpt => malformed(format_args!("{cause}, near: {excerpt}")),
    }
}

/// Recognises a byte order mark, or the zero bytes beside a first character in ASCII.
pub(super) fn wide_encoding(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("UTF-32"),
        [1..0x80, 0, 0, 0, ..] | [0, 0, 0, 1..0x80, ..] => Some("UTF-32"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some("UTF-16"),
        [1..0x80, 0, ..] | [0, 1..0x80, ..] => Some("UTF-16"),
        _ => None,
    }
}

/// The deepest nesting of brackets outside strings and comments.
fn depth(mut rest: &[u8]) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    while let [first, tail @ ..] = rest {
        rest = match (first, tail) {
            (b'[' | b'{', _) => {
                depth += 1;
                deepest = deepest.max(depth);
                tail
            }
            (b']' | b'}', _) => {
                depth = depth.saturating_sub(1);
                tail
            }
            (b'"' | b'\'', _) => after_string(tail, *first),
            (b'/', [b'/', comment @ ..]) => after(comment, LINE_ENDS),
            (b'/', [b'*', comment @ ..]) => after(comment, &["*/"]),
            _ => tail,
        };
    }
    deepest
}

const LINE_ENDS: &[&str] = &["\n", "\r", "\u{2028}", "\u{2029}"];

fn after<'a>(bytes: &'a [u8], ends: &[&str]) -> &'a [u8] {
    let behind_end =
        |start| ends.iter().find_map(|end| bytes[start..].strip_prefix(end.as_bytes()));
    (0..bytes.len()).find_map(behind_end).unwrap_or_default()
}

fn after_string(mut rest: &[u8], quote: u8) -> &[u8] {
    loop {
        rest = match rest {
            [first, tail @ ..] if *first == quote => return tail,
            [b'\\', _, tail @ ..] | [_, tail @ ..] => tail,
            [] => return rest,
        };
    }
}
