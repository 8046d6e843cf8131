//! A reduction under way, as a pass sees it.

use std::hash::Hash;

use crate::{Candidate, Oracle, Outcome, Refusal};

/// The best input so far, and the ways to propose a better one.
///
/// A candidate becomes the best if it is strictly simpler, valid and fails. A function that builds
/// candidates may return `None` for one that makes no sense.
///
/// ```
/// use nuif_reduce::{Oracle, Reducer};
///
/// let reducer = Reducer::new(|a: &(u64, u64), b| a < b).pass("lower", |reduction| {
///     let (x, y) = *reduction.best();
///     let x = reduction.lower(x.into(), |x| Some((x as u64, y))) as u64;
///     reduction.first([0, 1, y / 2], |&y| Some((x, y)));
/// });
/// let reduced = reducer.run((5_000, 80), Oracle::new(|&(x, y): &(u64, u64)| x >= 123 && y > 0))?;
/// assert_eq!(reduced.value, (123, 1));
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub struct Reduction<'a, T> {
    pub(crate) best: Candidate<T>,
    pub(crate) oracle: Oracle<'a, T>,
    is_simpler: &'a dyn Fn(&T, &T) -> bool,
}

impl<'a, T: Hash> Reduction<'a, T> {
    pub(crate) fn start(
        input: T,
        mut oracle: Oracle<'a, T>,
        is_simpler: &'a dyn Fn(&T, &T) -> bool,
    ) -> Result<Self, Refusal> {
        let best = Candidate::new(input);
        oracle.expect(&best, Outcome::Fail)?;
        Ok(Self { best, oracle, is_simpler })
    }

    /// The simplest failing input so far.
    pub fn best(&self) -> Candidate<T> {
        self.best.clone()
    }

    /// Whether the test has asked to stop, or to skip this pass. No candidate is accepted after that.
    pub fn is_stopped(&self) -> bool {
        self.oracle.should_end_pass()
    }

    /// Proposes one candidate, and says whether it is now the best.
    pub fn attempt(&mut self, candidate: T) -> bool {
        let mut candidate = Some(candidate);
        self.first([()], |()| candidate.take()).is_some()
    }

    /// Tries edits in order until one is accepted, and returns that one.
    ///
    /// Prefer this to a loop around [`attempt`](Self::attempt), since a parallel test can only start
    /// early on candidates that it is shown.
    pub fn first<E>(
        &mut self,
        edits: impl IntoIterator<Item = E>,
        mut build: impl FnMut(&E) -> Option<T>,
    ) -> Option<E> {
        let Self { best, oracle, is_simpler } = self;
        let candidates = edits.into_iter().filter_map(|edit| {
            let value = build(&edit).filter(|value| is_simpler(value, best))?;
            Some((edit, Candidate::new(value)))
        });
        let (edit, accepted, _) = oracle.find(candidates, |outcome| outcome == Outcome::Fail)?;
        oracle.accept(&accepted);
        *best = accepted;
        Some(edit)
    }

    /// Lowers a number that is now `value`, and returns where it ended.
    ///
    /// It tries 0, 1 and one less than `value`, and goes on to a binary search only if that last step is
    /// accepted, so a number that cannot move costs three tests.
    pub fn lower(&mut self, value: u128, mut build: impl FnMut(u128) -> Option<T>) -> u128 {
        let probes = [0, 1, value.saturating_sub(1)].into_iter().filter(|&probe| probe < value);
        let Some(mut high) = self.first(probes, |&probe| build(probe)) else { return value };
        let mut low = 1;
        loop {
            // Halves the number of digits first, since most numbers end small.
            let between = |&low: &u128| match high.saturating_sub(low) {
                0 | 1 => None,
                _ if high / low >= 4 => Some(low.isqrt() * high.isqrt()),
                gap => Some(low + gap / 2),
            };
            let probes =
                std::iter::successors(Some(low), |low| between(low).map(|it| it.max(low + 1)));
            let steps = probes.clone().zip(probes.skip(1));
            match self.first(steps, |&(_, probe)| build(probe)) {
                Some(step) => (low, high) = step,
                None => return high,
            }
        }
    }
}
