//! Deleting parts of a list.

use std::hash::Hash;
use std::iter::successors;

use crate::selection::part;
use crate::{Oracle, Reduced, Reducer, Reduction, Refusal, Selection};

/// Reduces a list by ddmin (Zeller and Hildebrandt, 2002).
///
/// The result is 1-minimal: without any one of its items it no longer fails. For `n` items that takes at
/// most `n² + 3n` tests after the one of the input.
///
/// ```
/// use nuif_reduce::{Oracle, ddmin};
///
/// let is_unclosed = Oracle::new(|text: &Vec<char>| text.contains(&'<') && !text.contains(&'>'));
/// assert_eq!(ddmin("if a <b then".chars().collect(), is_unclosed)?.value, ['<']);
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub fn ddmin<T: Clone + Hash>(
    items: Vec<T>,
    oracle: Oracle<'_, Vec<T>>,
) -> Result<Reduced<Vec<T>>, Refusal> {
    let reducer =
        Reducer::new(|a: &Vec<T>, b| a.len() < b.len()).first_pass("ddmin", |reduction| {
            let items = reduction.best();
            reduction.ddmin(items.len(), |kept| Some(kept.of(&items).cloned().collect()));
        });
    reducer.run(items, oracle)
}

impl<T: Hash> Reduction<'_, T> {
    /// Deletes among `len` parts by ddmin, and returns a 1-minimal selection of them. `build` makes the
    /// candidate that keeps only the selected parts.
    pub fn ddmin(
        &mut self,
        len: usize,
        mut build: impl FnMut(&Selection) -> Option<T>,
    ) -> Selection {
        let mut kept = Selection::all(len);
        let mut count = 2;
        while !kept.is_empty() && !self.is_stopped() {
            let len = kept.len();
            count = count.min(len);
            let parts = (0..count).map(|index| part(len, count, index));
            let subsets = parts.clone().map(|part| (kept.slice(part), 2)).filter(|_| count > 1);
            // The complements of two parts are those parts again.
            let complements =
                parts.map(|part| (kept.without(part), 2.max(count - 1))).filter(|_| count != 2);
            match self.first(subsets.chain(complements), |(rest, _)| build(rest)) {
                Some(step) => (kept, count) = step,
                None if count == len => break,
                None => count *= 2,
            }
        }
        kept
    }

    /// Deletes among `len` parts in one sweep from coarse to fine, and returns those that are left.
    /// `build` makes the candidate that keeps only the selected parts.
    ///
    /// It tries to delete everything, then each half, each quarter and so on, later parts first. Finding
    /// `k` parts that matter takes about `2k log₂(len / k)` tests at most. Unlike [`ddmin`](Self::ddmin)
    /// it never goes back, and leaves that to the next round.
    pub fn sweep(
        &mut self,
        len: usize,
        mut build: impl FnMut(&Selection) -> Option<T>,
    ) -> Selection {
        let mut kept = Selection::all(len);
        let mut cut = Cut { size: len, end: len };
        while !kept.is_empty() {
            let len = kept.len();
            let cuts = successors(cut.or_finer(len), |cut| cut.next().or_finer(len));
            let rests = cuts.map(|cut| (cut, kept.without(cut.next().end..cut.end)));
            match self.first(rests, |(_, rest)| build(rest)) {
                Some((done, rest)) => (cut, kept) = (done.next(), rest),
                None => break,
            }
        }
        kept
    }
}

/// The `size` parts before `end`.
#[derive(Clone, Copy)]
struct Cut {
    size: usize,
    end: usize,
}

impl Cut {
    fn next(self) -> Self {
        Self { end: self.end.saturating_sub(self.size), ..self }
    }

    /// Starts again from the end with half the size, once the start has been reached.
    fn or_finer(self, len: usize) -> Option<Self> {
        match self {
            Self { end: 1.., .. } => Some(self),
            Self { size: 0 | 1, .. } => None,
            Self { size, .. } => Some(Self { size: size.min(len).div_ceil(2), end: len }),
        }
    }
}
