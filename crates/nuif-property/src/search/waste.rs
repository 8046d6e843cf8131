//! What assumptions and filters throw away of fresh cases, and what a search should do about it.

use crate::case::Verdict;
use crate::source::{Misses, Rejection, Source};
use crate::supply::Course;

/// A filter tries this many times as long as any has needed.
const MARGIN: u32 = 8;
const MOST_FILTER_ATTEMPTS: u32 = 1 << 15;
/// Attempts that may be spent in vain, before they must be in proportion to those that led somewhere.
const FUTILE_ATTEMPTS: u64 = 100_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Fate {
    Passed,
    Assumed,
    Filtered,
    #[default]
    Other,
}

/// What there is to learn from a case.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lesson {
    fate: Fate,
    pub(super) has_score: bool,
    choices: usize,
    misses: Misses,
}

impl Lesson {
    /// `source` is as the case has left it.
    #[inline(always)]
    pub(crate) fn of(verdict: &Verdict, source: &Source) -> Self {
        let fate = match verdict {
            Verdict::Pass => Fate::Passed,
            Verdict::Reject(Rejection::Assumption(_)) => Fate::Assumed,
            Verdict::Reject(Rejection::Filter(_)) => Fate::Filtered,
            _ => Fate::Other,
        };
        let has_score = source.observations.score.is_some();
        Self { fate, has_score, choices: source.choices(), misses: source.misses }
    }
}

/// How many values there were, and the sum of the logarithms of their sizes.
#[derive(Default)]
struct Sizes {
    count: u64,
    bits: u64,
}

impl Sizes {
    fn mean(&self) -> f64 {
        self.bits as f64 / self.count as f64
    }
}

#[derive(Default)]
pub(super) struct Waste {
    kept: Sizes,
    discarded: Sizes,
    rejected: u64,
    longest_miss: u32,
    /// The attempts of filters in the cases that those rejected, and in the others.
    futile: u64,
    useful: u64,
}

impl Waste {
    /// Says whether there was any waste in this case.
    #[inline(always)]
    pub(super) fn add(&mut self, Lesson { fate, choices, misses, .. }: Lesson) -> bool {
        let sizes = if matches!(fate, Fate::Passed) { &mut self.kept } else { &mut self.discarded };
        if matches!(fate, Fate::Passed | Fate::Assumed) {
            sizes.count += 1;
            sizes.bits += (choices | 1).ilog2() as u64;
        }
        if matches!(fate, Fate::Passed) && misses.count == 0 {
            return false;
        }
        self.rejected += u64::from(fate == Fate::Assumed);
        self.discarded.count += misses.count;
        self.discarded.bits += misses.bits;
        self.longest_miss = self.longest_miss.max(misses.longest);
        *if fate == Fate::Filtered { &mut self.futile } else { &mut self.useful } += misses.count;
        true
    }

    /// Of eight cases, how many had better be variations. Those are less diverse than fresh cases, so
    /// they pay only if a precondition refuses the large values, or nearly all.
    pub(super) fn variations(&self) -> u64 {
        let evidence = self.kept.count.min(self.discarded.count) as f64;
        // How many times a discarded value must be halved to be as small as one that is kept. The
        // first few values prove little.
        let halvings = self.discarded.mean() - self.kept.mean() - 2.0 / evidence.sqrt();
        let is_common = 8 * self.discarded.count > self.kept.count;
        match halvings {
            // A long run has had its share of fresh cases.
            1.0.. if is_common => 6 + u64::from(self.kept.count > 128),
            0.5.. if is_common => 4,
            _ if self.rejected > 32 * (self.kept.count + 4) => 4,
            _ => 0,
        }
    }

    /// Filters get many more attempts once one has rejected a case, for as long as that does any good.
    pub(super) fn filter_attempts(&self) -> u32 {
        let least = Course::default().filter_attempts;
        let most = match self.futile {
            0 => 4 * least,
            futile if futile < FUTILE_ATTEMPTS + 4 * self.useful => MOST_FILTER_ATTEMPTS,
            _ => least,
        };
        (MARGIN * self.longest_miss).clamp(least, most)
    }
}
