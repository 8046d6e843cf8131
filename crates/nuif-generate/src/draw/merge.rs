//! Two patches that were made side by side for one document.

use nuif_document::{Document, EntityId, Patch};
use nuif_property::Source;

use super::patch::patch;
use crate::settings::PatchSettings;
use crate::world::World;

const MOST_IN_FOCUS: usize = 3;

/// `base` is the world's document as it is now.
pub(crate) fn concurrent_patches(
    src: &mut Source,
    mut world: World,
    base: &Document,
    settings: PatchSettings,
) -> (Patch, Patch) {
    focus(src, &mut world);
    let mut their_world = world.clone();
    let ours = src.group(|src| patch(src, &mut world, base, settings));
    // Editors hand out ids that differ, so theirs mostly go on counting where ours stopped.
    if !src.chance(0.1) {
        their_world.made = world.made;
    }
    their_world.budget = world.budget;
    (ours, src.group(|src| patch(src, &mut their_world, base, settings)))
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
