//! What the general algorithms promise, checked against arbitrary tests.

mod driver;
mod lists;
mod trees;

use std::hash::{DefaultHasher, Hash, Hasher};

use nuif_property::prelude::*;
use nuif_reduce::Outcome;

fn runner() -> Runner {
    Runner::new().seed(1).cases(300)
}

/// A test with no structure at all: outcomes follow from a hash of the input.
#[derive(Clone, Copy, Debug, Generate)]
struct Erratic {
    salt: u64,
    failing_share: u8,
    unresolved_share: u8,
}

impl Erratic {
    fn outcome(self, input: &impl Hash) -> Outcome {
        let mut hasher = DefaultHasher::new();
        (self.salt, input).hash(&mut hasher);
        match hasher.finish().to_le_bytes() {
            [roll, ..] if roll < self.unresolved_share => Outcome::Unresolved,
            [_, roll, ..] => (roll < self.failing_share).into(),
        }
    }

    fn failing_on<T: Hash + PartialEq>(self, original: T) -> impl Fn(&T) -> Outcome {
        move |input| if *input == original { Outcome::Fail } else { self.outcome(input) }
    }
}
