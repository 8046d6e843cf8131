//! Random values for fresh cases. Nothing here reaches the tape but the values themselves, so
//! these rules can change without touching stored cases.

mod numbers;
mod random;
mod sizes;
mod swarm;
mod text;

use serde::{Deserialize, Serialize};

pub(crate) use self::random::{Random, mix};
pub(crate) use self::sizes::DEFAULT_REACH;
use super::Odds;
use crate::tape::Alphabet;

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
    pub(crate) numbers: numbers::Numbers,
    pub(crate) text: text::Text,
    pub(crate) sizes: sizes::Sizes,
    pub(crate) swarm: swarm::Swarm,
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
        self.sizes.start(seed.index);
    }

    #[inline(always)]
    pub(crate) fn integer(&mut self, origin: i128, min: i128, max: i128) -> i128 {
        self.numbers.integer(&mut self.random, origin, min, max)
    }

    #[inline(always)]
    pub(crate) fn character(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        match alphabet {
            None => self.text.any_char(&mut self.random),
            Some(alphabet) => self.text.char_in(&mut self.random, alphabet),
        }
    }

    #[inline(always)]
    pub(crate) fn branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        let weights = match (odds, way_out) {
            (_, Some(way_out)) if self.sizes.is_winding_down() => return way_out(),
            (Odds::Even(count), _) => {
                return self.swarm.ticket(&mut self.random, count, count as u64) as usize;
            }
            (Odds::Weighted(weights) | Odds::Favouring(weights), _) => weights,
        };
        let total = weights.iter().map(|weight| u64::from(*weight)).sum();
        let mut ticket = self.swarm.ticket(&mut self.random, weights.len(), total);
        let mut index = 0;
        while ticket >= u64::from(weights[index]) {
            ticket -= u64::from(weights[index]);
            index += 1;
        }
        index
    }

    #[inline]
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        const TOTAL: u64 = 1 << 53;
        self.swarm.ticket(&mut self.random, 2, TOTAL) < (probability * TOTAL as f64) as u64
    }

    /// An index into a pool. New entries are favoured: bugs need several steps on one thing.
    pub(super) fn pool_index(&mut self, len: usize) -> usize {
        let recent = if self.random.below(4) == 0 { len.min(2) } else { len };
        len - 1 - self.random.below(recent as u64) as usize
    }
}
