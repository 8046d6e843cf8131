//! What a gain may cost in the rate of a flaky failure.
//!
//! A bar must let most good candidates through, so it also lets through many that fail half as
//! often. That is a fair price for a large gain, but not for the last byte of a loop's bound.

use nuif_reduce::Outcome;

use super::bar::Ruling;
use super::sample::Rate;

/// A gain is large if it takes off one part in so many.
const LARGE: usize = 4;
/// Runs are added so many at a time, so that the ruling does not depend on the number of jobs.
const BATCH: usize = 10;
const MOST_RUNS: usize = 80;
/// The odds at which the runs have shown that the rate has held, and that it has halved.
const HELD: f64 = 100.0;
const HALVED: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gain {
    None,
    Small,
    Large,
}

impl Gain {
    pub(super) fn between(old_size: usize, new_size: usize) -> Self {
        match old_size.saturating_sub(new_size) {
            0 => Self::None,
            saved if saved * LARGE < old_size => Self::Small,
            _ => Self::Large,
        }
    }
}

/// How often the best input is interesting. It pools the runs of all inputs since the rate last
/// fell, so that neither one unlucky sample nor many small steps can wear it down.
#[derive(Clone, Copy, Default)]
pub(super) struct UsualRate(pub(super) Rate);

impl UsualRate {
    /// Wald's sequential test, between the usual rate and half of it.
    pub(super) fn rule(self, outcomes: &[Outcome]) -> Ruling {
        let whole = outcomes.len() / BATCH * BATCH;
        match self.odds(Rate::of(&outcomes[..whole])) {
            HELD.. => Ruling::Clears,
            ..HALVED => Ruling::FallsShort,
            _ if whole < MOST_RUNS => Ruling::Needs(whole + BATCH - outcomes.len()),
            1.0.. => Ruling::Clears,
            _ => Ruling::FallsShort,
        }
    }

    /// Takes in the runs of a new best input.
    pub(super) fn follow(&mut self, rate: Rate) {
        let earlier = if self.odds(rate) < 1.0 { Rate::default() } else { self.0 };
        self.0 = Rate { hits: earlier.hits + rate.hits, runs: earlier.runs + rate.runs };
    }

    /// How many times likelier these runs are at the usual rate than at half of it.
    fn odds(self, rate: Rate) -> f64 {
        // One more hit and one more miss keep the chance away from 0 and 1.
        let chance = (self.0.hits + 1) as f64 / (self.0.runs + 2) as f64;
        let of_a_miss = (1.0 - chance) / (1.0 - chance / 2.0);
        2f64.powi(rate.hits as i32) * of_a_miss.powi(rate.misses() as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(hits: usize, pattern: &str, times: usize) -> Ruling {
        let outcomes = Vec::from_iter(pattern.repeat(times).chars().map(|run| (run == 'x').into()));
        UsualRate(Rate { hits, runs: 100 }).rule(&outcomes)
    }

    #[test]
    fn runs_are_added_until_they_tell_the_usual_rate_from_half_of_it() {
        assert_eq!(rule(63, "xx.", 10), Ruling::Clears);
        assert_eq!(rule(63, "x...", 8), Ruling::FallsShort);
        assert_eq!(rule(63, "x.", 16), Ruling::Needs(8));
        assert_eq!(rule(10, "x.........", 7), Ruling::Needs(10));
        assert_eq!(rule(10, "x.........", 8), Ruling::Clears);
    }

    #[test]
    fn the_usual_rate_is_pooled_until_it_falls() {
        let mut usual = UsualRate(Rate { hits: 12, runs: 20 });
        usual.follow(Rate { hits: 16, runs: 30 });
        assert_eq!((usual.0.hits, usual.0.runs), (28, 50));
        usual.follow(Rate { hits: 8, runs: 30 });
        assert_eq!((usual.0.hits, usual.0.runs), (8, 30));
    }
}
