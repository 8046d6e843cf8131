//! The last resort for a small value: its own choices in other orders.
//!
//! Every other pass makes one local edit. This one can change the shape of a tree and move its
//! values at once, which some minima need.

use super::Shrinker;
use super::shrinker::Attempt;
use crate::supply::{CaseSeed, Repair, Script};
use crate::tape::{Draft, Kind, Tree, choice_count};

/// Beyond this many choices, a random order is hardly ever a failing one.
const LARGEST: usize = 32;
/// Every shuffle replays the whole case.
const LARGEST_CASE: usize = 512;
/// Most shuffles repeat an earlier one or are no simpler, and cost no run of the test.
const SHUFFLES_PER_BRANCH: u64 = 200;
const RUNS_PER_BRANCH: u64 = 12;
const LEAST_RUNS: u64 = 12;

pub(super) fn shuffle(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let Some(part) = part_that_matters(&tree) else { return };
    let choices = tree.subtree(part);
    // References mean nothing in another order.
    if choice_count(choices) < 3
        || choices.iter().any(|node| matches!(node.kind, Kind::Target | Kind::Reference))
    {
        return;
    }
    // Branches make shapes, and no other pass rearranges those freely.
    let branches =
        choices.iter().filter(|node| matches!(node.kind, Kind::Flag | Kind::Branch)).count() as u64;
    let last_run = shrinker.evaluations() + LEAST_RUNS + RUNS_PER_BRANCH * branches;
    let gap = Script::candidate(Draft::of(&tree).randomize(part).build(), Repair::UpTo(LARGEST));
    for bits in 0..SHUFFLES_PER_BRANCH * (1 + branches) {
        let script = gap.clone().shuffling(choices).seeded(CaseSeed { bits, index: 0 });
        if shrinker.evaluations() >= last_run
            || shrinker.attempt_script(script) == Attempt::Accepted
        {
            return;
        }
    }
}

/// The largest subtree that is small enough and holds every choice that is not at its simplest.
fn part_that_matters(tree: &Tree) -> Option<usize> {
    let matters = tree.find(|node| node.kind != Kind::Target && !node.is_simplest());
    let (first, last) = (*matters.first()?, *matters.last()?);
    let around = [first].into_iter().chain(tree.ancestors(first));
    let small = around.take_while(|part| choice_count(tree.subtree(*part)) <= LARGEST);
    small.last().filter(|part| tree.span(*part).contains(&last) && tree.len() <= LARGEST_CASE)
}
