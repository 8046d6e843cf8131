//! The index of a tape: which of its choices may belong together. No pass searches for that itself.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use crate::supply::mix;
use crate::tape::{Kind, Tree};

/// How many relatives of one sort a choice is tried with.
pub(super) const WINDOW: usize = 12;

/// A place in the generators, as far as the nearest few spans around a node tell.
pub(super) type Site = u64;

pub(super) struct Relations {
    tree: Arc<Tree>,
    sites: Vec<Site>,
    peers: BTreeMap<Site, Vec<usize>>,
    /// For each index, how many choices before it could be simpler.
    busy_before: Vec<u32>,
    by_kind: BTreeMap<Kind, Vec<usize>>,
    pub(super) levels: Vec<Vec<usize>>,
}

impl Deref for Relations {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

fn after(indices: &[usize], index: usize) -> &[usize] {
    &indices[indices.partition_point(|other| *other <= index)..]
}

impl Relations {
    pub(super) fn new(tree: Arc<Tree>) -> Self {
        let (sites, peers, by_kind, levels) = Default::default();
        let mut it = Self { tree, sites, peers, busy_before: vec![0], by_kind, levels };
        let mut children = vec![0; it.tree.len()];
        for (index, node) in it.tree.nodes().iter().enumerate() {
            let parent = it.tree.parent(index);
            // The elements of a list share a site, and so do all but the first few draws of a loop.
            children[parent] += u64::from(node.kind != Kind::Element && children[parent] < 12);
            let variant =
                if it.tree[parent].kind == Kind::Branch { it.tree[parent].value } else { 0 };
            let own = mix((variant as u64) << 16 | children[parent] << 8 | (node.kind as u64 + 1));
            // Each span shifts the site of its parent, so that the fifth above a node has dropped out.
            let site = it.sites.get(parent).map_or(0, |outer| outer << 13) | own >> 51;
            it.sites.push(site);
            it.peers.entry(site).or_default().push(index);
            it.by_kind.entry(node.kind).or_default().push(index);
            it.levels.resize(it.levels.len().max(usize::from(node.depth) + 1), Vec::new());
            it.levels[usize::from(node.depth)].push(index);
            let is_busy = node.kind != Kind::Target && !node.is_simplest();
            it.busy_before.push(it.busy_before[index] + u32::from(is_busy));
        }
        it
    }

    pub(super) fn site(&self, index: usize) -> Site {
        self.sites[index]
    }

    /// All nodes of the same site, this one among them.
    pub(super) fn peers(&self, index: usize) -> &[usize] {
        &self.peers[&self.sites[index]]
    }

    /// Whether some choice in the subtree could be simpler.
    pub(super) fn is_busy(&self, index: usize) -> bool {
        self.busy_before[self.span(index).end] > self.busy_before[index]
    }

    pub(super) fn is_busy_number(&self, index: usize) -> bool {
        self[index].kind.is_quantity() && self.is_busy(index)
    }

    pub(super) fn all(&self, kind: Kind) -> &[usize] {
        self.by_kind.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub(super) fn later(&self, kind: Kind, index: usize) -> &[usize] {
        after(self.all(kind), index)
    }

    pub(super) fn earlier(&self, kind: Kind, index: usize) -> &[usize] {
        &self.all(kind)[..self.all(kind).partition_point(|other| *other < index)]
    }

    pub(super) fn inside(&self, kind: Kind, index: usize) -> &[usize] {
        let later = self.later(kind, index);
        &later[..later.partition_point(|other| *other < self.span(index).end)]
    }

    /// The numbers that may make up for a change of this one: the last with room, where a sum ends up,
    /// the next few, the next few that are not at their simplest, and the next of another kind.
    pub(super) fn partners(&self, index: usize) -> Vec<usize> {
        let later = self.later(self[index].kind, index).iter().copied();
        let last = later.clone().rfind(|other| self[*other].value != self[*other].max);
        let busy = later.clone().skip(WINDOW / 3).filter(|other| self.is_busy(*other));
        let is_unlike = |other: &usize| {
            self[*other].kind != self[index].kind
                && self[*other].kind != Kind::Char
                && self.is_busy_number(*other)
        };
        let unlike = (index..self.len()).filter(is_unlike).take(1);
        last.into_iter()
            .chain(later.take(WINDOW / 3))
            .chain(busy.take(WINDOW / 3))
            .chain(unlike)
            .collect()
    }

    /// The lists from `first` on that are as long as `list`, and so may have to stay so.
    pub(super) fn twins(&self, list: usize, first: usize) -> Vec<usize> {
        let lists = after(self.all(Kind::Sequence), first.saturating_sub(1)).iter().copied();
        lists.filter(|other| self[*other].value == self[list].value).collect()
    }

    /// The addition to a pool that a reference names.
    pub(super) fn target(&self, reference: usize) -> Option<usize> {
        let targets = self.all(Kind::Target);
        let found = targets.binary_search_by_key(&self[reference].value, |it| self[*it].value);
        Some(targets[found.ok()?])
    }

    pub(super) fn uses(&self, target: usize) -> Vec<usize> {
        let references = self.later(Kind::Reference, target).iter().copied();
        references.filter(|reference| self[*reference].value == self[target].value).collect()
    }

    /// The targets in the same pool, oldest first.
    pub(super) fn pool(&self, target: usize) -> impl Iterator<Item = usize> {
        self.all(Kind::Target).iter().copied().filter(move |it| self[*it].min == self[target].min)
    }
}
