//! The last resort for a small value: its own choices in other orders, or other numbers.
//!
//! Every other pass makes one local edit. This one can change the shape of a tree and move its
//! values at once, which some minima need.

use super::Shrinker;
use super::pace::loose;
use super::relations::Relations;
use super::shrinker::Attempt;
use crate::supply::{CaseSeed, Random, Repair, Script};
use crate::tape::{Draft, Kind, choice_count};

/// Beyond this many choices, a random order is hardly ever a failing one.
const LARGEST: usize = 32;
/// Every shuffle replays the whole case.
const LARGEST_CASE: usize = 512;
/// Most shuffles repeat an earlier one or are no simpler, and cost no run of the test.
const SHUFFLES_PER_BRANCH: u64 = 200;
const RUNS_PER_BRANCH: u64 = 12;
/// Tries with other numbers, for each one that no search has taken to a boundary.
const REDRAWS: usize = 48;

pub(super) fn restart(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let Some(part) = part_that_matters(&tree) else { return };
    let choices = tree.subtree(part);
    // Branches make shapes, and no other pass rearranges those freely.
    let branches =
        (tree.inside(Kind::Flag, part).len() + tree.inside(Kind::Branch, part).len()) as u64;
    let last_run = shrinker.evaluations() + RUNS_PER_BRANCH * (1 + branches);
    let gap = Script::candidate(Draft::of(&tree).randomize(part).build(), Repair::UpTo(LARGEST));
    // References mean nothing in another order.
    let can_shuffle = choice_count(choices) > 2 && tree.inside(Kind::Target, part).is_empty();
    for bits in 0..SHUFFLES_PER_BRANCH * (1 + branches) * u64::from(can_shuffle) {
        let script = gap.clone().shuffling(choices).seeded(CaseSeed { bits, index: 0 });
        if shrinker.evaluations() >= last_run {
            break;
        } else if shrinker.attempt_script(script) == Attempt::Accepted {
            return;
        }
    }
    // One number falls, and those after it are drawn again.
    let numbers = Vec::from_iter(tree.span(part).filter(|at| tree[*at].kind.is_integer()));
    let is_stuck = |at: &usize| tree[*at].distance() > 2 && !shrinker.is_at_boundary(&tree[*at]);
    let stuck = numbers.iter().copied().filter(is_stuck).count().min(4);
    let leads =
        Vec::from_iter(numbers.iter().rev().skip(1).copied().filter(|at| tree.is_busy(*at)));
    let random = &mut Random::new(shrinker.accepted());
    let redraws = (0..REDRAWS * stuck).filter_map(|_| {
        let lead = *random.pick(&leads)?;
        let fall = 1 << random.below(u64::from(tree[lead].distance().ilog2()) + 1);
        let draft =
            Draft::of(&tree).set(lead, tree[lead].at_distance(tree[lead].distance() - fall));
        let later = numbers.iter().filter(|at| **at > lead);
        Some(later.fold(draft, |draft, at| match random.below(4) {
            0 => draft,
            _ => draft.set(*at, random.between(tree[*at].min, tree[*at].max)),
        }))
    });
    shrinker.accepts_any(redraws.map(loose));
}

/// The largest subtree that is small enough and holds every choice that is not at its simplest.
fn part_that_matters(tree: &Relations) -> Option<usize> {
    let matters = tree.find(|node| node.kind != Kind::Target && !node.is_simplest());
    let (first, last) =
        (*matters.first().filter(|_| tree.len() <= LARGEST_CASE)?, *matters.last()?);
    let around = [first].into_iter().chain(tree.ancestors(first));
    let small = around.take_while(|part| choice_count(tree.subtree(*part)) <= LARGEST);
    small.last().filter(|part| tree.span(*part).contains(&last))
}
