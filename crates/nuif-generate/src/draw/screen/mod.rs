//! A plausible user interface, built one entity at a time.

mod arrangement;
mod content;
mod supported;

use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Shape, Size};
use nuif_property::{Pool, Source, Step};

pub use supported::EntityKind;
pub(crate) use supported::Supported;

use super::scalar::word;
use crate::settings::Counts;
use crate::world::World;

/// Past these, boxes become too small to see.
const MOST_CHILDREN: usize = 6;
const DEEPEST: usize = 4;

pub(crate) fn screen(src: &mut Source, entities: Counts, supported: Supported) -> Document {
    let (holders, components) = Default::default();
    let mut screen = Screen { world: World::empty(entities), supported, holders, components };
    src.steps(entities.range(), |src| {
        src.group(|src| screen.add_entity(src)).map_or(Step::Skipped, |()| Step::Taken)
    });
    screen.world.into_document()
}

struct Screen {
    world: World,
    supported: Supported,
    /// The entities that have room for another child.
    holders: Pool<EntityId>,
    components: Pool<EntityId>,
}

impl Screen {
    /// With no holder left, the entity starts another surface.
    fn add_entity(&mut self, src: &mut Source) -> Option<()> {
        let parent = self.holders.pick(src).copied();
        let id = EntityId(self.world.made.entities as u128 + 1);
        let mut entity = self.entity(src, parent, id)?;
        let can_hold = matches!(entity.kind, Kind::Surface | Kind::Container | Kind::Component);
        src.group(|src| match parent {
            None => (entity.authored.width, entity.authored.height) = (Size::Fill, Size::Fill),
            Some(parent) => arrangement::place(src, &self.world, parent, &mut entity),
        });
        src.group(|src| content::decorate(src, &mut self.world, &mut entity));

        let is_component = entity.kind == Kind::Component;
        let anchor = self.end_of(parent);
        self.world.apart(|world| world.apply(Operation::Insert { parent, anchor, entity }));
        self.world.made.entities += 1;
        self.world.entities.share(src, id);
        if is_component {
            self.components.add(src, id);
        }
        if can_hold && self.has_room(id) {
            self.holders.add(src, id);
        }
        if parent.is_some_and(|parent| !self.has_room(parent)) {
            self.holders.retain(|holder| Some(*holder) != parent);
        }
        Some(())
    }

    fn entity(
        &mut self,
        src: &mut Source,
        parent: Option<EntityId>,
        id: EntityId,
    ) -> Option<Entity> {
        let Supported { root, children, families } = self.supported;
        // Only a holder can be a root. It is drawn in the place of a container, so that shrinking
        // can make a container the root.
        let weights = children.map(|(kind, weight)| match parent {
            None => u32::from(kind == EntityKind::Container),
            Some(_) => weight,
        });
        src.variant(&weights, |src, index| {
            let kind = match if parent.is_none() { root } else { children[index].0 } {
                EntityKind::Shape => {
                    return Some(Entity::new(id, Kind::Shape(word(src, Shape::ALL))));
                }
                EntityKind::Text => return Some(content::text(src, id)),
                EntityKind::Image => return Some(content::image(src, &mut self.world, id)),
                EntityKind::Instance => return self.instance(src, parent, id),
                EntityKind::Container => Kind::Container,
                EntityKind::Component => Kind::Component,
                EntityKind::Surface => Kind::Surface,
            };
            let mut holder = Entity::new(id, kind);
            arrangement::lay_out(src, &mut self.world, &families, &mut holder)?;
            Some(holder)
        })
    }

    /// An instance lies only in components that are newer than its own, so none contains itself.
    fn instance(&self, src: &mut Source, parent: Option<EntityId>, id: EntityId) -> Option<Entity> {
        let is_component = |id: &EntityId| self.world.entity(*id).kind == Kind::Component;
        let outermost = self.world.lineage(parent).filter(is_component).last();
        let component =
            *self.components.pick_where(src, |it| outermost.is_none_or(|outer| *it < outer))?;
        Some(Entity::new(id, Kind::Instance { component }))
    }

    fn end_of(&self, parent: Option<EntityId>) -> Anchor {
        self.world.children(parent).last().map_or(Anchor::Start, |last| Anchor::After(*last))
    }

    fn has_room(&self, holder: EntityId) -> bool {
        let (world, holder) = (&self.world, Some(holder));
        let has_children = self.supported.children.iter().any(|(_, weight)| *weight > 0);
        let is_crowded =
            world.grid(holder).is_none() && world.children(holder).len() >= MOST_CHILDREN;
        has_children
            && !is_crowded
            && world.lineage(holder).count() < DEEPEST
            && world.fits_at(holder, self.end_of(holder), None)
    }
}
