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

    #[inline(always)]
    pub(crate) fn integer(&mut self, origin: i128, min: i128, max: i128) -> i128 {
        if self.echoes.is_on {
            return self.echo_integer(origin, min, max);
        }
        self.numbers.integer(&mut self.random, origin, min, max)
    }

    /// The key of a float between two keys.
    pub(crate) fn float(&mut self, precision: Precision, min: i128, max: i128) -> i128 {
        self.answer(
            Question::Float(precision),
            |key| (min..=max).contains(&key),
            |it| it.numbers.float(&mut it.random, precision, min, max),
        )
    }

    #[inline(always)]
    pub(crate) fn character(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        if self.echoes.is_on {
            return self.echo_character(alphabet);
        }
        self.text.character(&mut self.random, alphabet)
    }

    pub(crate) fn length(&mut self, min: usize, max: usize, elements: Elements) -> usize {
        if self.swarm.is_retrying() {
            self.sizes.stop_filling();
        }
        let length = self.answer(
            Question::Length,
            |length| (min..=longest(min, max)).contains(&(length as usize)),
            |it| it.sizes.length(&mut it.random, min, max, elements) as i128,
        ) as usize;
        self.sizes.note_length(min, length);
        length
    }

    #[inline(always)]
    pub(crate) fn branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        if self.echoes.is_on {
            self.echo_branch(odds, way_out)
        } else {
            self.new_branch(odds, way_out)
        }
    }

    #[inline(always)]
    fn new_branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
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
        let mut ticket = self.swarm.ticket(&mut self.random, weights.len(), total);
        let mut index = 0;
        while ticket >= u64::from(weights[index]) {
            ticket -= u64::from(weights[index]);
            index += 1;
        }
        index
    }

    #[inline(always)]
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        let winning = (probability * TICKETS as f64) as u64;
        if self.echoes.is_on {
            return self.echo_chance(winning);
        }
        self.swarm.ticket(&mut self.random, 2, TICKETS) < winning
    }

    /// An index into a pool. New entries are favoured: bugs need several steps on one thing.
    pub(super) fn pool_index(&mut self, len: usize) -> usize {
        let recent = if self.random.below(4) == 0 { len.min(2) } else { len };
        len - 1 - self.random.below(recent as u64) as usize
    }
}

/// Values that repeat. Their choices take a path of their own, so that the usual one stays small.
impl Sampler {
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
        question: Question,
        fits: impl FnOnce(i128) -> bool,
        sample: impl FnOnce(&mut Self) -> i128,
    ) -> i128 {
        if !self.echoes.is_on {
            return sample(self);
        }
        let value = match self.echoes.take(question) {
            Some(planned) if fits(planned) => planned,
            _ => sample(self),
        };
        self.echoes.note(Answer(question, value));
        value
    }

    #[cold]
    fn echo_integer(&mut self, origin: i128, min: i128, max: i128) -> i128 {
        self.answer(
            Question::Integer,
            |value| min <= value && value <= max,
            |it| it.numbers.integer(&mut it.random, origin, min, max),
        )
    }

    #[cold]
    fn echo_character(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        self.answer(
            Question::Character,
            |position| text::allows(alphabet, position as u32),
            |it| it.text.character(&mut it.random, alphabet).into(),
        ) as u32
    }

    #[cold]
    fn echo_branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        self.answer(
            Question::Branch(hash_of(odds)),
            |index| odds.allows(index as usize),
            |it| it.new_branch(odds, way_out) as i128,
        ) as usize
    }

    #[cold]
    fn echo_chance(&mut self, winning: u64) -> bool {
        self.answer(
            Question::Chance(mix(winning) as u32),
            |flag| if flag == 1 { winning > 0 } else { winning < TICKETS },
            |it| (it.swarm.ticket(&mut it.random, 2, TICKETS) < winning).into(),
        ) == 1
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
