//! Matching the items of two lists.

use std::collections::{BTreeMap, VecDeque};

/// The positions of the items that two lists do not share in the same order.
pub(super) struct Unmatched {
    pub(super) old: Vec<usize>,
    pub(super) new: Vec<usize>,
}

/// Matches equal items first with first, and keeps the most matches that do not cross. If no item repeats,
/// that is a longest common subsequence.
pub(super) fn unmatched<T: Ord>(old: &[T], new: &[T]) -> Unmatched {
    let mut positions = BTreeMap::<&T, VecDeque<usize>>::new();
    for (position, item) in old.iter().enumerate() {
        positions.entry(item).or_default().push_back(position);
    }
    let partner = |(to, item)| Some((positions.get_mut(item)?.pop_front()?, to));
    let matches: Vec<(usize, usize)> = new.iter().enumerate().filter_map(partner).collect();
    let (from, to): (Vec<_>, Vec<_>) = longest_ascent(&matches).into_iter().unzip();
    let rest = |len, matched: Vec<usize>| {
        (0..len).filter(|it| matched.binary_search(it).is_err()).collect()
    };
    Unmatched { old: rest(old.len(), from), new: rest(new.len(), to) }
}

/// A longest ascending subsequence, by patience sorting.
fn longest_ascent<T: Ord + Copy>(items: &[T]) -> Vec<T> {
    // For each length, where the ascent of that length with the least last item ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(items.len());
    for (position, item) in items.iter().enumerate() {
        let length = ends.partition_point(|&end| items[end] < *item);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = position,
            None => ends.push(position),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&position| previous[position]);
    let mut ascent: Vec<T> = backwards.map(|position| items[position]).collect();
    ascent.reverse();
    ascent
}
