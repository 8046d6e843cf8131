//! The last resort for a small value: its own choices in other orders, or other numbers.
//!
//! Every other pass makes one local edit. This one can change the shape of a tree and move its
//! values at once, which some minima need.

use super::Shrinker;
use super::relations::Relations;
use super::reschedule::reschedule;
use super::shrinker::Attempt;
use crate::supply::{CaseSeed, Random, Repair, Script};
use crate::tape::{Draft, Kind, Node, choice_count};

/// Beyond this many choices, a random order is hardly ever a failing one.
const LARGEST: usize = 32;
/// Every shuffle replays the whole case.
const LARGEST_CASE: usize = 512;
/// Most attempts repeat an earlier one or are no simpler, and cost no run of the test.
const ATTEMPTS_PER_RUN: u64 = 16;
const RUNS_PER_BRANCH: u64 = 12;
/// Runs with other values: for each further number, and for each that no search has settled.
const REDRAWS: (u64, u64) = (8, 64);

pub(super) fn restart(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    if reschedule(shrinker, &tree) {
        return;
    }
    let Some(part) = part_that_matters(&tree) else { return };
    let count = |test: &dyn Fn(&Node) -> bool| {
        tree.subtree(part).iter().filter(|it| test(it)).count() as u64
    };
    // Branches make shapes, and no other pass rearranges those freely.
    let branches = count(&|node| matches!(node.kind, Kind::Flag | Kind::Branch));
    let is_amount =
        |it: &Node| (it.kind.is_integer() || it.kind == Kind::Char) && it.distance() > 2;
    let is_open = |it: &Node| {
        is_amount(it) && (it.kind == Kind::Char || branches < 3 && !shrinker.is_settled(it))
    };
    let redraws =
        REDRAWS.0 * count(&is_amount).saturating_sub(1).min(2) + REDRAWS.1 * count(&is_open).min(3);
    // References mean nothing in another order.
    let can_shuffle =
        count(&|it| it.kind.is_choice()) > 2 && count(&|it| it.kind == Kind::Target) == 0;
    let gap = Script::candidate(Draft::of(&tree).randomize(part).build(), Repair::UpTo(LARGEST));
    let shuffled =
        |bits: u64| gap.clone().shuffling(tree.subtree(part)).seeded(CaseSeed { bits, index: 0 });
    let _ =
        try_scripts(shrinker, RUNS_PER_BRANCH * (1 + branches) * u64::from(can_shuffle), shuffled)
            || try_scripts(shrinker, redraws, |bits| redrawn(&tree, part, &mut Random::new(bits)));
}

fn try_scripts(shrinker: &mut Shrinker, runs: u64, script: impl Fn(u64) -> Script) -> bool {
    let (first, last_run) = (shrinker.accepted() << 32, shrinker.evaluations() + runs);
    (first..first + ATTEMPTS_PER_RUN * runs).any(|bits| {
        shrinker.evaluations() < last_run
            && shrinker.attempt_script(script(bits)) == Attempt::Accepted
    })
}

/// Drops up to three elements, and gives a few choices any value, or one near their own or another's.
fn redrawn(tree: &Relations, part: usize, random: &mut Random) -> Script {
    // The neighbours of a float are no simpler, and those of a target mean nothing.
    let is_whole = |kind: Kind| kind.has_value() && kind.is_choice() && kind.precision().is_none();
    let mut open = Vec::from_iter(tree.span(part).filter(|at| is_whole(tree[*at].kind)));
    // Those that could be simpler count thrice.
    open.extend(Vec::from_iter(open.iter().copied().filter(|at| tree.is_busy(*at))).repeat(2));
    let cuts = (0..random.one_of(&[0, 0, 1, 1, 2, 3]))
        .filter_map(|_| random.pick(tree.inside(Kind::Element, part)));
    let draft = cuts.copied().fold(Draft::of(tree), Draft::cut);
    let draft = (0..=random.below(3)).fold(draft, |draft, _| {
        let ([at, other], step) = ([(); 2].map(|()| random.one_of(&open)), random.between(-4, 4));
        let (own, others) =
            (tree[at].value.saturating_add(step), tree[other].value.saturating_sub(step));
        let any = random.between(tree[at].min, tree[at].max);
        let (one, two) = random.one_of(&[(any, others), (own, others), (others, own)]);
        let draft = draft.set(at, if tree[at].allows(one) { one } else { any });
        if random.below(2) == 0 { draft.set(other, two) } else { draft }
    });
    Script::candidate(draft.build(), Repair::UpTo(LARGEST))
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
