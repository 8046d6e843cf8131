//! The typed choices from which every value is made.

use super::plan::Planned;
use super::{Source, usage_error};
use crate::sample::Sampler;
use crate::tape::{Alphabet, Kind, Precision, char_at};

/// The odds of a set of alternatives.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Odds<'a> {
    Even(usize),
    Weighted(&'a [u32]),
    /// Sampled by weight, but a replay may ask for an alternative whose weight is now zero.
    Favouring(&'a [u32]),
}

impl Odds<'_> {
    #[inline]
    fn len(self) -> usize {
        match self {
            Self::Even(count) => count,
            Self::Weighted(weights) | Self::Favouring(weights) => weights.len(),
        }
    }

    fn allows(self, index: usize) -> bool {
        match self {
            Self::Even(count) => index < count,
            Self::Weighted(weights) | Self::Favouring(weights) => {
                weights.get(index).is_some_and(|weight| *weight > 0)
            }
        }
    }

    fn takes_any(self, planned: i128) -> bool {
        matches!(self, Self::Favouring(weights) if (0..weights.len() as i128).contains(&planned))
    }

    fn first(self) -> usize {
        (0..self.len()).find(|index| self.allows(*index)).unwrap_or(0)
    }

    #[inline]
    fn sample(self, sampler: &mut Sampler) -> usize {
        let weights = match self {
            Self::Even(count) => return sampler.ticket(count, count as u64) as usize,
            Self::Weighted(weights) | Self::Favouring(weights) => weights,
        };
        let total = weights.iter().map(|weight| u64::from(*weight)).sum();
        let mut ticket = sampler.ticket(weights.len(), total);
        let mut index = 0;
        while ticket >= u64::from(weights[index]) {
            ticket -= u64::from(weights[index]);
            index += 1;
        }
        index
    }

    #[inline]
    #[track_caller]
    pub(crate) fn checked(self, call: &str) -> Self {
        match self {
            Self::Even(0) | Self::Weighted([]) => {
                usage_error(call, "there is nothing to choose from")
            }
            Self::Weighted(_) if !self.allows(self.first()) => {
                usage_error(call, "every weight is zero")
            }
            _ => self,
        }
    }
}

impl Source {
    /// Chooses one of `count` alternatives. Shrinks towards 0.
    #[inline]
    #[track_caller]
    pub fn branch(&mut self, count: usize) -> usize {
        self.choose_branch(Odds::Even(count).checked("branch"), None)
    }

    /// Chooses an index with odds in proportion to its weight. A weight of 0 is never chosen.
    #[track_caller]
    pub fn weighted_branch(&mut self, weights: &[u32]) -> usize {
        self.choose_branch(Odds::Weighted(weights).checked("weighted_branch"), None)
    }

    /// Chooses as [`Source::weighted_branch`] does and builds that alternative in a span of its
    /// own, which shrinking can exchange for another.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let sizes = from_fn(|src| {
    ///     src.variant(&[1, 9], |src, index| (index == 1).then(|| ints(1..=9u8).generate(src)))
    /// });
    /// assert_eq!(Runner::new().find(sizes, Option::is_some), Some(Some(1)));
    /// ```
    #[track_caller]
    pub fn variant<T>(&mut self, weights: &[u32], build: impl FnOnce(&mut Self, usize) -> T) -> T {
        self.choose_variant(Odds::Weighted(weights).checked("variant"), None, build)
    }

