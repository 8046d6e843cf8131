//! The names by which the things in a case refer to each other.

use nuif_document::EntityId;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    Id(Space, u128),
    Namespace(String),
}

/// What an id names. One number may be in use in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Space {
    Entity,
    Token,
    Asset,
}

impl Space {
    pub(crate) const ALL: [Self; 3] = [Self::Entity, Self::Token, Self::Asset];
}

impl Name {
    pub(crate) fn id_in(&self, wanted: Space) -> Option<u128> {
        match *self {
            Self::Id(space, id) if space == wanted => Some(id),
            _ => None,
        }
    }

    pub(crate) fn entity(&self) -> Option<EntityId> {
        self.id_in(Space::Entity).map(EntityId)
    }
}

impl From<EntityId> for Name {
    fn from(entity: EntityId) -> Self {
        Self::Id(Space::Entity, entity.0)
    }
}
