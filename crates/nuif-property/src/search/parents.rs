//! The cases that are worth varying: the latest accepted one of each shape, and the highest-scoring.

use std::collections::HashMap;

use super::vary::{Growth, Varier};
use crate::supply::{Random, mix};
use crate::tape::{Kind, Node, Tree};

/// Fresh cases come first, so that a climb does not start from a tiny one.
const SURVEY: u64 = 32;
/// Variations that are made for one case, at most.
const PROPOSALS: usize = 4;
const MOST_REJECTED: usize = 32;
const TRACKED_SHAPES: usize = 1 << 16;
const MOST_SHAPES: usize = 1024;
/// In all shapes together, which is 16 MB or so.
const MOST_NODES: usize = 1 << 18;
/// A larger case is kept only if it has the highest score.
const LARGEST: usize = MOST_NODES / MOST_REJECTED;

pub(super) enum Parent {
    /// With its score.
    Accepted(Vec<Node>, Option<f64>),
    /// It only gives parts to others.
    Rejected(Vec<Node>),
}

#[derive(Debug, Default)]
pub(super) struct Parents {
    accepted: Vec<(u64, Tree)>,
    /// Where each shape is among those.
    places: HashMap<u64, usize>,
    nodes: usize,
    /// The latest few.
    rejected: Vec<Tree>,
    /// How often variations have had each shape, by its hash.
    tries: Vec<u8>,
    best: Option<(f64, Tree)>,
    /// The best before its last gain.
    previous: Option<Tree>,
}

/// A hash of all but the numbers and characters of a case.
fn shape_of(tape: &[Node]) -> u64 {
    tape.iter().fold(0, |hash, node| {
        let value = if matches!(node.kind, Kind::Branch | Kind::Flag) { node.value } else { 0 };
        mix(hash ^ (value as u64) << 24 ^ u64::from(node.depth) << 8 ^ (node.kind as u64 + 1))
    })
}

/// The smallest of a few. Large shapes are many, and would otherwise crowd out the small ones, which
/// are quick to run and which most bugs need.
fn pick<'a>(shapes: &'a [(u64, Tree)], random: &mut Random) -> Option<&'a (u64, Tree)> {
    let rivals = 1 << random.below(u64::from(shapes.len().max(1).ilog2() / 3) + 1);
    (0..rivals).filter_map(|_| random.pick(shapes)).min_by_key(|(_, tree)| tree.len())
}

/// A step that gained is taken again, twice as far.
fn further(previous: &Tree, best: &Tree) -> Option<Vec<Node>> {
    let step = |(old, new): (&Node, &Node)| {
        let step = new
            .value
            .saturating_sub(old.value)
            .saturating_mul(2 * i128::from(new.kind.is_quantity()));
        (old.kind == new.kind).then(|| Node {
            value: new
                .value
                .saturating_add(step)
                .clamp(new.min.min(new.value), new.max.max(new.value)),
            ..*new
        })
    };
    let tape: Vec<Node> =
        previous.nodes().iter().zip(best.nodes()).map(step).collect::<Option<_>>()?;
    (previous.len() == best.len() && tape != best.nodes()).then_some(tape)
}

impl Parents {
    pub(super) fn offer(&mut self, parent: Parent) {
        match parent {
            Parent::Accepted(tape, score) => self.accept(tape, score),
            Parent::Rejected(tape) if tape.len() <= LARGEST => {
                self.rejected.truncate(MOST_REJECTED - 1);
                self.rejected.insert(0, Tree::new(tape));
            }
            Parent::Rejected(_) => {}
        }
    }

    fn accept(&mut self, tape: Vec<Node>, score: Option<f64>) {
        // A tie replaces the best, so that a climb can cross a plateau.
        if let Some(score) = score.filter(|it| self.best.as_ref().is_none_or(|best| *it >= best.0))
        {
            let beaten = self.best.replace((score, Tree::new(tape.clone())));
            self.previous =
                beaten.filter(|it| it.0 < score).map(|it| it.1).or(self.previous.take());
        }
        let shape = shape_of(&tape);
        if let Some(place) = self.places.get(&shape) {
            self.accepted[*place].1 = Tree::new(tape);
        } else if tape.len() <= LARGEST {
            while self.accepted.len() == MOST_SHAPES || self.nodes + tape.len() > MOST_NODES {
                let mut random = Random::new(shape ^ self.nodes as u64);
                let places = [(); 4].map(|()| random.below(self.accepted.len() as u64) as usize);
                self.forget(
                    places.into_iter().max_by_key(|it| self.accepted[*it].1.len()).unwrap_or(0),
                );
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

    /// Small values have few neighbours, which would come up again and again. So a variation is
    /// likelier to be passed over the more often its shape has been tried.
    pub(super) fn vary_any(&mut self, random: &mut Random) -> Option<Vec<Node>> {
        self.tries.resize(TRACKED_SHAPES, 0);
        let mut last = None;
        for _ in 0..PROPOSALS {
            let (own_shape, parent) = pick(&self.accepted, random)?;
            // A part that no accepted case has yet can only come from a rejected one.
            let rejected = if random.below(4) == 0 { random.pick(&self.rejected) } else { None };
            let donor = rejected.unwrap_or(&pick(&self.accepted, random)?.1);
            let mut varier = Varier { random, growth: Growth::WithinDefaults };
            let Some(tape) = varier.variation(parent, donor) else { continue };
            let shape = shape_of(&tape);
            let tries = &mut self.tries[shape as usize % TRACKED_SHAPES];
            last = Some(tape);
            if shape == *own_shape || random.below(u64::from(*tries) + 1) == 0 {
                *tries = tries.saturating_add(1);
                break;
            }
        }
        last
    }

    /// Most steps of a climb are small, since a score says whether each one helped.
    pub(super) fn vary_best(&mut self, index: u64, random: &mut Random) -> Option<Vec<Node>> {
        let (_, best) = self.best.as_ref().filter(|_| index >= SURVEY)?;
        if let Some(further) = self.previous.take().and_then(|previous| further(&previous, best)) {
            return Some(further);
        }
        let donor = random.pick(&self.accepted).map_or(best, |(_, donor)| donor);
        let is_small = random.below(8) > 0;
        let mut varier = Varier { random, growth: Growth::Free };
        if is_small { varier.small_step(best) } else { varier.variation(best, donor) }
    }
}
