//! Which changes of the forest leave the document valid.

use std::iter::successors;

use nuif_document::{Anchor, EntityId, Family, Grid, Kind, Layout, Placement, grid_fits, limits};

use super::{Resource, World};

/// The ways to write the place after a sibling.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Plain,
    /// The anchor to which the patch sent that sibling, which has meant "after it" since.
    Repeated,
}

impl World {
    pub(crate) fn parent(&self, child: EntityId) -> Option<EntityId> {
        self.parents.get(&child).copied()
    }

    /// An entity and its ancestors.
    pub(crate) fn lineage(&self, id: Option<EntityId>) -> impl Iterator<Item = EntityId> {
        successors(id, |id| self.parent(*id))
    }

    pub(crate) fn children(&self, parent: Option<EntityId>) -> &[EntityId] {
        self.document.children(parent).unwrap_or_default()
    }

    pub(crate) fn grid(&self, parent: Option<EntityId>) -> Option<&Grid> {
        let layout = &self.entity(parent?).authored.layout;
        (layout.family == Family::Grid).then_some(&layout.grid)
    }

    /// Whether `moved`, or else a new entity, can go under `parent`, whatever the anchor.
    pub(crate) fn can_adopt(&self, parent: Option<EntityId>, moved: Option<EntityId>) -> bool {
        let stays = moved.is_some_and(|moved| self.parent(moved) == parent);
        let lineage = || self.lineage(parent);
        let has_room = || match parent {
            None => self.document.roots.len() < limits::ROOTS,
            Some(_) => {
                lineage().count() + moved.map_or(1, |id| self.height(id))
                    <= limits::CONTAINMENT_DEPTH
            }
        };
        let can_leave = |moved| lineage().all(|above| above != moved) && self.can_leave(moved);
        stays || (has_room() && moved.is_none_or(can_leave))
    }

    /// Whether the entity's placement is allowed at `place`, and its siblings then still fit.
    pub(crate) fn fits_at(
        &self,
        parent: Option<EntityId>,
        place: Anchor,
        moved: Option<EntityId>,
    ) -> bool {
        let own = moved.map_or_else(Placement::default, |id| self.placement(id));
        let Some(grid) = self.grid(parent) else { return own == Placement::default() };
        let siblings = self.children(parent);
        let previous = siblings.iter().position(|id| Anchor::After(*id) == place);
        let (before, after) = siblings.split_at(previous.map_or(0, |index| index + 1));
        let placements = self.placements(before, moved).chain([own]);
        grid_fits(grid, placements.chain(self.placements(after, moved)))
    }

    /// An anchor that means `place` at this point of the patch, if there is one.
    pub(crate) fn anchor_for(
        &self,
        parent: Option<EntityId>,
        place: Anchor,
        preferred: Spelling,
    ) -> Option<Anchor> {
        let repeated = match place {
            Anchor::After(previous) => self.sent_to.get(&previous).copied(),
            _ => None,
        };
        let anchors = match preferred {
            Spelling::Plain => [Some(place), repeated],
            Spelling::Repeated => [repeated, Some(place)],
        };
        anchors.into_iter().flatten().find(|anchor| self.stepper.resolve(parent, *anchor) == place)
    }

    /// An anchor at which `count` new entities can be added to the roots, if there is room.
    pub(crate) fn anchor_for_new_roots(&self, count: usize) -> Option<Anchor> {
        let has_room = self.document.roots.len() + count <= limits::ROOTS
            && self.document.entities.len() + count <= self.size.max;
        let last = self.document.roots.last().map_or(Anchor::Start, |id| Anchor::After(*id));
        has_room.then(|| self.anchor_for(None, last, Spelling::Plain))?
    }

    pub(crate) fn can_remove(&self, root: EntityId) -> bool {
        let subtree = self.document.subtree(root);
        let instances = subtree.iter().map(|id| self.uses.count(&Resource::Component(*id)));
        let inner_instances = subtree.iter().filter(|id| {
            matches!(&self.entity(**id).kind, Kind::Instance { component } if subtree.contains(component))
        });
        self.document.entities.len() - subtree.len() >= self.size.min
            && instances.sum::<usize>() == inner_instances.count()
            && self.can_leave(root)
    }

    pub(crate) fn can_lay_out(&self, id: EntityId, layout: &Layout) -> bool {
        let mut placements = self.placements(self.children(Some(id)), None);
        match layout.family {
            Family::Grid => grid_fits(&layout.grid, placements),
            _ => placements.all(|placement| placement == Placement::default()),
        }
    }

    pub(crate) fn can_take_cells(&self, id: EntityId, placement: Placement) -> bool {
        let parent = self.parent(id);
        let Some(grid) = self.grid(parent) else { return placement == Placement::default() };
        let changed =
            |child: &EntityId| if *child == id { placement } else { self.placement(*child) };
        grid_fits(grid, self.children(parent).iter().map(changed))
    }

    /// Even a child that leaves can upset a grid: the others then flow into different cells.
    fn can_leave(&self, id: EntityId) -> bool {
        let parent = self.parent(id);
        let others = self.placements(self.children(parent), Some(id));
        self.grid(parent).is_none_or(|grid| grid_fits(grid, others))
    }

    fn height(&self, id: EntityId) -> usize {
        1 + self.children(Some(id)).iter().map(|child| self.height(*child)).max().unwrap_or(0)
    }

    fn placement(&self, id: EntityId) -> Placement {
        self.entity(id).authored.grid_placement
    }

    fn placements(
        &self,
        children: &[EntityId],
        except: Option<EntityId>,
    ) -> impl Iterator<Item = Placement> {
        children.iter().filter(move |id| Some(**id) != except).map(|id| self.placement(*id))
    }
}
