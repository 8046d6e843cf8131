//! Replaying a tape that may no longer fit the generators.
//!
//! A draw cannot read past its own span, and what a span leaves unread is skipped. So an edit in one
//! value never shifts the choices of the next.

use serde::{Deserialize, Serialize};

use super::Offer;
use crate::tape::{Kind, Node, subtree_end};

/// How well a replayed tape fitted, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Fit {
    #[default]
    Exact,
    /// The run went on after the tape's end, as it does once a failure is fixed.
    Extended,
    /// Some value lay outside its bounds or had lost its target.
    Adjusted,
    /// Nodes were missing, left over or of another kind.
    Reshaped,
}

#[derive(Debug, Default)]
pub(super) struct Replay {
    nodes: Vec<Node>,
    next: usize,
    /// The depth at which the current gap starts. It lasts until the run comes back above it.
    pub(super) gap: Option<u16>,
    fit: Fit,
    /// How many nodes were found as they were asked for.
    pub(super) replayed: usize,
    /// How many choices were asked for and not found.
    pub(super) invented: usize,
}

impl Replay {
    pub(super) fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, ..Self::default() }
    }

    pub(super) fn lower_fit(&mut self, fit: Fit) {
        self.fit = self.fit.max(fit);
    }

    pub(super) fn is_reshaped(&self) -> bool {
        self.fit == Fit::Reshaped
    }

    pub(super) fn is_in_gap(&mut self, depth: u16) -> bool {
        self.gap = self.gap.filter(|from| depth >= *from);
        self.gap.is_some()
    }

    /// The next node of the open span, past whatever an earlier child left unread.
    pub(super) fn peek(&mut self, depth: u16) -> Option<Node> {
        while self.nodes.get(self.next)?.depth > depth {
            self.next += 1;
            self.lower_fit(Fit::Reshaped);
        }
        Some(self.nodes[self.next]).filter(|node| node.depth == depth)
    }

    pub(super) fn take(&mut self, kind: Kind, depth: u16) -> Offer {
        if self.is_in_gap(depth) {
            return Offer::Random;
        }
        while self.take_target(depth).is_some() {
            self.lower_fit(Fit::Adjusted);
        }
        let Some(node) = self.peek(depth) else {
            let has_ended = self.next == self.nodes.len();
            return self.invent(kind, if has_ended { Fit::Extended } else { Fit::Reshaped });
        };
        if node.kind == kind {
            self.next += 1;
            self.replayed += 1;
            return Offer::Value(node.value);
        }
        self.next = subtree_end(&self.nodes, self.next);
        if node.kind == Kind::Random {
            self.gap = Some(depth + 1);
            return Offer::Random;
        }
        self.invent(kind, Fit::Reshaped)
    }

    fn invent(&mut self, kind: Kind, fit: Fit) -> Offer {
        self.lower_fit(fit);
        self.invented += usize::from(kind.is_choice());
        Offer::Missing
    }

    /// The tape's name for the target that is being added, if it has one there.
    pub(super) fn take_target(&mut self, depth: u16) -> Option<i128> {
        if self.is_in_gap(depth) {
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

    /// The fit, if the case were to end here.
    pub(super) fn fit(&self) -> Fit {
        if self.next < self.nodes.len() { Fit::Reshaped } else { self.fit }
    }
}
