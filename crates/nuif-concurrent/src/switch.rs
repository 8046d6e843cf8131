//! One departure from the order in which threads would run by themselves.

use std::fmt;

use nuif_property::prelude::*;

/// Takes the processor from a thread. A step is something before which shuttle could do that, such as
/// taking a lock or reading an atomic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Switch {
    /// How many steps the thread takes first.
    pub(crate) after: u32,
    /// How many of the threads that could run are passed over, from the front of the queue.
    pub(crate) skips: u32,
    pub(crate) wait: Wait,
}

/// Where in the queue a thread goes that has more operations to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wait {
    /// To the place of the next of them.
    Brief,
    /// To the back, like any other thread.
    Long,
}

impl Switch {
    pub(crate) fn draw(src: &mut Source, least: u32, depths: Scales) -> Self {
        Self {
            after: least + scaled(src, depths),
            skips: scaled(src, &[(0, 8), (1, 4), (3, 2), (63, 1)]),
            wait: Wait::Brief,
        }
    }
}

/// Nothing tells beforehand how many steps or threads there will be. So a number is drawn up to one of
/// several bounds, each of which has a weight.
pub(crate) type Scales = &'static [(u32, u32)];

pub(crate) fn scaled(src: &mut Source, scales: Scales) -> u32 {
    let weights = Vec::from_iter(scales.iter().map(|(_, weight)| *weight));
    let (most, _) = scales[src.weighted_branch(&weights)];
    ints(0..=most).generate(src)
}

impl fmt::Debug for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "switch after {}", steps(self.after))?;
        if self.skips > 0 {
            write!(f, ", skipping {}", self.skips)?;
        }
        if self.wait == Wait::Long { f.write_str(", for long") } else { Ok(()) }
    }
}

pub(crate) fn steps(count: u32) -> String {
    format!("{count} step{}", if count == 1 { "" } else { "s" })
}
