//! Whether names may be respelt.

use std::collections::HashSet;

use super::passes::is_binary;
use super::word::is_word;

/// What becomes of the names in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// They become `a`, `b` and so on.
    #[default]
    Shorten,
    /// A word may go, but none is respelt: each word of the result is one of the original, or a number.
    /// A binary file has no words.
    Keep,
}

impl Names {
    /// Whether `old` may become `new`. Judging candidates here holds every pass to the rule.
    pub(super) fn allow(self, new: &[u8], old: &[u8]) -> bool {
        if self == Self::Shorten || is_binary(old) {
            return true;
        }
        let known: HashSet<&[u8]> = names(old).collect();
        names(new).all(|name| known.contains(name))
    }
}

fn names(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = file.split(|&byte| byte.is_ascii() && !is_word(byte));
    words.filter(|word| word.first().is_some_and(|first| !first.is_ascii_digit()))
}
