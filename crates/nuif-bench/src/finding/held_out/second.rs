//! Adding to a sorted list of disjoint intervals must give such a list, which covers the union.

use nuif_property::Generate;

use crate::Verdict;
use crate::finding::tester::Subject;
use crate::finding::{Task, Tester};

/// Lists up to this long are scanned, and longer ones bisected.
const SHORT: usize = 6;

/// The numbers from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, Generate)]
struct Interval {
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Generate)]
struct Insertion {
    set: Vec<Interval>,
    new: Interval,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    TouchingStaysApart,
    EndsWithFirstMerged,
    InnerOnesKept,
    ScanStopsAfterThree,
    MergesAtMostFour,
    BisectsByStart,
}

const BUGS: [Bug; 6] = [
    Bug::TouchingStaysApart,
    Bug::EndsWithFirstMerged,
    Bug::InnerOnesKept,
    Bug::ScanStopsAfterThree,
    Bug::MergesAtMostFour,
    Bug::BisectsByStart,
];

pub(super) fn tasks(tester: Tester) -> Vec<Task> {
    let task = |bug| Task::new(format!("{bug:?}"), tester.input(), move |it| judge(Some(bug), it));
    BUGS.map(task).into()
}

fn judge(bug: Option<Bug>, Insertion { set, new }: &Insertion) -> Verdict {
    if !is_set(set) || !is_set(&[*new]) {
        return Verdict::Reject;
    }
    let (parts, union) = ([&set[..], &[*new]].concat(), insert(bug, set, *new));
    // What is covered can change only at a bound, so no other number needs a look.
    let mut bounds = parts.iter().chain(&union).flat_map(|it| [it.start, it.end]);
    Verdict::of(is_set(&union) && bounds.all(|at| covers(&union, at) == covers(&parts, at)))
}

/// Whether the intervals ascend, with none empty and a gap between any two.
fn is_set(intervals: &[Interval]) -> bool {
    intervals.iter().flat_map(|it| [it.start, it.end]).is_sorted_by(|a, b| a < b)
}

fn covers(intervals: &[Interval], number: u32) -> bool {
    intervals.iter().any(|it| (it.start..it.end).contains(&number))
}

fn insert(bug: Option<Bug>, set: &[Interval], new: Interval) -> Vec<Interval> {
    let (before, rest) = set.split_at(count_before(bug, set, new.start));
    let most = if bug == Some(Bug::MergesAtMostFour) { 4 } else { rest.len() };
    let count = rest.iter().take(most).take_while(|it| it.start <= new.end).count();
    let (merged, after) = rest.split_at(count);
    let last = if bug == Some(Bug::EndsWithFirstMerged) { merged.first() } else { merged.last() };
    let joined = Interval {
        start: merged.first().map_or(new.start, |it| it.start.min(new.start)),
        end: last.map_or(new.end, |it| it.end.max(new.end)),
    };
    let kept = match merged {
        [_, inner @ .., _] if bug == Some(Bug::InnerOnesKept) => inner,
        _ => &[],
    };
    [before, &[joined], kept, after].concat()
}

/// How many intervals end before `start` without touching it.
fn count_before(bug: Option<Bug>, set: &[Interval], start: u32) -> usize {
    let is_before = |it: &Interval| match bug {
        Some(Bug::TouchingStaysApart) => it.end <= start,
        Some(Bug::BisectsByStart) if set.len() > SHORT => it.start < start,
        _ => it.end < start,
    };
    if set.len() > SHORT {
        return set.partition_point(is_before);
    }
    let most = if bug == Some(Bug::ScanStopsAfterThree) { 3 } else { SHORT };
    set.iter().take(most).take_while(|it| is_before(it)).count()
}

impl Subject for Insertion {
    /// Lists are kept short, since nearly all of proptest's default length would be rejected.
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
        use proptest::collection::vec;
        use proptest::prelude::*;

        let intervals = || any::<(u32, u32)>().prop_map(|(start, end)| Interval { start, end });
        (vec(intervals(), 0..10), intervals()).prop_map(|(set, new)| Self { set, new }).boxed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every insertion into `len` evenly spaced intervals, at every place relative to their bounds.
    fn insertions(len: u32) -> impl Iterator<Item = Insertion> {
        let set =
            Vec::from_iter((0..len).map(|at| Interval { start: 6 * at + 2, end: 6 * at + 5 }));
        let ends = 1..=6 * len + 1;
        let all = ends.flat_map(|end| (0..end).map(move |start| Interval { start, end }));
        all.map(move |new| Insertion { set: set.clone(), new })
    }

    #[test]
    fn the_correct_code_passes() {
        for insertion in (0..=8).flat_map(insertions) {
            assert_eq!(judge(None, &insertion), Verdict::Pass, "{insertion:?}");
        }
    }

    #[test]
    fn each_bug_has_a_witness() {
        let least_size = |bug| {
            (0..=8).find(|len| insertions(*len).any(|it| judge(Some(bug), &it) == Verdict::Fail))
        };
        assert_eq!(BUGS.map(least_size), [1, 2, 3, 4, 5, 7].map(Some));
    }
}
