//! Characters, as positions in their order.

use super::random::{Random, scale};
use crate::tape::{Alphabet, position_of};

const LETTERS_AND_DIGITS: u64 = 62;
const PRINTABLE: u64 = 95;

/// Characters that text handling tends to get wrong: separators, escapes, case pairs of unequal
/// length, invisible marks and the ends of each encoded width.
#[rustfmt::skip]
static AWKWARD: [char; 32] = [
    '\0', '\0', '\n', '\n', '\r', '\t', ' ', ' ', '"', '\'', '\\', '/', '<', '%', '\x1b', '\x7f',
    '\u{80}', '\u{a0}', 'ß', 'İ', '\u{301}', '\u{7ff}', '\u{800}', '\u{200d}', '\u{2028}',
    '\u{202e}', '\u{d7ff}', '\u{e000}', '\u{feff}', '\u{fffd}', '\u{10000}', char::MAX,
];

/// Short sequences that parsers treat as one thing, and that single characters hardly ever spell:
/// line ends, paths, escapes, delimiters, and letters made of several characters.
#[rustfmt::skip]
static SEQUENCES: [&str; 48] = [
    "\r\n", "../", "e\u{301}", "\\n", "%00", "&amp;", "//", "\n\n",
    "\\\"", "/*", "{}", "..\\", "\\u", "<!--", "--", "\u{1f1e9}\u{1f1ea}",
    "\r\n", "/../", "a\u{308}", "\\\\", "%2F", "&#0;", "*/", "\"\"",
    "\\u0000", "${", "]]>", "://", "\x1b[", "0x", "-0", "\u{1f469}\u{200d}\u{1f4bb}",
    "\r\n\r\n", "../", "o\u{302}\u{323}", "\\x", "%s", "&lt;", "</", "''",
    "\\ud800", "{{", "}}", "./", "\\\n", "1e9", "%20", "\\'",
];
/// How many sequences are tried for one that an alphabet can spell.
const SEQUENCE_ATTEMPTS: usize = 8;

/// Latin supplements, combining marks, Greek to Arabic, ideographs, emoji, and whole planes.
static BLOCKS: [(char, char); 8] = [
    ('\u{80}', '\u{ff}'),
    ('\u{100}', '\u{24f}'),
    ('\u{300}', '\u{36f}'),
    ('\u{370}', '\u{6ff}'),
    ('\u{4e00}', '\u{9fff}'),
    ('\u{1f300}', '\u{1f64f}'),
    ('\u{800}', '\u{ffff}'),
    ('\u{10000}', char::MAX),
];

#[derive(Debug, Default)]
pub(crate) struct Text {
    style: u64,
    last: u32,
    /// What is left of the sequence that is being spelled.
    rest: &'static str,
}

impl Text {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        (self.style, self.last, self.rest) = (style, 0, "");
    }

    /// A member of the alphabet, or any character if there is none.
    #[inline(always)]
    pub(super) fn character(&mut self, random: &mut Random, alphabet: Option<&Alphabet>) -> u32 {
        let bits = random.bits();
        // One character in 16 begins a sequence, except in half of the cases that keep to ASCII.
        let begins_sequence = bits >> 12 & 15 == 0 && self.style >> 17 & 7 != 0;
        if (begins_sequence || !self.rest.is_empty())
            && let Some(position) = self.spell(random, alphabet)
        {
            return position;
        }
        let usual = self.any_char(bits);
        match alphabet {
            None => usual,
            Some(alphabet) => self.char_in(random, alphabet, usual),
        }
    }

    /// The next character of the sequence that is under way, or the first of a new one.
    #[cold]
    fn spell(&mut self, random: &mut Random, alphabet: Option<&Alphabet>) -> Option<u32> {
        if self.rest.is_empty() {
            let first = random.below(SEQUENCES.len() as u64) as usize;
            self.rest = match alphabet {
                None => SEQUENCES[first],
                Some(_) => (first..first + SEQUENCE_ATTEMPTS)
                    .map(|index| SEQUENCES[index % SEQUENCES.len()])
                    .find(|text| text.chars().all(|c| allows(alphabet, position_of(c))))?,
            };
        }
        let mut rest = self.rest.chars();
        let position = position_of(rest.next()?);
        self.rest = rest.as_str();
        // The sequence may have begun in another string, or in another class of a regex.
        allows(alphabet, position).then_some(position)
    }

    /// A quarter of the cases keep to printable ASCII here, and some of those stutter.
    #[inline(always)]
    fn any_char(&mut self, bits: u64) -> u32 {
        let class = match self.style >> 16 & 15 {
            0 if bits >> 8 & 3 != 0 => 0,
            0..=3 => bits & 7,
            _ => bits & 15,
        };
        self.last = match class {
            0 => self.last,
            1..=3 => scale(bits, LETTERS_AND_DIGITS) as u32,
            4..=8 => scale(bits, PRINTABLE) as u32,
            9 => scale(bits, 128) as u32,
            10 | 11 => position_of(AWKWARD[(bits >> 59) as usize]),
            _ => {
                let (first, last) = BLOCKS[(bits >> 4 & 7) as usize];
                let first = position_of(first);
                first + scale(bits, (position_of(last) - first + 1) as u64) as u32
            }
        };
        self.last
    }

    fn char_in(&mut self, random: &mut Random, alphabet: &Alphabet, usual: u32) -> u32 {
        // A wide alphabet would otherwise hardly ever give its everyday and awkward members.
        if random.bits() & 1 == 0 && allows(Some(alphabet), usual) {
            return usual;
        }
        let ranges = alphabet.ranges();
        // Of two ranges the wider is likelier, yet no range drowns the others.
        let (one, other) = (random.one_of(ranges), random.one_of(ranges));
        let width = |(first, last): (u32, u32)| u64::from(last - first + 1);
        let range = if random.below(width(one) + width(other)) < width(one) { one } else { other };
        self.last = match random.below(16) {
            0 => range.0,
            1 => range.1,
            _ => range.0 + random.below(width(range)) as u32,
        };
        self.last
    }
}

/// No alphabet allows every character.
#[inline]
pub(super) fn allows(alphabet: Option<&Alphabet>, position: u32) -> bool {
    alphabet.is_none_or(|alphabet| alphabet.snap(position) == position)
}
