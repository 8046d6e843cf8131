//! Values that are a few numbers, with edges at which all of those numbers must be right at once.

use std::ops::RangeInclusive;

use super::ints;
use crate::source::{Choices, Written};
use crate::{Generator, Source};

/// A weight, and a range for each number.
pub(super) type Region<const N: usize> = (u32, [RangeInclusive<i128>; N]);

/// `N` numbers from one of `M` regions, of which the first contains all the others.
///
/// An edge could be an alternative with no choices of its own. But it would then count as simpler than
/// any ordinary value, and a failure that was found there could not move away from it. So every region
/// records all the numbers. The shrinker can switch to the first region without changing the value, and
/// go on from there.
pub(super) struct Regions<const N: usize, const M: usize>(pub(super) [Region<N>; M]);

/// The region that holds only these numbers.
pub(super) fn point<const N: usize>(weight: u32, numbers: [i128; N]) -> Region<N> {
    (weight, numbers.map(|number| number..=number))
}

impl<const N: usize, const M: usize> Generator for Regions<N, M> {
    type Value = [i128; N];

    fn generate(&self, src: &mut Source) -> [i128; N] {
        let weights = self.0.each_ref().map(|(weight, _)| *weight);
        src.variant(&weights, |src, index| {
            self.0[index].1.clone().map(|range| ints(range).generate(src))
        })
    }

    fn write_choices(&self, numbers: &[i128; N], choices: &mut Choices) -> Written {
        choices.variant(0, |choices| {
            let mut fields = self.0[0].1.iter().zip(numbers);
            fields.try_for_each(|(range, it)| ints(range.clone()).write_choices(it, choices))
        })
    }
}
