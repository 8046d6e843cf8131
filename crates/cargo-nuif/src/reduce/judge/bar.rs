//! How often a candidate must be interesting to be accepted.

use std::fmt;

use nuif_reduce::Outcome;

use super::sample::Rate;

/// The runs in which a flaky script gets to find a candidate interesting.
const TRIAL: usize = 10;
/// The runs that measure a rate. They are fresh ones, since a trial that was passed flatters.
pub(super) const MEASUREMENT: usize = 2 * TRIAL;

/// So many interesting runs out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bar {
    hits: usize,
    runs: usize,
}

#[derive(Debug, PartialEq)]
pub(super) enum Ruling {
    Clears,
    FallsShort,
    /// No ruling can come before this many more runs.
    Needs(usize),
}

impl Bar {
    /// For a script that has never contradicted itself.
    pub(super) const TRUSTING: Self = Self { hits: 1, runs: 1 };
    pub(super) const LOWEST: Self = Self { hits: 1, runs: TRIAL };
    /// The highest that suits a rate of nine in ten, which one measurement may take for always.
    pub(super) const HIGH: Self = Self { hits: 7, runs: TRIAL };

    /// The highest bar that candidates with this rate clear about nine times in ten.
    pub(super) fn suiting(rate: Rate) -> Self {
        let chance = rate.hits as f64 / rate.runs.max(1) as f64;
        let mean = chance * TRIAL as f64;
        let deviation = (mean * (1.0 - chance)).sqrt();
        Self { hits: ((mean - 1.5 * deviation) as usize).max(1), runs: TRIAL }
    }

    /// A candidate must pass a trial and, unless that allowed no miss, a measurement as well.
    pub(super) fn rule(self, outcomes: &[Outcome]) -> Ruling {
        let (trial, measurement) = outcomes.split_at(self.runs.min(outcomes.len()));
        let measurement = &measurement[..MEASUREMENT.min(measurement.len())];
        match self.count(Rate::of(trial)) {
            Ruling::Clears if self.allows_misses() => self.doubled().count(Rate::of(measurement)),
            ruling => ruling,
        }
    }

    /// Whether a measurement bears out a trial at this bar.
    pub(super) fn is_borne_out(self, rate: Rate) -> bool {
        self.doubled().count(rate) == Ruling::Clears
    }

    /// The bar once a candidate with these outcomes is the best. It never falls, so the reduction
    /// moves toward candidates that fail more often.
    pub(super) fn raised(self, outcomes: &[Outcome]) -> Self {
        match outcomes.get(self.runs..) {
            Some(measurement) if self.allows_misses() => {
                self.max(Self::suiting(Rate::of(measurement)))
            }
            _ => self,
        }
    }

    pub(super) fn allows_misses(self) -> bool {
        self.hits < self.runs
    }

    fn doubled(self) -> Self {
        Self { hits: 2 * self.hits - 1, runs: MEASUREMENT }
    }

    fn count(self, rate: Rate) -> Ruling {
        match (self.runs - self.hits).checked_sub(rate.misses()) {
            None => Ruling::FallsShort,
            Some(_) if rate.runs >= self.runs => Ruling::Clears,
            Some(spare_misses) => Ruling::Needs((spare_misses + 1).min(self.runs - rate.runs)),
        }
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { hits, runs } if hits == runs => write!(f, "{runs} times in a row"),
            Self { hits, runs } => write!(f, "in {hits} of {runs} runs"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes(pattern: &str) -> Vec<Outcome> {
        pattern.chars().map(|run| (run == 'x').into()).collect()
    }

    #[test]
    fn one_lucky_run_is_not_enough() {
        let lucky = format!("x{}", ".".repeat(28));
        assert_eq!(Bar::LOWEST.rule(&outcomes(&lucky)), Ruling::Needs(1));
        assert_eq!(Bar::LOWEST.rule(&outcomes(&format!("{lucky}."))), Ruling::FallsShort);
        assert_eq!(Bar::LOWEST.rule(&outcomes(&format!("{lucky}x"))), Ruling::Clears);
    }

    #[test]
    fn the_bar_rises_with_the_rate_and_never_falls() {
        let hits = [0, 6, 10, 14, 18, 20].map(|hits| Bar::suiting(Rate { hits, runs: 20 }).hits);
        assert_eq!(hits, [1, 1, 2, 4, 7, 10]);
        assert_eq!(Bar::HIGH.raised(&outcomes(&"x.".repeat(15))), Bar::HIGH);
        let highest = Bar::LOWEST.raised(&outcomes(&"x".repeat(30)));
        assert_eq!(highest.rule(&outcomes("xxx.")), Ruling::FallsShort);
        assert_eq!(highest.rule(&outcomes(&"x".repeat(10))), Ruling::Clears);
    }
}
