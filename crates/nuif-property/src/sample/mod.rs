//! Random values for fresh cases. Nothing here reaches the tape but the values themselves, so
//! these rules can change without touching stored cases.

mod lengths;
mod numbers;
mod text;

use crate::wire::wire;

/// Everything that decides a fresh case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CaseSeed {
    pub(crate) bits: u64,
    /// How many cases came before. The first ones are small, as their failures shrink cheaply.
    pub(crate) index: u64,
}
wire!(struct CaseSeed { bits, index });

/// How many earlier numbers a draw may repeat.
const MEMORY: usize = 16;
/// A swarm lets go after this many branches in one element, so that recursion and retries end.
const SWARM_REACH: u32 = 64;

#[derive(Debug, Default)]
pub(crate) struct Sampler {
    state: u64,
    case_index: u64,
    /// Bits that stay the same for a whole case and give it a character.
    style: u64,
    numbers_drawn: usize,
    special_share: u8,
    earlier_numbers: [i128; MEMORY],
    earlier_char: u32,
    swarm_left: u32,
    nesting: lengths::Nesting,
}

#[inline(always)]
fn mix(input: u64) -> u64 {
    let product = (input as u128).wrapping_mul((input ^ 0xe703_7ed1_a0b4_28db) as u128);
    (product >> 64) as u64 ^ product as u64
}

/// Maps 64 random bits into `0..bound`.
#[inline(always)]
fn scale(bits: u64, bound: u64) -> u64 {
    ((bits as u128).wrapping_mul(bound as u128) >> 64) as u64
}

impl Sampler {
    pub(crate) fn seeded(seed: CaseSeed) -> Self {
        let mut sampler = Self::default();
        sampler.start(seed);
        sampler
    }

    #[inline]
    pub(crate) fn start(&mut self, seed: CaseSeed) {
        self.state = seed.bits;
        self.case_index = seed.index;
        self.style = self.bits();
        self.start_numbers();
        self.earlier_char = 0;
        self.swarm_left = SWARM_REACH;
        self.nesting.reset();
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0xa076_1d64_78bd_642f);
        mix(self.state)
    }

    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        scale(self.bits(), bound)
    }

    pub(crate) fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len() as u64) as usize)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index as u64 + 1) as usize);
        }
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize]
    }

    /// A uniform number below `total`, for a choice among `options` alternatives.
    ///
    /// Half of the cases are swarms: they draw from a few tickets of their own, so that some
    /// alternatives are missing and others come in long runs. Each ticket is uniform, so over many
    /// cases every alternative keeps its stated weight.
    #[inline]
    pub(crate) fn ticket(&mut self, options: usize, total: u64) -> u64 {
        let bits = self.bits();
        if self.style & 1 == 0 || self.swarm_left == 0 || bits & 31 == 0 {
            return scale(bits, total);
        }
        self.swarm_left -= 1;
        let site = mix(self.style ^ options as u64);
        let tickets = 1 + scale(site, 2 * options as u64);
        scale(mix(site.wrapping_add(scale(bits, tickets).wrapping_mul(self.style))), total)
    }

    #[inline]
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        const TOTAL: u64 = 1 << 53;
        self.ticket(2, TOTAL) < (probability * TOTAL as f64) as u64
    }

    /// An index into a pool. New entries are favoured: bugs need several steps on one thing.
    pub(crate) fn pool_index(&mut self, len: usize) -> usize {
        let recent = if self.below(4) == 0 { len.min(2) } else { len };
        len - 1 - self.below(recent as u64) as usize
    }

    #[inline(always)]
    pub(crate) fn start_element(&mut self) {
        self.swarm_left = SWARM_REACH;
    }

    /// The case's habits gave an unwanted value, and would give it again.
    pub(crate) fn start_retry(&mut self) {
        self.swarm_left = 0;
    }
}
