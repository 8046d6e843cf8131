//! Adaptive searches, which take about log m attempts to make m steps.

use super::Shrinker;
use super::pace::{Guess, stride};
use super::shrinker::Attempt;

/// How many neighbours of a refused value are tried in its place.
const PAST_FILTER: u128 = 64;
const PAST_ASSUMPTION: u128 = 3;

/// Applies an edit to as many of `count` items as it can, and at most to `limit`. Says whether any.
///
/// It works back from the last item, since later choices depend on earlier ones. `edit` gets all the
/// items to edit, those accepted before among them.
pub(super) fn sweep<'a>(
    shrinker: &mut Shrinker,
    count: usize,
    limit: usize,
    edit: impl Fn(&[usize]) -> Guess<'a>,
) -> bool {
    let mut chosen: Vec<usize> = Vec::new();
    let (mut end, mut misses) = (count, 0);
    while end > 0 && chosen.len() < limit && !shrinker.is_over() {
        let settled = chosen.len();
        let mut accepts = |run: usize| {
            chosen.truncate(settled);
            chosen.extend(end - run..end);
            shrinker.accepts(edit(&chosen))
        };
        let most = end.min(limit - settled);
        let run = if misses == 0 && accepts(most) {
            most
        } else if accepts(1) {
            longest_run(1, if misses == 0 { most } else { most + 1 }, accepts)
        } else {
            0
        };
        chosen.truncate(settled);
        chosen.extend(end - run..end);
        misses = if run == 0 { misses + 1 } else { 0 };
        end = end.saturating_sub(run + 1 + stride(misses));
    }
    !chosen.is_empty()
}

/// Lowers a distance where the accepted ones lie scattered, at most `gap` apart.
pub(super) fn lower_scattered(
    shrinker: &mut Shrinker,
    mut accepted: u128,
    gap: u128,
    attempt: impl Fn(&mut Shrinker, u128) -> Attempt,
) {
    let (mut floor, mut start) = (0, 0);
    while floor < accepted {
        let end = accepted.min(start + gap);
        match (start..end).find(|at| attempt(shrinker, *at) == Attempt::Accepted) {
            Some(_) if start == floor => return,
            Some(found) => accepted = found,
            None => floor = end,
        }
        start = if accepted - floor < 2 * gap { floor } else { floor.midpoint(accepted - gap) };
    }
}

/// Lowers a distance as far as `attempt` accepts. It is quick when the distance is stuck, when
/// it can fall to almost nothing, and when it can fall only a little.
pub(super) fn lower(
    shrinker: &mut Shrinker,
    distance: u128,
    mut attempt: impl FnMut(&mut Shrinker, u128) -> Attempt,
) {
    let mut range = Bracket { refused: None, accepted: distance };
    let mut probe =
        |range: &mut Bracket, wanted: u128| range.probe(wanted, |at| attempt(shrinker, at));
    if probe(&mut range, 0) || probe(&mut range, 1) {
        return;
    }
    if probe(&mut range, distance / 2) {
        // The bound may be of any magnitude: find its exponent first.
        let mut guess: u128 = 2;
        while guess < range.accepted && !probe(&mut range, guess) {
            guess = guess.saturating_mul(guess);
        }
        while let Some(middle) = range.geometric_middle() {
            probe(&mut range, middle);
        }
    } else if !probe(&mut range, distance.saturating_sub(1)) {
        return;
    } else {
        let mut step: u128 = 2;
        while step < distance / 2 && probe(&mut range, distance - step) {
            step = step.saturating_mul(step * 2);
        }
    }
    while let Some(middle) = range.middle() {
        probe(&mut range, middle);
    }
}

/// The longest run that is accepted, given one that is and one that is not.
pub(super) fn longest_run(
    mut accepted: usize,
    mut refused: usize,
    mut accepts: impl FnMut(usize) -> bool,
) -> usize {
    while accepted + 1 < refused {
        let middle = accepted.midpoint(refused);
        *if accepts(middle) { &mut accepted } else { &mut refused } = middle;
    }
    accepted
}

/// The least accepted distance so far, and the greatest refused one below it.
struct Bracket {
    refused: Option<u128>,
    accepted: u128,
}

impl Bracket {
    /// Tries a distance inside the bracket, or a little less if a filter refuses it.
    fn probe(&mut self, wanted: u128, mut attempt: impl FnMut(u128) -> Attempt) -> bool {
        let floor = self.refused.map_or(0, |refused| refused + 1);
        if !(floor..self.accepted).contains(&wanted) {
            return false;
        }
        for distance in (floor..=wanted).rev() {
            match attempt(distance) {
                Attempt::Accepted => {
                    self.accepted = distance;
                    return true;
                }
                Attempt::Filtered if wanted - distance < PAST_FILTER => {}
                Attempt::Assumed if wanted - distance < PAST_ASSUMPTION => {}
                _ => break,
            }
        }
        self.refused = Some(wanted);
        false
    }

    fn middle(&self) -> Option<u128> {
        let refused = self.refused?;
        (refused + 1 < self.accepted).then(|| refused.midpoint(self.accepted))
    }

    fn geometric_middle(&self) -> Option<u128> {
        let (low, high) = (self.refused?.max(1).ilog2(), self.accepted.ilog2());
        (low + 2 < high).then(|| 1 << low.midpoint(high))
    }
}
