//! A plan with no order: choices are dealt to whichever draw they fit.

use crate::sample::Sampler;
use crate::tape::{Kind, Node};

#[derive(Clone, Debug)]
pub(super) struct Deck {
    cards: Vec<Node>,
    /// Whether a dealt card goes back, so that it may come again.
    has_repeats: bool,
}

impl Deck {
    pub(super) fn new(mut cards: Vec<Node>, sampler: &mut Sampler) -> Self {
        cards.retain(|node| node.kind.has_value() || node.kind == Kind::Sequence);
        Self { cards, has_repeats: sampler.below(4) == 0 }
    }

    /// A random card of this kind and upper bound. Sometimes it is made smaller, since a simpler
    /// case may need a shorter list, or a lower limit on its size.
    pub(super) fn deal(&mut self, kind: Kind, max: i128, sampler: &mut Sampler) -> Option<i128> {
        let mut fitting = (0..self.cards.len())
            .filter(|at| (self.cards[*at].kind, self.cards[*at].max) == (kind, max));
        let index = fitting.nth(sampler.below(fitting.clone().count() as u64) as usize)?;
        let card = if self.has_repeats { self.cards[index] } else { self.cards.swap_remove(index) };
        Some(match kind {
            Kind::Sequence if sampler.below(2) == 0 => card.value - 1,
            Kind::Integer if card.distance() > 1 && sampler.below(3) == 0 => {
                card.at_distance(card.distance() / 2)
            }
            _ => card.value,
        })
    }
}
