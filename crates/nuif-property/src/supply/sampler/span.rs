//! The notable places in a range of integers.

use std::hint::select_unpredictable;

use super::random::{Random, scale};

/// A range, and its simplest member. Of the random `bits` that a method takes, the lowest says on
/// which side of the origin to go. A notable place may lie outside the range.
pub(super) struct Span {
    pub(super) origin: i128,
    pub(super) min: i128,
    pub(super) max: i128,
}

#[inline(always)]
pub(super) fn step(start: i128, goes_down: bool, distance: u128) -> i128 {
    start.wrapping_add_unsigned(select_unpredictable(goes_down, distance.wrapping_neg(), distance))
}

impl Span {
    #[inline(always)]
    pub(super) fn contains(&self, value: i128) -> bool {
        (self.min <= value) & (value <= self.max)
    }

    /// `value` if it is in the range, and otherwise any member.
    #[inline]
    pub(super) fn or_uniform(&self, value: i128, random: &mut Random) -> i128 {
        select_unpredictable(self.contains(value), value, random.between(self.min, self.max))
    }

    #[inline]
    pub(super) fn goes_down(&self, bits: u64) -> bool {
        // Not `||` and `&&`, since a branch on a random bit is mispredicted half of the time.
        (self.origin == self.max) | ((bits & 1 == 1) & (self.origin != self.min))
    }

    /// How far the range extends from the origin.
    #[inline]
    pub(super) fn reach(&self, bits: u64) -> u128 {
        self.origin.abs_diff(select_unpredictable(self.goes_down(bits), self.min, self.max))
    }

    /// The number at this distance from the origin.
    #[inline]
    pub(super) fn away(&self, bits: u64, distance: u128) -> i128 {
        step(self.origin, self.goes_down(bits), distance)
    }

    /// A bound or the origin, or at times a neighbour of one.
    pub(super) fn edge(&self, bits: u64) -> i128 {
        match bits >> 1 & 15 {
            0..=3 => self.min,
            4..=7 => self.max,
            8..=11 => self.origin,
            12 | 13 => self.away(bits, 1),
            14 => self.min.wrapping_add(1),
            _ => self.max.wrapping_sub(1),
        }
    }

    /// A power of two or its neighbour, or at times a number that is as far from the origin.
    pub(super) fn near_power_of_two(&self, bits: u64) -> i128 {
        let nearest = if bits >> 8 & 7 == 0 { 0 } else { self.magnitude_of_origin() };
        let farthest = nearest.saturating_add(self.reach(bits));
        let lowest = u128::BITS - nearest.saturating_sub(2).leading_zeros();
        let highest = farthest.saturating_add(1).ilog2();
        let exponent = lowest + scale(bits, (highest + 1).saturating_sub(lowest).into()) as u32;
        let magnitude = (1 << exponent.min(127)) - 1 + [0, 1, 1, 2][(bits >> 12 & 3) as usize];
        self.away(bits, u128::wrapping_sub(magnitude, nearest))
    }

    /// Choices hold a `u128` shifted down by 2^127. Only then is a negative minimum the origin.
    fn magnitude_of_origin(&self) -> u128 {
        let is_shifted = self.origin < 0 && self.origin == self.min;
        self.origin.abs_diff(if is_shifted { i128::MIN } else { 0 })
    }
}
