//! The cases that are worth varying: the latest accepted one of each shape, and the highest-scoring.

use std::collections::HashMap;

use super::planner::Lesson;
use super::vary::{Growth, Varier};
use crate::supply::{Random, mix};
use crate::tape::{Kind, Node, Tree};

/// Fresh cases come first, so that a climb does not start from a tiny one.
const SURVEY: u64 = 32;
const MOST_SHAPES: usize = 1024;
/// In all shapes together, which is 16 MB or so.
const MOST_NODES: usize = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Parents {
    accepted: Vec<(u64, Tree)>,
    /// Where each shape is among those.
    places: HashMap<u64, usize>,
    nodes: usize,
    best: Option<(f64, Tree)>,
}

/// A hash of all but the numbers and characters of a case.
fn shape_of(tape: &[Node]) -> u64 {
    tape.iter().fold(0, |hash, node| {
        let value = if matches!(node.kind, Kind::Branch | Kind::Flag) { node.value } else { 0 };
        mix(hash ^ (value as u64) << 24 ^ u64::from(node.depth) << 8 ^ (node.kind as u64 + 1))
    })
}

impl Parents {
    pub(super) fn offer(&mut self, Lesson { has_passed, score, tape, .. }: Lesson) {
        if !has_passed {
            return;
        }
        // A tie replaces the best, so that a climb can cross a plateau.
        if let Some(score) = score.filter(|it| self.best.as_ref().is_none_or(|best| *it >= best.0))
        {
            self.best = Some((score, Tree::new(tape.clone())));
        }
        let shape = shape_of(&tape);
        if let Some(place) = self.places.get(&shape) {
            self.accepted[*place].1 = Tree::new(tape);
        } else if tape.len() <= MOST_NODES / 4 {
            while self.accepted.len() == MOST_SHAPES || self.nodes + tape.len() > MOST_NODES {
                self.forget(mix(shape) as usize % self.accepted.len());
            }
            self.nodes += tape.len();
            self.places.insert(shape, self.accepted.len());
            self.accepted.push((shape, Tree::new(tape)));
        }
    }

    fn forget(&mut self, place: usize) {
        let (shape, tree) = self.accepted.swap_remove(place);
        self.nodes -= tree.len();
        self.places.remove(&shape);
        if let Some((moved, _)) = self.accepted.get(place) {
            self.places.insert(*moved, place);
        }
    }

    pub(super) fn vary_any(&self, random: &mut Random) -> Option<Vec<Node>> {
        let (parent, donor) = (random.pick(&self.accepted)?, random.pick(&self.accepted)?);
        Varier { random, growth: Growth::WithinDefaults }.variation(&parent.1, &donor.1)
    }

    /// Most steps of a climb are small, since a score says whether each one helped.
    pub(super) fn vary_best(&self, index: u64, random: &mut Random) -> Option<Vec<Node>> {
        let (_, best) = self.best.as_ref().filter(|_| index >= SURVEY)?;
        let donor = random.pick(&self.accepted).map_or(best, |(_, donor)| donor);
        let is_small = random.below(8) > 0;
        let mut varier = Varier { random, growth: Growth::Free };
        if is_small { varier.small_step(best) } else { varier.variation(best, donor) }
    }
}
