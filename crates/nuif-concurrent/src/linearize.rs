//! The search for an order of calls that explains their results, after Wing and Gong, and Lowe.

use std::collections::HashSet;
use std::hash::Hash;

use crate::history::Call;

/// The most states that one search visits. A state is a model, and how many calls of each thread led to it.
pub(crate) const MOST_STATES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Explained,
    Unexplained,
    TooManyStates,
}

/// Whether the calls give their results on the model in some order in which a call that had returned before
/// another began comes first.
pub(crate) fn linearize<Op, Out: PartialEq, Model: Clone + Eq + Hash>(
    threads: &[Vec<Call<'_, Op, Out>>],
    model: Model,
    apply: &impl Fn(&mut Model, &Op) -> Out,
) -> Verdict {
    let mut pending = vec![(vec![0; threads.len()], model)];
    let mut seen = HashSet::new();
    while let Some((done, model)) = pending.pop() {
        let next = |thread: usize| Some((thread, threads[thread].get(done[thread])?));
        let mut next = Vec::from_iter((0..threads.len()).filter_map(next));
        let Some(first_end) = next.iter().map(|(_, call)| call.end).min() else {
            return Verdict::Explained;
        };
        next.retain(|(_, call)| call.start < first_end);
        // The call that returned first is the likeliest to have taken effect first, and is tried first.
        next.sort_by_key(|(_, call)| std::cmp::Reverse(call.end));
        for (thread, call) in next {
            let mut state = (done.clone(), model.clone());
            state.0[thread] += 1;
            if apply(&mut state.1, call.operation) == *call.result && seen.insert(state.clone()) {
                pending.push(state);
            }
        }
        if seen.len() > MOST_STATES {
            return Verdict::TooManyStates;
        }
    }
    Verdict::Unexplained
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use nuif_property::prelude::*;

    use super::*;

    /// A register: each operation writes its number and gives back the one before.
    fn swap(register: &mut u8, new: &u8) -> u8 {
        std::mem::replace(register, *new)
    }

    /// Tries every order, and remembers nothing.
    fn by_brute_force(threads: &[&[Call<'_, u8, u8>]], register: u8) -> bool {
        let can_be_first =
            |call: &Call<u8, u8>| threads.iter().copied().flatten().all(|it| call.start < it.end);
        threads.iter().all(|calls| calls.is_empty())
            || (0..threads.len()).any(|thread| {
                let mut rest = threads.to_vec();
                rest[thread].split_off_first().is_some_and(|call| {
                    can_be_first(call)
                        && *call.result == register
                        && by_brute_force(&rest, *call.operation)
                })
            })
    }

    #[test]
    fn it_agrees_with_trying_every_order() {
        let calls = vecs((ints(0..2u8), ints(0..2u8), ints(0..3usize), ints(1..6usize))).len(..=3);
        let explained = Cell::new(0);
        Runner::new().seed(1).cases(2_000).check_with(vecs(calls).len(2..=3), |drawn| {
            let threads = Vec::from_iter(drawn.iter().map(|calls| {
                let mut time = 0;
                Vec::from_iter(calls.iter().map(|(operation, result, gap, length)| {
                    let start = time + 2 * gap;
                    time = start + 2 * length;
                    Call { operation, result, start, end: time - 1 }
                }))
            }));
            let expected = by_brute_force(&Vec::from_iter(threads.iter().map(Vec::as_slice)), 0);
            explained.set(explained.get() + usize::from(expected));
            assert_eq!(linearize(&threads, 0, &swap) == Verdict::Explained, expected);
        });
        assert!((200..1_800).contains(&explained.get()), "{explained:?}");
    }

    /// Four threads of eight calls, each at once with the others' calls of its number. The last result is wrong.
    fn overlapping<'a>(operations: &'a [u8; 4]) -> Vec<Vec<Call<'a, u8, u8>>> {
        let thread = |operation| {
            let call = |index: usize| Call {
                operation,
                result: if index < 7 { &0 } else { &1 },
                start: 2 * index,
                end: 2 * index + 3,
            };
            (0..8).map(call).collect()
        };
        operations.iter().map(thread).collect()
    }

    #[test]
    fn a_state_is_visited_once() {
        let applied = Cell::new(0);
        let add = |sum: &mut u8, amount: &u8| {
            applied.set(applied.get() + 1);
            *sum += amount;
            0
        };
        assert_eq!(linearize(&overlapping(&[1, 2, 3, 4]), 0, &add), Verdict::Unexplained);
        assert!(applied.get() <= 4 * 9usize.pow(4), "{applied:?}");
    }

    #[test]
    fn a_model_that_remembers_every_order_meets_the_limit() {
        let append = |log: &mut u64, digit: &u8| {
            *log = log.wrapping_mul(4) + u64::from(*digit);
            0
        };
        assert_eq!(linearize(&overlapping(&[0, 1, 2, 3]), 0, &append), Verdict::TooManyStates);
    }
}
