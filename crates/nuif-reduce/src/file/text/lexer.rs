//! Words, escapes and single characters, with whitespace between them.

use crate::file::edit::Span;
use crate::file::word::is_word;

pub(super) fn tokens(file: &[u8]) -> Vec<Span> {
    let mut tokens = Vec::new();
    let mut rest = file.trim_ascii_start();
    while !rest.is_empty() {
        let (start, len) = (file.len() - rest.len(), token_len(rest));
        tokens.push(start..start + len);
        rest = rest[len..].trim_ascii_start();
    }
    tokens
}

fn token_len(rest: &[u8]) -> usize {
    match rest {
        [b'\\', escaped, ..] if escaped.is_ascii_graphic() => 2,
        [first, ..] if is_word(*first) => rest.iter().take_while(|&&byte| is_word(byte)).count(),
        // A character of UTF-8, or else a byte.
        _ => (1..=rest.len().min(4)).find(|&len| str::from_utf8(&rest[..len]).is_ok()).unwrap_or(1),
    }
}
