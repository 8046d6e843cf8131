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
}

impl Text {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        (self.style, self.last) = (style, 0);
    }

    /// Any character. A quarter of the cases keep to printable ASCII, and some of those stutter.
    #[inline]
    pub(crate) fn any_char(&mut self, random: &mut Random) -> u32 {
        let bits = random.bits();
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

    pub(crate) fn char_in(&mut self, random: &mut Random, alphabet: &Alphabet) -> u32 {
        // A wide alphabet would otherwise hardly ever give its everyday and awkward members.
        let usual = self.any_char(random);
        if random.bits() & 1 == 0 && alphabet.snap(usual) == usual {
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
