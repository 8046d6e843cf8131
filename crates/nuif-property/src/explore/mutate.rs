//! Random edits of a tape, by span. Replay repairs what does not fit, so every value stays valid.

use super::coverage::{Compared, Operands};
use super::numbers::with_bits;
use super::text::{self, is_text};
use crate::search::vary;
use crate::supply::Random;
use crate::tape::{Draft, Kind, Tree};

/// How many compared values are remembered.
const DICTIONARY: usize = 256;
/// Probes for a node of the right sort before an edit gives up.
const PROBES: usize = 24;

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

    /// One edit or a few. Some take a span of `donor`.
    pub(super) fn mutation<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Draft<'a> {
        let count = [1, 1, 1, 1, 2, 2, 3, 6][self.random.below(8) as usize];
        let edits = (0..8 * count).filter_map(|_| self.edit(tree, donor)).take(count);
        edits.reduce(Draft::and).unwrap_or_else(|| Draft::of(tree).randomize(0))
    }

    fn edit<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Option<Draft<'a>> {
        let draft = Draft::of(tree);
        let is_element = |index: usize| tree[index].kind == Kind::Element;
        let is_value = |index: usize| {
            let node = tree[index];
            node.kind.has_value() && node.min < node.max
        };
        Some(match self.random.below(16) {
            0 | 1 => self.run_of_elements(tree)?.into_iter().fold(draft, Draft::cut),
            2 => {
                let run = self.run_of_elements(tree)?;
                let (position, depth) = self.gap(tree, tree.parent(run[0]));
                run.into_iter().fold(draft, |draft, element| draft.copy(element, position, depth))
            }
            3..=5 => {
                let list = self.list(tree)?;
                let (position, depth) = self.gap(tree, list);
                let count = [1, 1, 2, 4][self.random.below(4) as usize];
                (0..count).fold(draft, |draft, _| draft.insert(Kind::Random, position, depth))
            }
            6 => {
                let element = self.probe(tree, is_element)?;
                let (position, depth) = self.gap(tree, tree.parent(element));
                draft.copy(element, position, depth).cut(element)
            }
            7 | 8 => draft.randomize(self.probe(tree, |index| tree[index].kind != Kind::Target)?),
            9 => self.splice(tree, tree)?,
            10 | 11 => self.splice(tree, donor)?,
            12 => {
                let index = self.probe(tree, is_value)?;
                vary(tree, index, &mut self.random)
            }
            13 | 14 => {
                let index = self.probe(tree, is_value)?;
                let node = tree[index];
                // Nearly all characters are far beyond ASCII, where little code makes distinctions.
                let max =
                    if node.kind == Kind::Char { node.max.min(node.min + 127) } else { node.max };
                let span = u64::try_from(max.abs_diff(node.min)).unwrap_or(u64::MAX);
                draft.set(index, node.min + i128::from(self.random.below(span.saturating_add(1))))
            }
            _ => self.insert_compared(tree)?,
        })
    }

    fn probe(&mut self, tree: &Tree, fits: impl Fn(usize) -> bool) -> Option<usize> {
        (0..PROBES)
            .map(|_| self.random.below(tree.len() as u64) as usize)
            .find(|index| fits(*index))
    }

    /// Half of the time, the odds of a list follow how much of the tape it holds.
    fn list(&mut self, tree: &Tree) -> Option<usize> {
        let is_list = |index: usize| tree[index].kind == Kind::Sequence;
        if self.random.below(2) == 0 {
            return self.probe(tree, is_list);
        }
        let inside = self.random.below(tree.len() as u64) as usize;
        let around: Vec<usize> = tree.ancestors(inside).filter(|index| is_list(*index)).collect();
        self.random.pick(&around).copied()
    }

    fn run_of_elements(&mut self, tree: &Tree) -> Option<Vec<usize>> {
        let first = self.probe(tree, |index| tree[index].kind == Kind::Element)?;
        let more = [0, 0, 0, 1, 1, 3, 7, usize::MAX][self.random.below(8) as usize];
        Some([first].into_iter().chain(tree.later_siblings(first).take(more)).collect())
    }

    /// A place for a new element of a list. The end is favoured, since steps build on those before.
    fn gap(&mut self, tree: &Tree, list: usize) -> (usize, u16) {
        let before =
            tree.children(list).nth(self.random.below(2 * tree[list].value as u64) as usize);
        (before.unwrap_or(tree.span(list).end), tree[list].depth + 1)
    }

    /// Takes a span that the same generator is likely to have made.
    fn splice<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Option<Draft<'a>> {
        let index = self.probe(tree, |index| index > 0 && tree[index].kind != Kind::Target)?;
        let (node, shape) = (tree[index], tree.shape(index));
        let is_alike = |other: usize| donor[other].kind == node.kind && donor.shape(other) == shape;
        let subtree = donor.subtree(self.probe(donor, is_alike)?);
        let draft = Draft::of(tree);
        if node.kind == Kind::Element && self.random.below(3) > 0 {
            let (position, depth) = self.gap(tree, tree.parent(index));
            return Some(draft.graft(subtree, position, depth));
        }
        Some(draft.graft(subtree, index, node.depth).cut(index))
    }

    fn insert_compared<'a>(&mut self, tree: &'a Tree) -> Option<Draft<'a>> {
        let word = match self.random.pick(&self.dictionary)?.clone() {
            Compared::Numbers(Operands { wanted, width, .. }) if self.random.below(2) == 0 => {
                let index = self.probe(tree, |index| tree[index].kind.is_quantity())?;
                return with_bits(tree, index, wanted, width);
            }
            Compared::Numbers(Operands { wanted, width, .. }) => {
                wanted.to_le_bytes()[..width].to_vec()
            }
            Compared::Bytes { wanted, .. } => wanted,
        };
        let first = self.probe(tree, |index| is_text(&tree[index]))?;
        let list = tree.parent(tree.enclosing_element(first).unwrap_or(0));
        let replaced = [1, word.len(), usize::MAX][self.random.below(3) as usize];
        let nodes = (first..tree.span(list).end).filter(|index| is_text(&tree[*index]));
        text::write(tree, &nodes.take(replaced).collect::<Vec<_>>(), &word)
    }
}
