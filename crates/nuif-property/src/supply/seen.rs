//! The cases that have run, as a trie of their choices.
//!
//! A node is spent once every case through it has run. When the root is, the domain is covered.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::sampler::mix;

/// Past either limit, new cases are no longer remembered. Together they come to about 60 MB. The
/// cases that come first are the likeliest to recur, so none is forgotten to make room.
const MOST_NODES: usize = 1 << 21;
const MOST_FORKS: usize = 7 << 16;

/// One choice of a case.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// Tells its value from the other options.
    pub(super) key: u64,
    pub(super) options: u32,
}

/// The choices of a case, or of an attempt in it that was discarded.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    pub(super) steps: Vec<Step>,
    /// False if the steps stop short of its end. It is then not remembered.
    pub(super) is_whole: bool,
}

/// All that one case adds to the trie.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// Whether it was steered while an earlier case was still to be added.
    pub(super) may_be_stale: bool,
    /// Whether it met a limit of the engine, beyond which more cases lie.
    pub(super) is_partial: bool,
    pub(super) case: Path,
    /// The attempts that a filter discarded or a list skipped, each from the start of the case.
    pub(super) dead_ends: Vec<Path>,
}

/// What is left of the domain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Domain {
    #[default]
    Open,
    Covered,
    /// It cannot be covered: it reaches past a limit, or the test depends on more than its choices.
    Unknown,
}

pub(super) type NodeId = u32;

#[derive(Debug)]
struct Node {
    /// Of the choice that leads here.
    key: u64,
    parent: NodeId,
    /// Of the choice that is made here. There are none where a path ends.
    options: u32,
    unspent: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Seen {
    /// The first child of a node is the next in this list, so a path costs one entry in `forks`.
    nodes: Vec<Node>,
    /// The other children, by their parent and their key.
    forks: HashMap<(NodeId, u64), NodeId, BuildHasherDefault<Mixer>>,
    domain: Domain,
    is_partial: bool,
}

impl Seen {
    pub(super) fn domain(&self) -> Domain {
        self.domain
    }

    #[inline]
    pub(super) fn root(&self) -> Option<NodeId> {
        (!self.nodes.is_empty()).then_some(0)
    }

    #[inline]
    pub(super) fn child(&self, parent: NodeId, key: u64) -> Option<NodeId> {
        match self.nodes.get(parent as usize + 1) {
            Some(first) if first.parent == parent && first.key == key => Some(parent + 1),
            _ => self.forks.get(&(parent, key)).copied(),
        }
    }

    #[inline]
    pub(super) fn is_spent(&self, node: NodeId) -> bool {
        self.nodes[node as usize].unspent == 0
    }

    /// Whether a trail goes through a spent node, as one may that was made while others were added.
    pub(super) fn has_spent(&self, trail: &Trail) -> bool {
        trail.dead_ends.iter().chain([&trail.case]).any(|path| {
            let mut steps = path.steps.iter();
            let next = |node: &NodeId| self.child(*node, steps.next()?.key);
            std::iter::successors(self.root(), next).any(|node| self.is_spent(node))
        })
    }

    #[inline]
    pub(super) fn add(&mut self, trail: &Trail) {
        self.is_partial |= trail.is_partial;
        for path in &trail.dead_ends {
            self.add_path(path);
        }
        self.add_path(&trail.case);
    }

    #[inline]
    fn add_path(&mut self, path: &Path) {
        if path.is_whole && self.nodes.len() < MOST_NODES && self.forks.len() < MOST_FORKS {
            self.insert(&path.steps);
        }
    }

    fn insert(&mut self, steps: &[Step]) {
        let Some(mut at) = self.root() else {
            // Enough for a default run, which would otherwise spend much of its time on growing.
            self.forks.reserve(256);
            return self.append(0, 0, steps);
        };
        for (index, step) in steps.iter().enumerate() {
            if self.nodes[at as usize].options != step.options {
                return self.domain = Domain::Unknown;
            }
            let Some(child) = self.child(at, step.key) else {
                self.forks.insert((at, step.key), self.nodes.len() as NodeId);
                return self.append(at, step.key, &steps[index + 1..]);
            };
            at = child;
        }
        if self.nodes[at as usize].options > 0 {
            self.domain = Domain::Unknown;
        }
    }

    /// Adds a child with the rest of a path below it, and spends the nodes that this completes.
    fn append(&mut self, mut parent: NodeId, mut key: u64, rest: &[Step]) {
        for step in rest {
            self.nodes.push(Node { key, parent, options: step.options, unspent: step.options });
            (parent, key) = (self.nodes.len() as NodeId - 1, step.key);
        }
        self.nodes.push(Node { key, parent, options: 0, unspent: 0 });
        let mut at = self.nodes.len() - 1;
        while at > 0 && self.nodes[at].unspent == 0 {
            at = self.nodes[at].parent as usize;
            self.nodes[at].unspent = self.nodes[at].unspent.saturating_sub(1);
        }
        if self.is_spent(0) && self.domain == Domain::Open {
            // A test that draws nothing can only be run for what it gets from elsewhere.
            self.domain = if self.nodes.len() > 1 && !self.is_partial {
                Domain::Covered
            } else {
                Domain::Unknown
            };
        }
    }
}

/// The standard hasher would take longer than the rest of a small case.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64(u64::from(*byte)));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
