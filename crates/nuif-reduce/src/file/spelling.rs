//! Whether names may be respelt.

use std::collections::HashSet;
use std::iter::zip;

use super::passes::is_binary;
use super::word::is_word;

/// What becomes of the names in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// They become `a`, `b` and so on, and those that differ still differ.
    #[default]
    Shorten,
    /// A word may go, but none is respelt: each word of the result is one of the original, or a number.
    /// A binary file has no words.
    Keep,
}

impl Names {
    /// Whether `old` may become `new`. Judging candidates here holds every pass to the rule.
    pub(super) fn allow(self, new: &[u8], old: &[u8]) -> bool {
        let (added, removed) = difference(new, old);
        let is_known = |name: &[u8]| pieces(old).any(|it| it == name);
        is_binary(old)
            || match self {
                Self::Shorten => !respellings(added, removed)
                    .into_iter()
                    .filter(|it| is_short_name(it))
                    .any(is_known),
                Self::Keep => {
                    let mut unknown: HashSet<&[u8]> =
                        pieces(added).filter(|it| is_name(it)).collect();
                    unknown.is_empty()
                        || pieces(old).any(|it| unknown.remove(it) && unknown.is_empty())
                }
            }
    }
}

/// Both files without the whole words and other bytes with which both begin and end.
fn difference<'a>(new: &'a [u8], old: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let same = zip(new, old).take_while(|(new, old)| new == old).count();
    let start = new[..same].iter().rposition(|&byte| !is_letter(byte)).map_or(0, |at| at + 1);
    let (new, old) = (&new[start..], &old[start..]);
    let same = zip(new.iter().rev(), old.iter().rev()).take_while(|(new, old)| new == old).count();
    let end = new[new.len() - same..].iter().skip_while(|&&byte| is_letter(byte)).count();
    (&new[..new.len() - end], &old[..old.len() - end])
}

/// The words that took the place of others, if nothing else changed.
fn respellings<'a>(new: &'a [u8], old: &[u8]) -> Vec<&'a [u8]> {
    let changes = || zip(pieces(new), pieces(old)).filter(|(new, old)| new != old);
    let is_respelling = changes().all(|(new, old)| is_name(new) && is_name(old))
        && pieces(new).count() == pieces(old).count();
    if is_respelling { changes().map(|(new, _)| new).collect() } else { Vec::new() }
}

/// Words, and what lies between them.
fn pieces(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.chunk_by(|&left, &right| is_letter(left) == is_letter(right))
}

fn is_name(piece: &[u8]) -> bool {
    is_letter(piece[0]) && !piece[0].is_ascii_digit()
}

/// One such as renaming hands out. A longer word that survives it is likely the language's own, like
/// `int`, and may stand for any number of others.
fn is_short_name(name: &[u8]) -> bool {
    name.len() <= 2 && name.iter().all(u8::is_ascii_alphabetic)
}

fn is_letter(byte: u8) -> bool {
    is_word(byte) || !byte.is_ascii()
}
