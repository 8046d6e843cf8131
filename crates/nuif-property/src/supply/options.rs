//! The values that one choice may take.

use super::Odds;
use crate::tape::Alphabet;

#[derive(Clone, Copy)]
pub(super) enum Options<'a> {
    Between(i128, i128),
    Odds(Odds<'a>),
    /// Those of an alphabet, or all.
    Characters(Option<&'a Alphabet>),
    /// These indices, in ascending order.
    Among(&'a [usize]),
}

impl Options<'_> {
    /// How many there are, up to `u32::MAX`.
    #[inline]
    pub(super) fn count(self) -> u32 {
        match self {
            Self::Between(min, max) => max.abs_diff(min).min(u128::from(u32::MAX - 1)) as u32 + 1,
            Self::Odds(odds) => odds.allowed() as u32,
            Self::Characters(alphabet) => alphabet.map_or(Alphabet::LAST + 1, Alphabet::len),
            Self::Among(indices) => indices.len() as u32,
        }
    }

    /// Tells `value` from the other options. Only a range of over 2^64 has keys that two values share.
    #[inline]
    pub(super) fn key(self, value: i128) -> u64 {
        let Self::Between(min, _) = self else { return value as u64 };
        let offset = value.wrapping_sub(min) as u128;
        (offset as u64).wrapping_add(((offset >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// The option after `value`, or the first after the last.
    pub(super) fn after(self, value: i128) -> i128 {
        match self {
            Self::Between(min, max) if value == max => min,
            Self::Between(..) => value + 1,
            Self::Odds(odds) => {
                let later = (value as usize + 1..odds.len()).find(|index| odds.allows(*index));
                later.unwrap_or_else(|| odds.first()) as i128
            }
            Self::Characters(Some(alphabet)) => alphabet.after(value as u32).into(),
            Self::Characters(None) => (value + 1) % (i128::from(Alphabet::LAST) + 1),
            Self::Among(indices) => {
                let next = indices.partition_point(|index| *index as i128 <= value);
                indices[next % indices.len()] as i128
            }
        }
    }

    /// Roughly how many bits of chance it takes to draw `value`. The sampler favours what lies near
    /// zero, a bound or a power of two. So this goes by how often the bits of a number change, which
    /// random ones do at every other place.
    #[inline]
    pub(super) fn rarity(self, value: i128, count: u32) -> u32 {
        let nearest = match self {
            // The sampler has its favourites all over Unicode, and spells whole words with them.
            Self::Characters(_) => return count.ilog2().min(5),
            Self::Between(min, max) => {
                let [value, min, max] = [value as i64, min as i64, max as i64];
                value
                    .unsigned_abs()
                    .min(value.wrapping_sub(min) as u64)
                    .min(max.wrapping_sub(value) as u64)
            }
            _ => value as u64,
        };
        (2 * (nearest ^ nearest >> 1).count_ones()).min(count.ilog2())
    }
}
