//! Random values for fresh cases. Nothing here reaches the tape but the values themselves, so
//! these rules can change without touching stored cases.

mod echoes;
mod numbers;
mod random;
mod recursion;
mod sizes;
mod span;
mod swarm;
mod text;
#[cfg(feature = "arbitrary")]
mod unstructured;

use serde::{Deserialize, Serialize};

pub(crate) use self::echoes::Sort;
use self::echoes::{Answer, Echoes, OpenValue, Question};
pub(crate) use self::random::{Random, mix};
pub(crate) use self::sizes::{Nesting, longest};
use super::{Elements, Odds};
use crate::tape::{Alphabet, Precision};

/// A chance is drawn as one of this many tickets, as many as a probability tells apart.
const TICKETS: u64 = 1 << 53;

/// Everything that decides a fresh case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CaseSeed {
    pub(crate) bits: u64,
    /// How many cases came before. The first ones are small, as their failures shrink cheaply.
    pub(crate) index: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Sampler {
    pub(crate) random: Random,
    numbers: numbers::Numbers,
    text: text::Text,
    pub(crate) sizes: sizes::Sizes,
    pub(crate) swarm: swarm::Swarm,
    echoes: Echoes,
}

/// A method that starts with `new_` takes no notice of echoes.
impl Sampler {
    #[inline(always)]
    pub(super) fn start(&mut self, seed: CaseSeed) {
        self.random = Random::new(seed.bits);
        // These bits hold for the whole case. Each part reads a few, to choose its habits.
        let style = self.random.bits();
        self.numbers.start(style);
        self.text.start(style);
        self.swarm.start(style);
        self.echoes.start(style);
        self.sizes.start(seed.index);
    }

    #[inline]
    pub(super) fn integer(&mut self, origin: i128, min: i128, max: i128) -> i128 {
        let fits = |value: i128| min <= value && value <= max;
        self.answer(|| Question::Integer, fits, |it| it.new_integer(origin, min, max))
    }

    #[inline(always)]
    pub(crate) fn new_integer(&mut self, origin: i128, min: i128, max: i128) -> i128 {
        self.numbers.integer(&mut self.random, origin, min, max)
    }

    /// The key of a float between two keys.
    pub(crate) fn float(&mut self, precision: Precision, min: i128, max: i128) -> i128 {
        self.answer(
            || Question::Float(precision),
            |key| (min..=max).contains(&key),
            |it| it.numbers.float(&mut it.random, precision, min, max),
        )
    }

    pub(super) fn character(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        let fits = |position: i128| text::allows(alphabet, position as u32);
        self.answer(|| Question::Character, fits, |it| it.new_character(alphabet).into()) as u32
    }

    #[inline(always)]
    pub(crate) fn new_character(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        self.text.character(&mut self.random, alphabet)
    }

    pub(crate) fn length(&mut self, min: usize, max: usize, elements: Elements) -> usize {
        if self.swarm.is_retrying() {
            self.sizes.stop_filling();
        }
        let length = self.answer(
            || Question::Length,
            |length| (min..=longest(min, max)).contains(&(length as usize)),
            |it| it.sizes.length(&mut it.random, min, max, elements) as i128,
        ) as usize;
        self.sizes.note_length(min, length);
        length
    }

