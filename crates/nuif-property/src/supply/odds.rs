//! The odds of a set of alternatives.

#[derive(Clone, Copy, Debug)]
pub(crate) enum Odds<'a> {
    Even(usize),
    Weighted(&'a [u32]),
    /// Sampled by weight, but a replay may ask for an alternative whose weight is now zero.
    Favouring(&'a [u32]),
}

impl Odds<'_> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Even(count) => count,
            Self::Weighted(weights) | Self::Favouring(weights) => weights.len(),
        }
    }

    pub(crate) fn allows(self, index: usize) -> bool {
        match self {
            Self::Even(count) => index < count,
            Self::Weighted(weights) | Self::Favouring(weights) => {
                weights.get(index).is_some_and(|weight| *weight > 0)
            }
        }
    }

    /// How many alternatives can be chosen.
    pub(super) fn allowed(self) -> usize {
        match self {
            Self::Even(count) => count,
            _ => (0..self.len()).filter(|index| self.allows(*index)).count(),
        }
    }

    pub(crate) fn first(self) -> usize {
        (0..self.len()).find(|index| self.allows(*index)).unwrap_or(0)
    }

    /// The alternative that a replay asks for, or else the nearest earlier one.
    pub(super) fn nearest(self, wanted: i128) -> usize {
        let highest = wanted.min(self.len() as i128 - 1) as usize;
        if matches!(self, Self::Favouring(_)) && highest as i128 == wanted {
            return highest;
        }
        (0..=highest).rfind(|index| self.allows(*index)).unwrap_or_else(|| self.first())
    }
}
