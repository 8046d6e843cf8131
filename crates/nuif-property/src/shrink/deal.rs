//! The last resort for a small case: its own choices in other orders.
//!
//! Every other pass makes one local edit. This one can change the shape of a tree and move its
//! values at once, which some minima need.

use super::Shrinker;
use super::attempt::Tried;
use crate::sample::CaseSeed;
use crate::source::Script;
use crate::tape::{Kind, choice_count};

/// Beyond this many choices, a random order is hardly ever a failing one.
const LARGEST: usize = 32;
/// Most deals repeat an earlier one or are no simpler, and cost no run of the test.
const DEALS_PER_BRANCH: u64 = 200;
const RUNS_PER_BRANCH: u64 = 12;
const LEAST_RUNS: u64 = 12;

pub(super) fn deal(shrinker: &mut Shrinker<'_>) {
    let tree = shrinker.tree();
    let choices = choice_count(tree.nodes());
    // References mean nothing in another order.
    if !(3..=LARGEST).contains(&choices)
        || tree.nodes().iter().any(|node| node.kind == Kind::Target)
    {
        return;
    }
    // Branches make shapes, and no other pass rearranges those freely.
    let branches = tree.find(|node| matches!(node.kind, Kind::Flag | Kind::Branch)).len() as u64;
    let last_run = shrinker.evaluations() + LEAST_RUNS + RUNS_PER_BRANCH * branches;
    for bits in 0..DEALS_PER_BRANCH * (1 + branches) {
        let script = Script::dealt(tree.nodes(), CaseSeed { bits, index: 0 });
        if shrinker.evaluations() >= last_run || shrinker.attempt_script(script) == Tried::Accepted
        {
            return;
        }
    }
}
