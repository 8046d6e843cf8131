//! The cases worth mutating: for each feature of coverage, the smallest case that has it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::coverage::BUCKETS;
use crate::supply::Random;
use crate::tape::{Node, Tree};

/// Bounds on memory. Past either, the entries with the least to offer go.
pub(super) const MOST_ENTRIES: usize = 2048;
const MOST_NODES: usize = 1 << 20;
/// How many entries or edges compete for a visit.
const RIVAL_ENTRIES: usize = 8;
const RIVAL_EDGES: usize = 256;

type Id = u32;

#[derive(Clone, Copy, Default)]
struct Feature {
    /// How many cases have had it.
    hits: u32,
    /// The smallest of them, and its size.
    owner: Id,
    size: u32,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// How many cases have run it, other than on its own visits: how easy it is to reach.
    hits: u32,
    /// How many visits it has been the reason for.
    visits: u32,
}

pub(super) struct Entry {
    pub(super) tree: Rc<Tree>,
    /// None until it is written.
    pub(super) file: Option<String>,
    owned: Vec<u32>,
    visits: u32,
}

/// An entry's turn to be mutated.
pub(super) struct Visit {
    pub(super) tree: Rc<Tree>,
    /// The edge that it was chosen for, if it was.
    pub(super) edge: Option<usize>,
    pub(super) is_first: bool,
}

/// Why a case was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gain {
    Coverage,
    /// It is smaller than a case with the same feature, or scores higher than any.
    Other,
    Nothing,
}

pub(super) struct Corpus {
    features: Vec<Feature>,
    edges: Vec<Edge>,
    /// The edges that have run.
    covered: Vec<usize>,
    /// The edge that the current visit is for.
    visited: Option<usize>,
    entries: BTreeMap<Id, Entry>,
    /// The keys of `entries`, to draw from.
    ids: Vec<Id>,
    best_score: Option<(f64, Id)>,
    last_id: Id,
    nodes: usize,
}

impl Corpus {
    pub(super) fn new(edges: usize) -> Self {
        Self {
            features: vec![Feature::default(); edges * BUCKETS],
            edges: vec![Edge::default(); edges],
            covered: Vec::new(),
            visited: None,
            entries: BTreeMap::new(),
            ids: Vec::new(),
            best_score: None,
            last_id: 0,
            nodes: 0,
        }
    }

    /// How many edges have run.
    pub(super) fn covered(&self) -> usize {
        self.covered.len()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &String> {
        self.entries.values().filter_map(|entry| entry.file.as_ref())
    }

    pub(super) fn unsaved(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.values_mut().filter(|entry| entry.file.is_none())
    }

    pub(super) fn offer(
        &mut self,
        tape: &[Node],
        features: &[u32],
        score: Option<f64>,
        file: Option<String>,
    ) -> Gain {
        let size = tape.len() as u32;
        let (mut is_new, mut is_smaller) = (false, false);
        for &feature in features {
            let edge = feature as usize / BUCKETS;
            if self.edges[edge].hits == 0 {
                self.covered.push(edge);
            }
            let is_aimed_at = self.visited == Some(edge);
            self.edges[edge].hits = self.edges[edge].hits.saturating_add((!is_aimed_at).into());
            let known = &mut self.features[feature as usize];
            known.hits = known.hits.saturating_add(1);
            is_new |= known.size == 0;
            // By a margin, or the corpus would churn for little gain.
            is_smaller |= size + size / 8 < known.size;
        }
        let score = score.filter(|score| self.best_score.is_none_or(|(best, _)| *score > best));
        if !is_new && !is_smaller && score.is_none() {
            return Gain::Nothing;
        }
        self.last_id += 1;
        let id = self.last_id;
        let mut losers = Vec::new();
        if let Some(score) = score {
            losers.extend(self.best_score.replace((score, id)).map(|(_, owner)| owner));
        }
        let mut owned = features.to_vec();
        owned.retain(|&feature| self.claim(feature as usize, id, size, &mut losers));
        self.nodes += tape.len();
        self.ids.push(id);
        self.entries
            .insert(id, Entry { tree: Rc::new(Tree::new(tape.to_vec())), file, owned, visits: 0 });
        losers.into_iter().for_each(|loser| self.review(loser));
        self.keep_within_bounds();
        if is_new { Gain::Coverage } else { Gain::Other }
    }

    fn claim(&mut self, feature: usize, id: Id, size: u32, losers: &mut Vec<Id>) -> bool {
        let known = &mut self.features[feature];
        let wins = known.size == 0 || size < known.size;
        if wins {
            if !losers.contains(&known.owner) {
                losers.push(known.owner);
            }
            (known.owner, known.size) = (id, size);
        }
        wins
    }

    /// Drops an entry that is no longer the best at anything.
    fn review(&mut self, id: Id) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        entry.owned.retain(|&feature| self.features[feature as usize].owner == id);
        if entry.owned.is_empty() && !self.has_best_score(id) {
            self.remove(id);
        }
    }

