//! What counts as a word, for the lexer and for edits that must not join two words.

/// Whether a byte can be part of a name or a number.
pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
