//! A set of positions in a list, kept as runs so that a huge list costs no more than a small one.

use std::ops::Range;

/// Some of the positions `0..n`, in order.
///
/// ```
/// use nuif_reduce::{Oracle, Reducer, shortlex};
///
/// let reducer = Reducer::<Vec<u8>>::new(shortlex).pass("delete", |reduction| {
///     let list = reduction.best();
///     reduction.sweep(list.len(), |kept| Some(kept.of(&list).copied().collect()));
/// });
/// let has_seven = Oracle::new(|list: &Vec<u8>| list.contains(&7));
/// assert_eq!(reducer.run((0..99).collect(), has_seven)?.value, [7]);
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Sorted and not empty, with a gap between any two.
    runs: Vec<Range<usize>>,
}

impl Selection {
    pub(crate) fn all(len: usize) -> Self {
        Self::from_runs(std::iter::once(0..len))
    }

    fn from_runs(sorted: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for run in sorted.into_iter().filter(|run| !run.is_empty()) {
            match runs.last_mut() {
                Some(last) if last.end >= run.start => last.end = last.end.max(run.end),
                _ => runs.push(run),
            }
        }
        Self { runs }
    }

    /// How many positions it holds.
    pub fn len(&self) -> usize {
        self.runs.iter().map(Range::len).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether it holds this position.
    pub fn contains(&self, position: usize) -> bool {
        let index = self.runs.partition_point(|run| run.end <= position);
        self.runs.get(index).is_some_and(|run| run.contains(&position))
    }

    /// The longest runs of neighbouring positions.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.runs.iter().cloned()
    }

    /// The items at these positions.
    pub fn of<'a, T>(&'a self, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.runs().filter_map(|run| items.get(run)).flatten()
    }

    /// The positions below `len` that it does not hold.
    pub fn complement(&self, len: usize) -> Self {
        let starts = std::iter::once(0).chain(self.runs().map(|run| run.end));
        let ends = self.runs().map(|run| run.start).chain([len]);
        Self::from_runs(starts.zip(ends).map(|(start, end)| start..end.min(len)))
    }

    /// Its members from the `ranks.start`th to the `ranks.end`th.
    pub(crate) fn slice(&self, ranks: Range<usize>) -> Self {
        let mut before = 0;
        Self::from_runs(self.runs().map(|run| {
            let position = |rank: usize| run.start + rank.saturating_sub(before).min(run.len());
            let part = position(ranks.start)..position(ranks.end);
            before += run.len();
            part
        }))
    }

    /// All but its members from the `ranks.start`th to the `ranks.end`th.
    pub(crate) fn without(&self, ranks: Range<usize>) -> Self {
        self.slice(0..ranks.start).union(&self.slice(ranks.end..usize::MAX))
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let mut runs: Vec<_> = self.runs().chain(other.runs()).collect();
        runs.sort_by_key(|run| run.start);
        Self::from_runs(runs)
    }
}

/// The `index`th of `count` nearly equal parts of `0..len`.
pub(crate) fn part(len: usize, count: usize, index: usize) -> Range<usize> {
    let edge = |index: usize| (len as u128 * index as u128 / count as u128) as usize;
    edge(index)..edge(index + 1)
}