    fn has_best_score(&self, id: Id) -> bool {
        self.best_score.is_some_and(|(_, owner)| owner == id)
    }

    fn remove(&mut self, id: Id) {
        self.nodes -= self.entries.remove(&id).map_or(0, |entry| entry.tree.len());
        self.ids.retain(|other| *other != id);
    }

    /// Makes room for many entries at once, since ranking them all is slow.
    fn keep_within_bounds(&mut self) {
        if self.ids.len() <= MOST_ENTRIES && self.nodes <= MOST_NODES {
            return;
        }
        let mut ranked = self.ids.clone();
        ranked.sort_by_cached_key(|id| {
            (self.rarest_led(*id).unwrap_or(u32::MAX), self.dullness(*id))
        });
        while (self.ids.len() > MOST_ENTRIES / 8 * 7 || self.nodes > MOST_NODES / 8 * 7)
            && let Some(dullest) = ranked.pop()
        {
            self.remove(dullest);
        }
    }

    /// The smallest entry that runs an edge.
    fn leader(&self, edge: usize) -> Option<Id> {
        let owned = self.features[edge * BUCKETS..][..BUCKETS].iter().filter(|it| it.size > 0);
        owned.min_by_key(|feature| feature.size).map(|feature| feature.owner)
    }

    /// The hits of the rarest edge that this entry leads. Without it that edge would get no visits.
    fn rarest_led(&self, id: Id) -> Option<u32> {
        let edges = self.entries[&id].owned.iter().map(|feature| *feature as usize / BUCKETS);
        let hits =
            edges.filter(|edge| self.leader(*edge) == Some(id)).map(|edge| self.edges[edge].hits);
        hits.chain(self.has_best_score(id).then_some(0)).min()
    }

    /// Low for a feature that few cases have had, on an edge that few have run.
    fn commonness(&self, feature: u32) -> u64 {
        let hits = self.features[feature as usize].hits;
        u64::from(hits) * u64::from(self.edges[feature as usize / BUCKETS].hits)
    }

    /// Low for a small entry with a rare feature.
    fn dullness(&self, id: Id) -> u64 {
        let entry = &self.entries[&id];
        let hits = entry.owned.iter().map(|it| self.commonness(*it)).min().unwrap_or(0).isqrt();
        // Visits count too, or an entry whose mutants all lose its feature would have every turn.
        (hits + 8 * u64::from(entry.visits)) * (entry.tree.len() as u64 + 64)
    }

    /// Most visits are for a rare edge. The others let counts grow, and climb the score.
    pub(super) fn choose(&mut self, random: &mut Random) -> Option<Visit> {
        let best = self.best_score.map(|(_, id)| id).filter(|_| random.below(3) == 0);
        let (id, edge) = match (best, random.below(4)) {
            (Some(id), _) => (id, None),
            (None, 0) => {
                let rivals = (0..RIVAL_ENTRIES).filter_map(|_| random.pick(&self.ids).copied());
                (rivals.min_by_key(|id| self.dullness(*id))?, None)
            }
            (None, _) => {
                let edge = self.rare_edge(random)?;
                (self.leader(edge)?, Some(edge))
            }
        };
        self.visited = edge;
        let entry = self.entries.get_mut(&id)?;
        entry.visits = entry.visits.saturating_add(1);
        Some(Visit { tree: Rc::clone(&entry.tree), edge, is_first: entry.visits == 1 })
    }

    /// Over time, an edge that is a hundred times as rare as another gets ten times the visits.
    fn rare_edge(&mut self, random: &mut Random) -> Option<usize> {
        let rivals =
            (0..RIVAL_EDGES.min(self.covered.len())).filter_map(|_| random.pick(&self.covered));
        let attention = |Edge { hits, visits }: Edge| {
            (u64::from(visits) + 1).saturating_pow(2).saturating_mul(hits.into())
        };
        let edge = *rivals.min_by_key(|edge| attention(self.edges[**edge]))?;
        self.edges[edge].visits = self.edges[edge].visits.saturating_add(1);
        Some(edge)
    }

    pub(super) fn any(&self, random: &mut Random) -> Option<Rc<Tree>> {
        random.pick(&self.ids).map(|id| Rc::clone(&self.entries[id].tree))
    }
}

#[cfg(test)]
mod tests;
