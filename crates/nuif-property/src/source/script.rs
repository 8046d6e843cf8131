//! Where the choices of a recorded case come from.

use super::gate::Gate;
use crate::sample::CaseSeed;
use crate::tape::Node;
use crate::wire::wire;

/// How far a replay may stray from its plan before it is abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leeway {
    /// The tree must keep its shape. Values may still be moved into their bounds.
    SameShape,
    /// This many choices may be made up.
    Invent(usize),
}
wire!(
    enum Leeway {
        SameShape,
        Invent(choices),
    }
);

#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Without one, every choice is left to chance.
    pub(crate) plan: Option<Vec<Node>>,
    /// If there are any, they are dealt in place of sampled choices.
    pub(super) cards: Vec<Node>,
    /// A fuzzer's bytes, which are parsed in place of sampled choices.
    pub(super) feed: Option<Vec<u8>>,
    pub(crate) leeway: Leeway,
    /// For whatever the plan leaves to chance.
    pub(super) seed: CaseSeed,
    pub(super) gate: Option<Gate>,
}
wire!(struct Script { plan, cards, feed, leeway, seed, gate });

impl Script {
    pub(crate) fn fresh(seed: CaseSeed) -> Self {
        Self {
            plan: None,
            cards: Vec::new(),
            feed: None,
            leeway: Leeway::Invent(usize::MAX),
            seed,
            gate: None,
        }
    }

    pub(crate) fn fed(bytes: Vec<u8>) -> Self {
        Self { feed: Some(bytes), ..Self::fresh(CaseSeed::default()) }
    }

    pub(crate) fn candidate(plan: Vec<Node>, leeway: Leeway) -> Self {
        Self { plan: Some(plan), leeway, ..Self::fresh(CaseSeed::default()) }
    }

    /// Replays a tape, with room for a test that now draws more than it did.
    pub(crate) fn replay(tape: &[Node]) -> Self {
        Self::candidate(tape.to_vec(), Leeway::Invent(2 * tape.len() + 10_000))
    }

    pub(crate) fn dealing(self, cards: &[Node]) -> Self {
        Self { cards: cards.to_vec(), ..self }
    }

    pub(crate) fn seeded(self, seed: CaseSeed) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn gated(self, gate: Gate) -> Self {
        Self { gate: Some(gate), ..self }
    }
}
