//! The restart of a case that has threads. A simpler input seldom fails under the same schedule, and
//! fewer switches may have to fall elsewhere, so each simplification is tried with other schedules.

use super::Shrinker;
use super::relations::Relations;
use super::shrinker::Attempt;
use crate::supply::{CaseSeed, Random, Repair, Script};
use crate::tape::{Draft, Kind, TypeTag};

const MOST_RUNS: u64 = 800;
/// After so many attempts in a row that were repeats or no simpler, little is left to try.
const PATIENCE: u64 = 60;
/// In a larger case, a few edits at random hardly ever belong together.
const LARGEST_CASE: usize = 1024;

/// The nodes that an edit picks from.
struct Places {
    schedule: Vec<usize>,
    /// The parts of the schedule that could be simpler.
    busy: Vec<usize>,
    /// The numbers and branches outside the schedule that could be lower.
    numbers: Vec<usize>,
}

/// Says whether it gained anything.
pub(super) fn reschedule(shrinker: &mut Shrinker, tree: &Relations) -> bool {
    let schedule = tree.find(|node| node.type_tag.id() == TypeTag::SCHEDULING.id());
    if schedule.is_empty() || tree.len() > LARGEST_CASE {
        return false;
    }
    let mut numbers = tree
        .find(|node| (node.kind.is_integer() || node.kind == Kind::Branch) && !node.is_simplest());
    numbers.retain(|at| !schedule.iter().any(|part| tree.span(*part).contains(at)));
    let busy = Vec::from_iter(schedule.iter().copied().filter(|part| tree.is_busy(*part)));
    let places = Places { schedule, busy, numbers };
    let (mut bits, last_run) = (shrinker.accepted() << 32, shrinker.evaluations() + MOST_RUNS);
    let mut idle = 0;
    while idle < PATIENCE && shrinker.evaluations() < last_run {
        let before = shrinker.evaluations();
        if shrinker.attempt_script(rescheduled(tree, &places, bits)) == Attempt::Accepted {
            return true;
        }
        idle = if shrinker.evaluations() > before { 0 } else { idle + 1 };
        bits += 1;
    }
    false
}

/// Makes the case simpler in a few places. Then it samples parts of the schedule anew, or moves operations.
fn rescheduled(tree: &Relations, places: &Places, bits: u64) -> Script {
    let Places { schedule, busy, numbers } = places;
    let (mut random, mut draft) = (Random::new(bits), Draft::of(tree));
    let elements = tree.all(Kind::Element);
    for _ in 0..random.one_of(&[1, 1, 1, 2, 2, 3]) {
        let [element, part, number] = [elements, busy, numbers].map(|it| random.pick(it));
        draft = match (random.below(5), element, part, number) {
            (0..=1, Some(&element), ..) => draft.cut(element),
            (2..=3, _, Some(&part), _) => draft.clear(part),
            (.., Some(&at)) => draft.set(at, tree[at].value - tree[at].value.signum()),
            _ => draft,
        };
    }
    for _ in 0..random.one_of(&[1, 1, 2]) {
        let part = random.one_of(schedule);
        let (element, other) = (tree.parent(part), tree.parent(random.one_of(schedule)));
        let are_siblings = element != other && tree.parent(element) == tree.parent(other);
        draft = if are_siblings && tree[element].kind == Kind::Element && random.below(2) == 0 {
            draft.copy(element, other, tree[other].depth).cut(element)
        } else {
            draft.randomize(part)
        };
    }
    Script::candidate(draft.build(), Repair::UpTo(tree.len())).seeded(CaseSeed { bits, index: 0 })
}
