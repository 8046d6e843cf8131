//! `#include "name"`.

use super::{Form, Mention};

/// The directives from the offset `start` on.
pub(super) fn includes(content: &[u8], mut start: usize) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for line in content[start..].split_inclusive(|&byte| byte == b'\n') {
        if let Some((name, rest)) = directive(line) {
            // What follows may open a comment that ends on a later line, so it stays.
            let kept = if rest.trim_ascii().is_empty() { 0 } else { rest.len() };
            let span = start..start + line.len() - kept;
            mentions.push(Mention { span, form: Form::Include, places: vec![name.into()] });
        }
        start += line.len();
    }
    mentions
}

/// The name, and the rest of the line. An absolute name means the same wherever the project lies.
fn directive(line: &[u8]) -> Option<(&str, &[u8])> {
    let mut rest = line;
    for token in ["#", "include", "\""] {
        rest = rest.trim_ascii_start().strip_prefix(token.as_bytes())?;
    }
    let len =
        rest.iter().position(|&byte| byte == b'"').filter(|&len| len > 0 && rest[0] != b'/')?;
    Some((str::from_utf8(&rest[..len]).ok()?, &rest[len + 1..]))
}
