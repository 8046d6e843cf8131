//! Climbing a score: variations of the best case so far.

use crate::supply::{CaseSeed, Random, Repair, Script};
use crate::tape::{Draft, Kind, Node, Tree};

/// Fresh cases come first, so that the climb does not start from a tiny one.
const SURVEY: u64 = 32;

#[derive(Debug, Default)]
pub(super) struct Climb {
    best: Option<(f64, Tree)>,
}

impl Climb {
    /// A tie replaces the best, so that the climb can cross a plateau.
    pub(super) fn offer(&mut self, score: f64, tape: Vec<Node>) {
        if self.best.as_ref().is_none_or(|(best, _)| score >= *best) {
            self.best = Some((score, Tree::new(tape)));
        }
    }

    /// Every other case is a variation. The rest stay fresh, and may find a higher hill.
    pub(super) fn variation(&self, seed: CaseSeed) -> Option<Script> {
        let (_, tree) =
            self.best.as_ref().filter(|_| seed.index >= SURVEY && seed.index % 2 == 1)?;
        let choices = tree.find(|node| {
            node.kind.is_choice() && (node.min < node.max || node.kind == Kind::Element)
        });
        let mut random = Random::new(!seed.bits);
        let index = *random.pick(&choices)?;
        let draft = vary(tree, index, &mut random);
        Some(Script::candidate(draft.build(), Repair::UpTo(tree.len())).seeded(seed))
    }
}

/// A small change at one choice, which must be an element or have room to move.
pub(crate) fn vary<'a>(tree: &'a Tree, index: usize, random: &mut Random) -> Draft<'a> {
    let (node, draft) = (tree[index], Draft::of(tree));
    let end = tree.span(index).end;
    match (node.kind, random.below(4)) {
        (Kind::Sequence, _) => (0..=random.below(4))
            .fold(draft, |draft, _| draft.insert(Kind::Random, end, node.depth + 1)),
        (Kind::Element, _) if tree[tree.parent(index)].value == tree[tree.parent(index)].max => {
            let siblings: Vec<usize> = tree.children(tree.parent(index)).collect();
            draft.replace(index, siblings[random.below(siblings.len() as u64) as usize])
        }
        (Kind::Element, 0) => draft.cut(index),
        (Kind::Element, 1 | 2) => draft.copy(index, end, node.depth),
        (Kind::Integer | Kind::Unsigned | Kind::Float | Kind::Float32 | Kind::Char, 1..) => {
            // Steps of every magnitude, since the distance to the top is unknown.
            let bits = node.max.abs_diff(node.min).ilog2().min(125) + 1;
            let size = 1i128 << random.below(u64::from(bits));
            let step = (size + (i128::from(random.bits()) & (size - 1)))
                * [1, -1][random.below(2) as usize];
            draft.set(index, node.value.saturating_add(step).clamp(node.min, node.max))
        }
        _ => draft.randomize(index),
    }
}
