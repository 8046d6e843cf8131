//! Characters in order of simplicity, and sets of them.

use std::ops::RangeInclusive;

/// ASCII from simplest to least simple. Other characters follow by code point.
const ASCII: &[u8; 128] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\
    \0\x01\x02\x03\x04\x05\x06\x07\x08\t\n\x0b\x0c\r\x0e\x0f\
    \x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f";

static POSITIONS: [u8; 128] = {
    let mut positions = [0; 128];
    let mut position = 0;
    while position < ASCII.len() {
        positions[ASCII[position] as usize] = position as u8;
        position += 1;
    }
    positions
};

const SURROGATES_START: u32 = 0xD800;
const SURROGATE_COUNT: u32 = 0x800;

/// The place of a character in the order. Positions have no gaps.
#[inline]
pub(crate) fn position_of(character: char) -> u32 {
    match character as u32 {
        code @ ..128 => POSITIONS[code as usize] as u32,
        code @ ..SURROGATES_START => code,
        code => code - SURROGATE_COUNT,
    }
}

#[inline]
pub(crate) fn char_at(position: u32) -> char {
    let code = match position {
        ..128 => return ASCII[position as usize] as char,
        128..SURROGATES_START => position,
        _ => position + SURROGATE_COUNT,
    };
    char::from_u32(code).unwrap_or(char::MAX)
}

/// A set of characters that is not empty, as sorted and separate ranges of positions.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet(Vec<(u32, u32)>);

impl Alphabet {
    /// The position of `char::MAX`.
    pub(crate) const LAST: u32 = char::MAX as u32 - SURROGATE_COUNT;

    pub(crate) fn new(ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Option<Self> {
        let mut pieces = Vec::new();
        for range in ranges {
            let ascii = range.clone().take_while(char::is_ascii).map(position_of);
            pieces.extend(ascii.map(|position| (position, position)));
            let first = '\u{80}'.max(*range.start());
            if first <= *range.end() {
                pieces.push((position_of(first), position_of(*range.end())));
            }
        }
        pieces.sort_unstable();
        pieces.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        (!pieces.is_empty()).then_some(Self(pieces))
    }

    pub(crate) fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub(crate) fn bounds(&self) -> (u32, u32) {
        (self.0[0].0, self.0[self.0.len() - 1].1)
    }

    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// The member after `position`, or the first after the last.
    pub(crate) fn after(&self, position: u32) -> u32 {
        let range = self.0.get(self.0.partition_point(|range| range.1 <= position));
        range.map_or(self.0[0].0, |range| range.0.max(position + 1))
    }

    /// The last member that is not after `position`, or else the first member.
    pub(crate) fn snap(&self, position: u32) -> u32 {
        match self.0.partition_point(|range| range.0 <= position) {
            0 => self.0[0].0,
            after => position.min(self.0[after - 1].1),
        }
    }
}
