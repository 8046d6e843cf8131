//! Where an entity goes among its siblings.

use nuif_document::{Anchor, EntityId};
use nuif_property::Source;

use crate::world::{Spelling, World};

/// A usable anchor for `moved`, or else for a new entity. The weights are those of the last place,
/// the first, one after a sibling, and one after a sibling by way of the same-anchor rule.
///
/// The choices name the place that is meant and not the anchor as it is written, so they mean the
/// same after shrinking has deleted the operations that filled the same-anchor table.
pub(super) fn anchor(
    src: &mut Source,
    world: &World,
    weights: &[u32; 4],
    parent: Option<EntityId>,
    moved: Option<EntityId>,
) -> Option<Anchor> {
    let siblings = world.children(parent);
    let is_other = |id: &EntityId| Some(*id) != moved;
    let is_sibling = |id: &EntityId| is_other(id) && siblings.contains(id);
    let (wanted, spelling) = src.variant(weights, |src, index| {
        let place = match index {
            0 => None,
            1 => Some(Anchor::Start),
            _ => world.entities.pick_where(src, is_sibling).copied().map(Anchor::After),
        };
        (place, if index == 3 { Spelling::Repeated } else { Spelling::Plain })
    });
    let last = || siblings.iter().copied().rfind(is_other).map_or(Anchor::Start, Anchor::After);
    let place = wanted.unwrap_or_else(last);
    let is_allowed = world.can_adopt(parent, moved) && world.fits_at(parent, place, moved);
    is_allowed.then(|| world.anchor_for(parent, place, spelling))?
}
