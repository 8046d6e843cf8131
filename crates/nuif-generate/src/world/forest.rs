//! Which changes of the forest leave the document valid.

use std::iter::successors;

use nuif_document::{Anchor, EntityId, Family, Grid, Kind, Layout, Placement, grid_fits, limits};

use super::{Resource, World};

impl World {
    pub(crate) fn parent(&self, child: EntityId) -> Option<EntityId> {
        self.parents.get(&child).copied()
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
        let lineage = || successors(parent, |id| self.parent(*id));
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

    /// Whether the anchor is usable at this point of the patch, and the siblings then still fit.
    pub(crate) fn can_place(
        &self,
        parent: Option<EntityId>,
        anchor: Anchor,
        moved: Option<EntityId>,
    ) -> bool {
        let own = moved.map_or_else(Placement::default, |id| self.placement(id));
        let siblings = self.children(parent);
        let index = match self.stepper.resolve(parent, anchor) {
            Anchor::After(previous) if Some(previous) == moved => None,
            Anchor::After(previous) => {
                siblings.iter().rposition(|id| *id == previous).map(|i| i + 1)
            }
            _ => Some(0),
        };
        let Some((before, after)) = index.map(|index| siblings.split_at(index)) else {
            return false;
        };
        let Some(grid) = self.grid(parent) else { return own == Placement::default() };
        let placements = self.placements(before, moved).chain([own]);
        grid_fits(grid, placements.chain(self.placements(after, moved)))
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
