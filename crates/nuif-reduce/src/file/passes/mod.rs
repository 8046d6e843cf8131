//! The passes that need no tree.

pub(super) mod blanks;
pub(super) mod blocks;
pub(super) mod bytes;
pub(super) mod chunks;
pub(super) mod columns;
pub(super) mod definitions;
pub(super) mod layers;
pub(super) mod names;
pub(super) mod numbers;
pub(super) mod tokens;

/// Whether a file begins with bytes that no text has.
pub(super) fn is_binary(file: &[u8]) -> bool {
    const ESCAPE: u8 = 0x1b;
    let is_odd = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace() && *byte != ESCAPE;
    file.iter().take(4096).any(is_odd)
}
