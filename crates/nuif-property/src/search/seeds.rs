//! Examples and stored cases that pass. Someone chose them, or they once found a bug, so the cases
//! near them are worth a share of the search.

use super::vary::{Growth, Varier};
use crate::supply::Random;
use crate::tape::{Node, Packed, Tree, choice_count};

/// One case in this many varies a seed.
const SHARE: u64 = 4;
/// The variations of a larger seed would take most of a run's time.
const LARGEST: usize = 1 << 15;
/// Variations that may leave a seed as it was, before a fresh case takes their turn.
const ATTEMPTS: usize = 4;

pub(super) struct Seeds(Vec<Tree>);

impl Seeds {
    pub(super) fn new(tapes: &[Packed]) -> Self {
        let tapes = tapes.iter().filter(|it| it.0.len() <= LARGEST && choice_count(&it.0) > 0);
        Self(tapes.map(|tape| Tree::new(tape.0.clone())).collect())
    }

    /// These indices are even, since a search that climbs a score takes the odd ones.
    #[inline(always)]
    pub(super) fn has_turn(&self, index: u64) -> bool {
        !self.0.is_empty() && index % SHARE == 2
    }

    /// It depends on no earlier case, so it is the same on any number of threads.
    pub(super) fn vary(&self, random: &mut Random) -> Option<Vec<Node>> {
        let (parent, donor) = (random.pick(&self.0)?, random.pick(&self.0)?);
        let mut varier = Varier { random, growth: Growth::WithinDefaults };
        (0..ATTEMPTS).find_map(|_| varier.variation(parent, donor))
    }
}
