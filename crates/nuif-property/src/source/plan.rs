//! Replay by span: reading a tape that may no longer fit the generators.

use crate::tape::{Kind, Node, subtree_end};
use crate::wire::wire;

/// How well a plan fitted, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    #[default]
    Exact,
    /// The run went on after the plan's end, as it does once a failure is fixed.
    Extended,
    /// Some value lay outside its bounds or had lost its target.
    Adjusted,
    /// Nodes were missing, left over or of another kind.
    Reshaped,
}
wire!(
    enum Fit {
        Exact,
        Extended,
        Adjusted,
        Reshaped,
    }
);

/// What a plan says about the next node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Planned {
    Value(i128),
    Missing,
    Random,
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    nodes: Vec<Node>,
    next: usize,
    /// Nodes at this depth or deeper are sampled, until the run comes back up.
    random_from: Option<u16>,
    pub(super) fit: Fit,
    /// How many nodes were found as they were asked for.
    pub(super) replayed: usize,
    /// How many choices were asked for and not found.
    pub(super) invented: usize,
}

impl Plan {
    pub(super) fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// A plan that leaves everything to the sampler.
    pub(super) fn random() -> Self {
        Self { random_from: Some(0), ..Self::default() }
    }

    pub(super) fn misfit(&mut self, fit: Fit) {
        self.fit = self.fit.max(fit);
    }

    pub(super) fn is_random(&mut self, depth: u16) -> bool {
        self.random_from = self.random_from.filter(|from| depth >= *from);
        self.random_from.is_some()
    }

    /// Whether the children of the node just taken at this depth are left to chance.
    pub(super) fn is_random_inside(&self, depth: u16) -> bool {
        self.random_from.is_some_and(|from| from <= depth + 1)
    }

    /// Leaves the nodes from this depth down to the sampler. Returns the setting to restore.
    pub(super) fn randomize(&mut self, depth: u16) -> Option<u16> {
        self.is_random(depth);
        let before = self.random_from;
        self.random_from = before.or(Some(depth));
        before
    }

    pub(super) fn restore(&mut self, random_from: Option<u16>) {
        self.random_from = random_from;
    }

    /// The next node of the open span, past whatever an earlier child left unread.
    fn peek(&mut self, depth: u16) -> Option<Node> {
        while self.nodes.get(self.next)?.depth > depth {
            self.next += 1;
            self.misfit(Fit::Reshaped);
        }
        Some(self.nodes[self.next]).filter(|node| node.depth == depth)
    }

    pub(super) fn has_more(&mut self, depth: u16) -> bool {
        self.peek(depth).is_some()
    }

    pub(super) fn take(&mut self, kind: Kind, depth: u16) -> Planned {
        if self.is_random(depth) {
            return Planned::Random;
        }
        while self.take_target(depth).is_some() {
            self.misfit(Fit::Adjusted);
        }
        let Some(node) = self.peek(depth) else {
            self.misfit(if self.next == self.nodes.len() { Fit::Extended } else { Fit::Reshaped });
            return self.invent(kind);
        };
        if node.kind == kind {
            self.next += 1;
            self.replayed += 1;
            return Planned::Value(node.value);
        }
        self.next = subtree_end(&self.nodes, self.next);
        if node.kind == Kind::Random {
            self.random_from = Some(depth + 1);
            return Planned::Random;
        }
        self.misfit(Fit::Reshaped);
        self.invent(kind)
    }

    fn invent(&mut self, kind: Kind) -> Planned {
        self.invented += usize::from(kind.is_choice());
        Planned::Missing
    }

    /// The plan's name for the target that is being added, if it has one there.
    pub(super) fn take_target(&mut self, depth: u16) -> Option<i128> {
        if self.is_random(depth) {
            return None;
        }
        let node = self.peek(depth).filter(|node| node.kind == Kind::Target)?;
        self.next += 1;
        Some(node.value)
    }

    /// Passes over the children of the span just opened, with no harm to the fit.
    pub(super) fn skip_children(&mut self, depth: u16) {
        let children = self.nodes[self.next..].iter().take_while(|node| node.depth >= depth);
        self.next += children.count();
    }

    pub(super) fn has_leftovers(&self) -> bool {
        self.next < self.nodes.len() || self.fit == Fit::Reshaped
    }

    pub(super) fn finish(mut self) -> Fit {
        if self.has_leftovers() {
            self.misfit(Fit::Reshaped);
        }
        self.fit
    }
}
