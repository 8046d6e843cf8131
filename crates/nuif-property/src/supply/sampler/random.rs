//! A small random number generator. Tests are unoptimised, and ChaCha is slow there.

#[derive(Clone, Debug, Default)]
pub(crate) struct Random(u64);

#[inline(always)]
pub(crate) fn mix(input: u64) -> u64 {
    let product = (input as u128).wrapping_mul((input ^ 0xe703_7ed1_a0b4_28db) as u128);
    (product >> 64) as u64 ^ product as u64
}

/// Maps 64 random bits into `0..bound`.
#[inline(always)]
pub(super) fn scale(bits: u64, bound: u64) -> u64 {
    ((bits as u128).wrapping_mul(bound as u128) >> 64) as u64
}

impl Random {
    #[inline(always)]
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        mix(self.0)
    }

    pub(super) fn wide_bits(&mut self) -> u128 {
        u128::from(self.bits()) << 64 | u128::from(self.bits())
    }

    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        scale(self.bits(), bound)
    }

    #[inline(always)]
    pub(crate) fn between(&mut self, min: i128, max: i128) -> i128 {
        let width = max.wrapping_sub(min) as u128;
        let offset = if width >> 64 == 0 {
            // This scales by `width + 1`, which itself may not fit in 64 bits.
            let bits = self.bits() as u128;
            bits.wrapping_mul(width).wrapping_add(bits) >> 64
        } else {
            let bits = self.wide_bits();
            width.checked_add(1).map_or(bits, |count| bits % count)
        };
        min.wrapping_add(offset as i128)
    }

    pub(crate) fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len() as u64) as usize)
    }

    #[cfg(any(nuif_explore, test))]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index as u64 + 1) as usize);
        }
    }

    /// There must be at least one.
    pub(crate) fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize]
    }
}
