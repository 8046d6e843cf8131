//! Mutations of a corpus entry: the variations of any search, and values that the code compared with.

use super::coverage::{Compared, Operands};
use super::numbers::with_bits;
use super::text::{self, is_text};
use crate::search::{Growth, Varier};
use crate::supply::Random;
use crate::tape::{Draft, Node, Tree};

/// How many compared values are remembered.
const DICTIONARY: usize = 256;

pub(super) struct Mutator {
    pub(super) random: Random,
    dictionary: Vec<Compared>,
}

impl Mutator {
    pub(super) fn new(random: Random) -> Self {
        Self { random, dictionary: Vec::new() }
    }

    /// Keeps a value that chance is unlikely to hit, to try it in other places.
    pub(super) fn remember(&mut self, compared: Compared) {
        if matches!(compared, Compared::Numbers(Operands { wanted: ..16, .. })) {
            return;
        }
        if self.dictionary.len() == DICTIONARY {
            self.dictionary.swap_remove(self.random.below(DICTIONARY as u64) as usize);
        }
        self.dictionary.push(compared);
    }

    pub(super) fn mutation(&mut self, tree: &Tree, donor: &Tree) -> Vec<Node> {
        let compared = if self.random.below(10) == 0 { self.insert_compared(tree) } else { None };
        let mutation = compared.map(Draft::build).or_else(|| self.varier().variation(tree, donor));
        mutation.unwrap_or_else(|| Draft::of(tree).randomize(0).build())
    }

    fn varier(&mut self) -> Varier<'_> {
        Varier { random: &mut self.random, growth: Growth::Free }
    }

    fn insert_compared<'a>(&mut self, tree: &'a Tree) -> Option<Draft<'a>> {
        let word = match self.random.pick(&self.dictionary)?.clone() {
            Compared::Numbers(Operands { wanted, width, .. }) if self.random.below(2) == 0 => {
                let index = self.varier().probe(tree, |index| tree[index].kind.is_quantity())?;
                return with_bits(tree, index, wanted, width);
            }
            Compared::Numbers(Operands { wanted, width, .. }) => {
                wanted.to_le_bytes()[..width].to_vec()
            }
            Compared::Bytes { wanted, .. } => wanted,
        };
        let first = self.varier().probe(tree, |index| is_text(&tree[index]))?;
        let list = tree.parent(tree.enclosing_element(first).unwrap_or(0));
        let replaced = [1, word.len(), usize::MAX][self.random.below(3) as usize];
        let nodes = (first..tree.span(list).end).filter(|index| is_text(&tree[*index]));
        text::write(tree, &nodes.take(replaced).collect::<Vec<_>>(), &word)
    }
}
