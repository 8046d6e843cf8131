//! One departure from the order in which threads would run by themselves.

use std::fmt;

use nuif_property::prelude::*;

/// Takes the processor from a thread. A step is a point at which shuttle could do that, such as just
/// before a lock is taken or an atomic is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Switch {
    /// How many steps the thread takes first.
    pub(crate) after: u32,
    /// How many of the threads that could run are passed over, counting on from this one.
    pub(crate) skips: u32,
}

impl Switch {
    /// Nothing tells beforehand how many steps a thread will take. So each scale is a greatest number of
    /// steps, with a weight.
    pub(crate) fn draw<const N: usize>(src: &mut Source, scales: [(u32, u32); N]) -> Self {
        Self { after: scaled(src, scales), skips: scaled(src, [(1, 12), (3, 3), (63, 1)]) }
    }
}

pub(crate) fn scaled<const N: usize>(src: &mut Source, scales: [(u32, u32); N]) -> u32 {
    let (most, _) = scales[src.weighted_branch(&scales.map(|(_, weight)| weight))];
    ints(0..=most).generate(src)
}

impl fmt::Debug for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "switch after {}", steps(self.after))?;
        if self.skips > 0 { write!(f, ", skipping {}", self.skips) } else { Ok(()) }
    }
}

pub(crate) fn steps(count: u32) -> String {
    format!("{count} step{}", if count == 1 { "" } else { "s" })
}
