//! The properties and minima of the challenges, for any peer's generators.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::libraries::Challenge;
use crate::problems::faults::{self, Expr, Heap};
use crate::{CASES, Input, Probe, Run, Verdict};

/// The inputs of the challenges. A peer leaves out those that would need a shrinker by hand.
pub(super) struct Inputs {
    pub(super) list: Input<Vec<i64>>,
    pub(super) lists: Input<Vec<Vec<i64>>>,
    pub(super) five_lists: Input<[Vec<i16>; 5]>,
    pub(super) positives: Input<(i32, i32)>,
    pub(super) list_and_index: Input<(Vec<i64>, usize)>,
    pub(super) expression: Option<Input<Expr>>,
    pub(super) sized_list: Option<Input<Vec<u32>>>,
    pub(super) heap: Option<Input<Heap>>,
    pub(super) indexes: Option<Input<Vec<usize>>>,
}

/// The filter of `bound5`.
pub(super) fn is_bounded(list: &[i16]) -> bool {
    faults::sum(list) < 256
}

impl Inputs {
    pub(super) fn challenges(self) -> Vec<Challenge> {
        let Self { list, lists, five_lists, positives, list_and_index, .. } = &self;
        let mut challenges = vec![
            challenge(
                "reverse",
                list,
                |list| Some(faults::is_no_palindrome(list)),
                |list| *list == [0, 1],
            ),
            challenge("bound5", five_lists, overflows, faults::is_least_overflow),
            challenge(
                "large_union_list",
                lists,
                |lists| Some(faults::distinct(&lists.concat()) >= 5),
                |lists| *lists == [[0, 1, -1, 2, -2]],
            ),
            challenge("diff_zero", positives, |pair| differ(pair, 0..=0), |pair| *pair == (10, 10)),
            challenge("diff_small", positives, |pair| differ(pair, 1..=4), |pair| *pair == (10, 6)),
            challenge("diff_one", positives, |pair| differ(pair, 1..=1), |pair| *pair == (10, 9)),
            challenge("deletion", list_and_index, survives_removal, |input| {
                *input == (vec![0, 0], 0)
            }),
            challenge(
                "distinct",
                list,
                |list| Some(faults::distinct(list) >= 3),
                |list| matches!(list[..], [0, 1, -1 | 2]),
            ),
            challenge(
                "nestedlists",
                lists,
                |lists| Some(lists.concat().len() > 10),
                |lists| *lists == [[0; 11]],
            ),
        ];
        challenges.extend(self.expression.map(|input| {
            challenge("calculator", &input, divides_by_zero, |tree| *tree == Expr::least_failing())
        }));
        challenges.extend(self.sized_list.map(|input| {
            challenge(
                "lengthlist",
                &input,
                |list| Some(list.iter().any(|n| *n >= 900)),
                |list| *list == [900],
            )
        }));
        challenges.extend(self.heap.map(|input| {
            challenge(
                "binheap",
                &input,
                |heap| Some(faults::is_missorted(heap)),
                |heap| *heap == faults::least_missorted(),
            )
        }));
        challenges.extend(self.indexes.map(|input| {
            challenge("coupling", &input, |list| is_coupled(list), |list| *list == [1, 0])
        }));
        challenges
    }
}

/// `fails` gives `None` for a value that breaks an assumption.
fn challenge<T: Debug + 'static>(
    name: &'static str,
    input: &Input<T>,
    fails: fn(&T) -> Option<bool>,
    is_minimal: fn(&T) -> bool,
) -> Challenge {
    let input = input.clone();
    let trial = move |seed| {
        let probe = Rc::new(Probe::default());
        let watcher = Rc::clone(&probe);
        input.check(Run { seed, cases: Some(CASES) }, move |value| {
            let fails = fails(value);
            watcher.fails(value, |_| fails == Some(true), is_minimal);
            fails.map_or(Verdict::Reject, |fails| if fails { Verdict::Fail } else { Verdict::Pass })
        });
        probe.finish()
    };
    Challenge { name, trial: Box::new(trial) }
}

// The assumptions here and in `differ` and `survives_removal` include the generator's bounds, for a
// peer that can only reject.
fn overflows(lists: &[Vec<i16>; 5]) -> Option<bool> {
    lists.iter().all(|list| is_bounded(list)).then(|| faults::overflows(lists))
}

fn differ(&(a, b): &(i32, i32), gap: RangeInclusive<u32>) -> Option<bool> {
    (a > 0 && b > 0).then(|| a >= 10 && gap.contains(&a.abs_diff(b)))
}

fn survives_removal((list, index): &(Vec<i64>, usize)) -> Option<bool> {
    (*index <= 10 && *index < list.len()).then(|| faults::survives_removal(list, *index))
}

fn divides_by_zero(tree: &Expr) -> Option<bool> {
    (!tree.has_literal_zero_divisor()).then(|| tree.evaluate().is_none())
}

fn is_coupled(list: &[usize]) -> Option<bool> {
    list.iter().all(|next| *next < list.len()).then(|| faults::has_couple(list))
}
