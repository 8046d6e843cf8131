//! The values that one choice may take.

use super::Odds;
use crate::tape::Alphabet;

#[derive(Clone, Copy)]
pub(super) enum Options<'a> {
    Between(i128, i128),
    Odds(Odds<'a>),
    Alphabet(&'a Alphabet),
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
            Self::Alphabet(alphabet) => alphabet.len(),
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
            Self::Alphabet(alphabet) => alphabet.after(value as u32).into(),
            Self::Among(indices) => {
                let next = indices.partition_point(|index| *index as i128 <= value);
                indices[next % indices.len()] as i128
            }
        }
    }

    /// Roughly how many bits of chance it takes to draw `value`. The sampler favours what lies near
    /// zero, a bound or a power of two, so this counts how often the bits of a number change.
    #[inline]
    pub(super) fn rarity(self, value: i128) -> u32 {
        let changes = |bits: u128| (bits ^ bits >> 1).count_ones();
        let changes = match self {
            Self::Between(min, max) => {
                changes(value.unsigned_abs().min(value.abs_diff(min)).min(value.abs_diff(max)))
            }
            _ => changes(value as u128),
        };
        changes.min(self.count().ilog2())
    }
}
