//! Recorded choices in a random order, each given to a draw that it fits. The shrinker uses this to
//! rearrange a small value in ways that no single edit can.

use super::Random;
use crate::tape::{Kind, Node};

#[derive(Clone, Debug)]
pub(super) struct Shuffle {
    choices: Vec<Node>,
    /// Whether a choice may be given more than once.
    has_repeats: bool,
}

impl Shuffle {
    pub(super) fn new(mut choices: Vec<Node>, random: &mut Random) -> Self {
        choices.retain(|node| node.kind.has_value() || node.kind == Kind::Sequence);
        Self { choices, has_repeats: random.below(4) == 0 }
    }

    /// A random choice of this kind and upper bound. Sometimes it is made smaller, since a simpler
    /// case may need a shorter list, or a lower limit on its size.
    pub(super) fn take(&mut self, kind: Kind, max: i128, random: &mut Random) -> Option<i128> {
        let Self { choices, has_repeats } = self;
        let mut fitting =
            (0..choices.len()).filter(|at| (choices[*at].kind, choices[*at].max) == (kind, max));
        let index = fitting.nth(random.below(fitting.clone().count() as u64) as usize)?;
        let node = if *has_repeats { choices[index] } else { choices.swap_remove(index) };
        Some(match kind {
            Kind::Sequence if random.below(2) == 0 => node.value - 1,
            Kind::Integer if node.distance() > 1 && random.below(3) == 0 => {
                node.at_distance(node.distance() / 2)
            }
            _ => node.value,
        })
    }
}
