//! Choosing among alternatives, by swarm testing.
//!
//! Half of the cases are swarms: they draw from a few tickets of their own, so that some
//! alternatives are missing and others come in long runs. Each ticket is uniform, so over many
//! cases every alternative keeps its stated weight.

use super::random::{Random, mix, scale};

/// A swarm lets go after this many branches in one element, so that recursion and retries end.
const REACH: u32 = 64;

#[derive(Debug, Default)]
pub(crate) struct Swarm {
    style: u64,
    branches_left: u32,
}

impl Swarm {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        (self.style, self.branches_left) = (style, REACH);
    }

    /// A uniform number below `total`, for a choice among `options` alternatives.
    #[inline(always)]
    pub(crate) fn ticket(&mut self, random: &mut Random, options: usize, total: u64) -> u64 {
        let bits = random.bits();
        if self.style & 1 == 0 || self.branches_left == 0 || bits & 31 == 0 {
            return scale(bits, total);
        }
        self.branches_left -= 1;
        let site = self.style.wrapping_mul(mix(options as u64) | 1);
        let tickets = 1 + scale(site, 2 * options as u64);
        scale(mix(site.wrapping_add(scale(bits, tickets).wrapping_mul(self.style))), total)
    }

    #[inline(always)]
    pub(crate) fn start_element(&mut self) {
        self.branches_left = REACH;
    }

    /// The swarm's tickets gave an unwanted value, and would give it again.
    pub(crate) fn start_retry(&mut self) {
        self.branches_left = 0;
    }

    #[inline(always)]
    pub(super) fn is_retrying(&self) -> bool {
        self.branches_left == 0
    }
}
