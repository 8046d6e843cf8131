//! A script: everything that decides the choices of one case, so that it can be run again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::CaseSeed;
use super::by_name::{Changes, Rename};
use super::guide::{Detour, Recall};
use crate::tape::{Kind, Named, Node, packed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    /// What to replay. Each [`Kind::Random`] in it is a gap.
    #[serde(with = "packed")]
    pub(crate) tape: Vec<Node>,
    pub(super) gaps: Gaps,
    pub(super) repair: Repair,
    pub(crate) seed: CaseSeed,
    pub(crate) course: Course,
    pub(crate) detours: Vec<Detour>,
    /// If there is one, it is replayed in place of the tape.
    pub(super) stored: Option<Box<StoredCase>>,
}

/// What a search has settled for a case, beside its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub(crate) recall: Recall,
    /// Attempts at a value before a filter gives up on the case.
    pub(crate) filter_attempts: u32,
}

impl Default for Course {
    fn default() -> Self {
        Self { recall: Recall::None, filter_attempts: 100 }
    }
}

/// A case to replay by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredCase {
    pub(super) choices: Named,
    pub(super) renames: BTreeSet<Rename>,
    refuted: BTreeSet<Rename>,
    /// Whether what is new gets a sampled value, and not its simplest.
    pub(super) samples_new: bool,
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
    /// Missing choices are sampled.
    Sampling,
    /// So is another value where a filter refuses the tape's. The case then never unwinds through the
    /// user's code, where it could poison a lock.
    Resampling,
}

impl Repair {
    fn generous(tape: &[Node]) -> Self {
        Self::UpTo(2 * tape.len() + 10_000)
    }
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
        let (seed, course, detours) = Default::default();
        Self { tape, gaps: Gaps::Sampled, repair, seed, course, detours, stored: None }
    }

    /// Replays a tape, with room for a test that now draws more than it did.
    pub(crate) fn replay(tape: &[Node]) -> Self {
        Self::candidate(tape.to_vec(), Repair::generous(tape))
    }

    pub(crate) fn by_name(choices: &Named) -> Self {
        let stored =
            Some(Box::new(StoredCase { choices: choices.clone(), ..StoredCase::default() }));
        Self { stored, ..Self::candidate(Vec::new(), Repair::generous(&choices.nodes)) }
    }

    pub(crate) fn is_by_name(&self) -> bool {
        self.stored.is_some()
    }

    /// Takes in what a replay by name has learnt, and says whether that is worth another.
    pub(crate) fn learn(&mut self, changes: &Changes) -> bool {
        self.stored.as_mut().is_some_and(|it| changes.revise(&mut it.renames, &mut it.refuted))
    }

    /// The same script, with another reading of one of its renames.
    pub(crate) fn renaming(mut self, rival: &Rename) -> Self {
        if let Some(stored) = &mut self.stored {
            stored.renames.retain(|it| (it.scope, &it.old) != (rival.scope, &rival.old));
            stored.renames.insert(rival.clone());
        }
        self
    }

    pub(crate) fn sampling_new(mut self, seed: CaseSeed) -> Self {
        self.stored.iter_mut().for_each(|stored| stored.samples_new = true);
        self.seeded(seed)
    }

    pub(crate) fn shuffling(self, choices: &[Node]) -> Self {
        Self { gaps: Gaps::Shuffled(choices.to_vec()), ..self }
    }

    pub(crate) fn seeded(self, seed: CaseSeed) -> Self {
        Self { seed, ..self }
    }
}