    pub(super) fn branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        let question = || Question::Branch(hash_of(odds));
        let fits = |index: i128| odds.allows(index as usize);
        self.answer(question, fits, |it| it.new_branch(odds, way_out) as i128) as usize
    }

    #[inline(always)]
    pub(crate) fn new_branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        let recursion = &self.sizes.recursion;
        let weights = match (odds, way_out) {
            // On a spine, the choice is between a leaf and a node, or between `None` and `Some`.
            (_, Some(_)) if recursion.is_diving() && odds.allows(1) => return 1,
            (_, Some(way_out)) if recursion.is_winding_down() => return way_out(),
            (Odds::Even(count), _) => {
                return self.swarm.ticket(&mut self.random, count, count as u64) as usize;
            }
            (Odds::Weighted(weights) | Odds::Favouring(weights), _) => weights,
        };
        // A loop, since an unoptimised `sum` costs more than all the rest.
        let (mut total, mut rest) = (0, weights);
        while let [weight, later @ ..] = rest {
            (total, rest) = (total + *weight as u64, later);
        }
        let ticket = self.swarm.ticket(&mut self.random, weights.len(), total);
        // This does not stop at the answer, since a branch on a random number is mispredicted.
        let (mut index, mut passed, mut rest) = (0, 0, weights);
        while let [weight, later @ ..] = rest {
            (passed, rest) = (passed + *weight as u64, later);
            index += (passed <= ticket) as usize;
        }
        index
    }

    pub(super) fn chance(&mut self, probability: f64) -> bool {
        let question = || Question::Chance(mix(probability.to_bits()) as u32);
        let fits = |flag: i128| if flag == 1 { probability > 0.0 } else { probability < 1.0 };
        self.answer(question, fits, |it| it.new_chance(probability).into()) == 1
    }

    #[inline(always)]
    pub(crate) fn new_chance(&mut self, probability: f64) -> bool {
        self.swarm.ticket(&mut self.random, 2, TICKETS) < (probability * TICKETS as f64) as u64
    }

    /// An index into a pool. New entries are favoured: bugs need several steps on one thing.
    pub(super) fn pool_index(&mut self, len: usize) -> usize {
        let recent = if self.random.below(4) == 0 { len.min(2) } else { len };
        len - 1 - self.random.below(recent as u64) as usize
    }
}

/// Values that repeat.
impl Sampler {
    /// Whether choices are being logged or repeated.
    #[inline(always)]
    pub(crate) fn is_echoing(&self) -> bool {
        self.echoes.is_on
    }

    /// Whether values may repeat in the rest of this case.
    #[inline(always)]
    pub(crate) fn has_echoes(&self) -> bool {
        self.echoes.is_logging()
    }

    /// Begins a value that may repeat an earlier one.
    #[cold]
    pub(crate) fn open_value(&mut self, sort: Sort) -> OpenValue {
        // A repeat is what a set has just refused, and a filter may have refused its original.
        if self.swarm.is_retrying() {
            return self.echoes.open_new();
        }
        self.echoes.open(&mut self.random, sort)
    }

    #[cold]
    pub(crate) fn close_value(&mut self, value: OpenValue, sort: Sort) {
        self.echoes.close(value, sort);
    }

    /// Begins a list of up to `max` bytes, from which `arbitrary` will parse collections.
    #[cfg(feature = "arbitrary")]
    pub(crate) fn open_unstructured(&mut self, max: usize) -> OpenValue {
        // The first cases stay small, and a few later ones try bytes of any other kind.
        if !self.sizes.is_warm() || self.random.below(16) == 0 {
            return self.echoes.open_new();
        }
        let bytes = unstructured::bytes(&mut self.random, &mut self.numbers, max);
        let bytes = bytes.into_iter().map(|byte| Answer(Question::Integer, byte.into()));
        let length = Answer(Question::Length, max as i128);
        self.echoes.open_with([length].into_iter().chain(bytes).collect())
    }

    /// Makes a choice: the planned one if there is one and it `fits`, or else a new `sample`.
    #[inline(always)]
    fn answer(
        &mut self,
        question: impl FnOnce() -> Question,
        fits: impl FnOnce(i128) -> bool,
        sample: impl FnOnce(&mut Self) -> i128,
    ) -> i128 {
        if !self.echoes.is_on {
            return sample(self);
        }
        let question = question();
        let value = match self.echoes.take(question) {
            Some(planned) if fits(planned) => planned,
            _ => sample(self),
        };
        self.echoes.note(Answer(question, value));
        value
    }
}

fn hash_of(odds: Odds) -> u32 {
    match odds {
        Odds::Even(count) => count as u32,
        Odds::Weighted(weights) | Odds::Favouring(weights) => {
            weights.iter().fold(1, |hash, weight| mix(hash ^ u64::from(*weight))) as u32
        }
    }
}