    /// True with the given probability. Shrinks towards false.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        if !(0.0..=1.0).contains(&probability) {
            usage_error("chance", format_args!("{probability} is not between 0 and 1"));
        }
        let (min, max) = (i128::from(probability == 1.0), i128::from(probability > 0.0));
        let planned = self.planned(Kind::Flag, min, max);
        let value = match planned {
            Planned::Random => i128::from(self.sampler.chance(probability)),
            Planned::Value(value) => value.clamp(min, max),
            Planned::Missing => min,
        };
        self.record(Kind::Flag, planned, value, min, max);
        value == 1
    }

    /// `way_out` names an alternative that does not recur, for when the choices or the budget of a
    /// recursive value run out.
    #[inline]
    pub(crate) fn choose_branch(
        &mut self,
        odds: Odds<'_>,
        way_out: Option<fn() -> usize>,
    ) -> usize {
        let max = odds.len() as i128 - 1;
        let planned = self.planned(Kind::Branch, 0, max);
        let index = match (planned, way_out) {
            (Planned::Random, Some(way_out)) if self.sampler.is_winding_down() => way_out(),
            (Planned::Random, _) => odds.sample(&mut self.sampler),
            (Planned::Value(value), _) if odds.takes_any(value) => value as usize,
            (Planned::Value(value @ 0..), _) => {
                let highest = value.min(max) as usize;
                (0..=highest).rfind(|index| odds.allows(*index)).unwrap_or_else(|| odds.first())
            }
            (_, Some(way_out)) => way_out(),
            (_, None) => odds.first(),
        };
        if self.recorder.is_some() {
            self.record(Kind::Branch, planned, index as i128, odds.first() as i128, max);
        }
        index
    }

    #[inline]
    pub(crate) fn choose_variant<T>(
        &mut self,
        odds: Odds<'_>,
        way_out: Option<fn() -> usize>,
        build: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let index = self.choose_branch(odds, way_out);
        let outer = self.descend();
        let value = build(self, index);
        self.depth = outer;
        value
    }

    /// `kind` is [`Kind::Integer`] or [`Kind::Unsigned`].
    #[inline(always)]
    pub(crate) fn choose_integer(&mut self, kind: Kind, min: i128, max: i128) -> i128 {
        let origin = match kind {
            Kind::Integer if max < 0 => max,
            Kind::Integer if min < 0 => 0,
            _ => min,
        };
        if self.recorder.is_some() {
            return self.record_integer(kind, origin, min, max);
        }
        self.spend(1);
        self.sampler.integer(origin, min, max)
    }

    /// Kept apart, so that the path of a fresh case is small enough to inline.
    fn record_integer(&mut self, kind: Kind, origin: i128, min: i128, max: i128) -> i128 {
        let planned = self.planned(kind, min, max);
        let value = match planned {
            Planned::Random => self.sampler.integer(origin, min, max),
            Planned::Value(value) => value.clamp(min, max),
            Planned::Missing => origin,
        };
        self.record(kind, planned, value, min, max);
        value
    }

    /// The bits of a float whose key lies between `min` and `max`.
    pub(crate) fn choose_float(&mut self, precision: Precision, min: i128, max: i128) -> u64 {
        let kind = match precision {
            Precision::Single => Kind::Float32,
            Precision::Double => Kind::Float,
        };
        let planned = self.planned(kind, min, max);
        let key = match planned {
            Planned::Random => self.sampler.float(precision, min, max),
            Planned::Value(key) if (min..=max).contains(&key) => key,
            _ => precision.origin(min, max),
        };
        self.record(kind, planned, key, min, max);
        precision.bits(key)
    }

    /// A member of the alphabet, or any character if there is none.
    #[inline]
    pub(crate) fn choose_char(&mut self, alphabet: Option<&Alphabet>) -> char {
        let (min, max) = match alphabet {
            Some(alphabet) => alphabet.bounds(),
            None => (0, Alphabet::LAST),
        };
        let planned = self.planned(Kind::Char, min as i128, max as i128);
        let position = match (planned, alphabet) {
            (Planned::Random, None) => self.sampler.any_char(),
            (Planned::Random, Some(alphabet)) => self.sampler.char_in(alphabet),
            (Planned::Value(value), _) => {
                let position = value.clamp(min.into(), max.into()) as u32;
                alphabet.map_or(position, |alphabet| alphabet.snap(position))
            }
            (Planned::Missing, _) => min,
        };
        self.record(Kind::Char, planned, position as i128, min as i128, max as i128);
        char_at(position)
    }

    /// Builds a value. If a value of the same `name` is already under construction,
    /// this is recursion, and the sampler sees to it that it ends.
    pub(crate) fn recursive<T>(
        &mut self,
        name: &'static str,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.sampler.outer();
        self.sampler.open_type(name);
        let value = build(self);
        self.sampler.restore(outer);
        value
    }
}
