//! Replaying a tape that may no longer fit the generators.
//!
//! A draw cannot read past its own span, and what a span leaves unread is skipped. So an edit in one
//! value never shifts the choices of the next.

use serde::{Deserialize, Serialize};

use super::Offer;
use super::by_name::{ByName, Changes};
use super::script::StoredCase;
use crate::tape::{Kind, Node, Role, subtree_end};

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
    /// A stored case is read through this, since the code may have changed. A candidate of the
    /// shrinker is read in order, which is much quicker.
    by_name: Option<Box<ByName>>,
    samples_new: bool,
    /// The depth at which the current gap starts. It lasts until the run comes back above it.
    pub(super) gap: Option<u16>,
    fit: Fit,
    /// How many nodes were found as they were asked for.
    pub(super) replayed: usize,
    /// How many choices were asked for and not found.
    pub(super) invented: usize,
}

impl Replay {
    pub(super) fn new(nodes: Vec<Node>, stored: Option<Box<StoredCase>>) -> Self {
        let samples_new = stored.as_ref().is_some_and(|stored| stored.samples_new);
        let by_name = stored.map(|stored| Box::new(ByName::new(stored.choices, stored.renames)));
        Self { nodes, by_name, samples_new, ..Self::default() }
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
    fn peek(&mut self, depth: u16) -> Option<Node> {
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
        match self.by_name.as_mut().map(|stored| stored.take(kind, depth)) {
            None => self.take_next(kind, depth),
            Some(Ok(value)) => {
                self.replayed += 1;
                Offer::Value(value)
            }
            Some(Err(fit)) if self.samples_new && kind.is_choice() => {
                self.lower_fit(fit);
                self.gap = Some(depth + 1);
                Offer::Random
            }
            Some(Err(fit)) => self.invent(kind, fit),
        }
    }

    fn take_next(&mut self, kind: Kind, depth: u16) -> Offer {
        while self.take_mark(Kind::Target, depth).is_some() {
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

    /// The value of a target or of a word of a path, which are no choices, if the tape has one there.
    pub(super) fn take_mark(&mut self, kind: Kind, depth: u16) -> Option<i128> {
        if self.is_in_gap(depth) {
            return None;
        } else if let Some(stored) = &mut self.by_name {
            return stored.take_mark(kind, depth);
        }
        let node = self.peek(depth).filter(|node| node.kind == kind)?;
        self.next += 1;
        Some(node.value)
    }

    pub(super) fn has_element(&mut self, depth: u16) -> bool {
        match &mut self.by_name {
            Some(stored) => stored.has_element(depth),
            None => self.peek(depth).is_some(),
        }
    }

    pub(super) fn follow(&mut self, role: Role, names: &[&str], depth: u16) -> bool {
        self.by_name.is_none()
            || self.is_in_gap(depth)
            || self.by_name.as_mut().is_some_and(|stored| stored.follow(role, names, depth))
    }

    /// Counted as replayed, so that no filter asks twice.
    pub(super) fn take_value(&mut self, depth: u16) -> Option<usize> {
        let index = self.by_name.as_mut()?.take_value(depth)?;
        self.replayed += 1;
        Some(index)
    }

    /// The fit, if the case were to end here.
    pub(super) fn fit(&self) -> Fit {
        if self.next < self.nodes.len() { Fit::Reshaped } else { self.fit }
    }

    pub(super) fn finish(mut self) -> (Fit, Changes) {
        let (fit, changes) = self.by_name.take().map(|stored| stored.finish()).unwrap_or_default();
        (fit.max(self.fit()), changes)
    }
}
