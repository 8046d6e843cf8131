//! Two patches that were made side by side for one document.

use nuif_document::OperationKind::{self, Insert, Move, Remove};
use nuif_document::{Document, EntityId, Patch};
use nuif_property::Source;

use super::field;
use super::patch::patch;
use crate::settings::{Counts, PatchSettings};
use crate::world::World;

const MOST_IN_FOCUS: usize = 3;
/// What both sides may be busy with, and how often: anything, rearranging, adding and removing, or
/// styling.
const TASKS: [(u32, &[OperationKind]); 4] =
    [(3, OperationKind::ALL), (5, &[Move]), (1, &[Insert, Remove]), (1, &field::KINDS)];
const MOST_IN_TASK: usize = 3;

/// `base` is the world's document as it is now.
pub(crate) fn concurrent_patches(
    src: &mut Source,
    mut world: World,
    base: &Document,
    settings: PatchSettings,
) -> (Patch, Patch) {
    world.picks_own_parent = true;
    focus(src, &mut world);
    let settings = task(src, &world, settings);
    let mut their_world = world.clone();
    let ours = src.group(|src| patch(src, &mut world, base, settings));
    // Editors hand out ids that differ, so theirs mostly go on counting where ours stopped.
    if !src.chance(0.1) {
        their_world.made = world.made;
    }
    their_world.budget = world.budget;
    (ours, src.group(|src| patch(src, &mut their_world, base, settings)))
}

/// Often keeps both patches short and to one sort of work. Long mixed patches nearly always have a
/// plain conflict, which hides the subtle ones. The simplest task allows all that the others do.
fn task(src: &mut Source, world: &World, mut settings: PatchSettings) -> PatchSettings {
    let PatchSettings { operations, kinds } = settings;
    let has_choice = operations.min == 0 && operations.max > 0 && !world.entities.is_empty();
    let mut weights = TASKS.map(|(weight, task)| {
        weight * u32::from(has_choice && task.iter().any(|kind| kinds.has(*kind)))
    });
    weights[0] = TASKS[0].0;
    let index = src.weighted_branch(&weights);
    if index > 0 {
        settings.kinds = kinds.keep("merges", |kind| TASKS[index].1.contains(kind));
        settings.operations = Counts { min: 1, max: operations.max.min(MOST_IN_TASK) };
    }
    settings
}

/// Keeps both patches to a few entities and their parents, where they are likely to meet. With none
/// in focus they range over the whole document, so shrinking can drop the focus and keep every pick.
fn focus(src: &mut Source, world: &mut World) {
    let mut focus: Vec<EntityId> = Vec::new();
    src.repeat(0..=MOST_IN_FOCUS, |src| {
        let picked = world.entities.pick(src).copied();
        focus.extend(picked.into_iter().chain(picked.and_then(|id| world.parent(id))));
    });
    if !focus.is_empty() {
        world.entities.retain(|id| focus.contains(id));
    }
}
