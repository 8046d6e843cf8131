//! The budget of a pass. Where it keeps missing, it goes on in growing strides. A large case so costs
//! few more attempts than a small one, and a place where much can be gained is still found.

use std::collections::HashMap;

use super::Shrinker;
use super::relations::{Relations, Site};
use crate::supply::Repair;
use crate::tape::Draft;

/// Misses in a row before the strides begin.
const PATIENCE: usize = 24;

/// How many to pass over after so many misses in a row.
pub(super) fn stride(misses: usize) -> usize {
    misses.checked_sub(PATIENCE).map_or(0, |beyond| 1 << beyond.min(32))
}

/// For each site, the misses in a row and how many of its nodes are still to be passed over.
#[derive(Default)]
pub(super) struct Pace(HashMap<Site, (usize, usize)>);

impl Pace {
    /// Calls `visit` if it is this node's turn. Says whether that gained anything.
    pub(super) fn visit(
        &mut self,
        shrinker: &mut Shrinker,
        (tree, index): (&Relations, usize),
        visit: impl FnOnce(&mut Shrinker, &Relations, usize),
    ) -> bool {
        let (misses, skips) = self.0.entry(tree.site(index)).or_default();
        if *skips > 0 && tree.peers(index).last() != Some(&index) {
            *skips -= 1;
            return false;
        }
        let has_gained = shrinker.gains(|shrinker| visit(shrinker, tree, index));
        *misses = if has_gained { 0 } else { *misses + 1 };
        *skips = stride(*misses);
        has_gained
    }
}

pub(super) type Wanted = fn(&Relations, usize) -> bool;

/// Visits the wanted nodes of the best tape in their order. Says whether that gained anything.
pub(super) fn each_node(
    shrinker: &mut Shrinker,
    is_wanted: Wanted,
    mut visit: impl FnMut(&mut Shrinker, &Relations, usize),
) -> bool {
    let (before, mut pace, mut index) = (shrinker.accepted(), Pace::default(), 0);
    let mut tree = shrinker.tree();
    while index < tree.len() && !shrinker.is_over() {
        let len = tree.len();
        if is_wanted(&tree, index) && pace.visit(shrinker, (&tree, index), &mut visit) {
            tree = shrinker.tree();
        }
        // After a deletion, another node has this index.
        index += usize::from(tree.len() >= len);
    }
    shrinker.accepted() > before
}

/// An edit, and how much a replay may mend it. One that must fit exactly costs no run if it does not.
pub(super) type Guess<'a> = (Draft<'a>, Repair);

pub(super) fn exact(draft: Draft<'_>) -> Guess<'_> {
    (draft, Repair::ValuesOnly)
}

pub(super) fn loose(draft: Draft<'_>) -> Guess<'_> {
    let repair = Repair::UpTo(draft.tree().len());
    (draft, repair)
}

/// The nodes at which an edit may start, and the edits for one of them.
pub(super) type Guesser = (Wanted, for<'a> fn(&'a Relations, usize) -> Vec<Guess<'a>>);

/// Tries each guesser on the whole tape, until one gains something.
pub(super) fn guess(shrinker: &mut Shrinker, guessers: &[Guesser]) -> bool {
    guessers.iter().any(|(is_wanted, guesses)| {
        each_node(shrinker, *is_wanted, |shrinker, tree, index| {
            shrinker.accepts_any(guesses(tree, index));
        })
    })
}
