//! A script: everything that decides the choices of one case, so that it can be run again.

use serde::{Deserialize, Serialize};

use super::CaseSeed;
use crate::tape::{Kind, Node, packed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    /// What to replay. Each [`Kind::Random`] in it is a gap.
    #[serde(with = "packed")]
    pub(crate) tape: Vec<Node>,
    pub(super) gaps: Gaps,
    pub(super) repair: Repair,
    pub(crate) seed: CaseSeed,
}

/// What fills the gaps of a script's tape.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Gaps {
    Sampled,
    /// These choices, in a random order.
    Shuffled(#[serde(with = "packed")] Vec<Node>),
    /// A fuzzer's bytes.
    Parsed(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// How much a replay may mend a tape that does not fit the generators, before it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Repair {
    /// Values may be moved into their bounds, but the tree must keep its shape.
    ValuesOnly,
    /// This many missing choices may be made up.
    UpTo(usize),
}

impl Script {
    /// A case that is one gap.
    pub(crate) fn fresh(seed: CaseSeed) -> Self {
        Self::candidate(vec![Node::new(Kind::Random, 0, 0)], Repair::UpTo(usize::MAX)).seeded(seed)
    }

    pub(crate) fn parsing(bytes: Vec<u8>) -> Self {
        Self { gaps: Gaps::Parsed(bytes), ..Self::fresh(CaseSeed::default()) }
    }

    pub(crate) fn candidate(tape: Vec<Node>, repair: Repair) -> Self {
        Self { tape, gaps: Gaps::Sampled, repair, seed: CaseSeed::default() }
    }

    /// Replays a tape, with room for a test that now draws more than it did.
    pub(crate) fn replay(tape: &[Node]) -> Self {
        Self::candidate(tape.to_vec(), Repair::UpTo(2 * tape.len() + 10_000))
    }

    pub(crate) fn shuffling(self, choices: &[Node]) -> Self {
        Self { gaps: Gaps::Shuffled(choices.to_vec()), ..self }
    }

    pub(crate) fn seeded(self, seed: CaseSeed) -> Self {
        Self { seed, ..self }
    }
}
