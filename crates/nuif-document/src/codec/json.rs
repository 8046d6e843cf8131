//! Reads JSON and JSON5.
//!
//! Every value comes from the JSON5 parser, which reads numbers exactly. serde_json does so only with
//! its feature `float_roundtrip`, which cargo would turn on for the user's code under test as well.
//! Here it just tells strict JSON from JSON5, and words the errors, which it does better.

use std::fmt::Display;

use serde::de::{DeserializeOwned, IgnoredAny};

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
    let value = json5::from_str(text);
    if (value.is_err() || !is_strict(text))
        && let Err(error) = serde_json::from_str::<T>(text)
    {
        let lead = if error.is_syntax() { "expected strict JSON: " } else { "" };
        return Err(quoting(text, error.line(), error.column(), format_args!("{lead}{error}")));
    }
    value.map_err(|error| json5_error(text, error))
}

pub(super) fn parse_json5<T: DeserializeOwned>(text: &str) -> Result<T, CodecError> {
    json5::from_str(text).map_err(|error| match serde_json::from_str::<T>(text) {
        // What serde_json takes for a syntax error may be sound JSON5.
        Err(error) if !error.is_syntax() => quoting(text, error.line(), error.column(), error),
        _ => json5_error(text, error),
    })
}

fn json5_error(text: &str, error: json5::Error) -> CodecError {
    match error.position() {
        Some(place) => quoting(text, place.line + 1, place.column + 1, error),
        None => malformed(error),
    }
}

fn is_strict(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok() && !has_infinity(text.as_bytes())
}

/// Whether JSON has a number such as `1e999`, which JSON5 reads as an infinity.
fn has_infinity(mut rest: &[u8]) -> bool {
    while let [first, tail @ ..] = rest {
        rest = match first {
            b'"' => after_string(tail, b'"'),
            b'0'..=b'9' => {
                let is_numeric = |byte: &&u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
                let (number, tail) = rest.split_at(rest.iter().take_while(is_numeric).count());
                if String::from_utf8_lossy(number).parse().is_ok_and(f64::is_infinite) {
                    return true;
                }
                tail
            }
            _ => tail,
        };
    }
    false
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
