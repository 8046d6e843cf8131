//! The names by which the things in a case refer to each other.

use std::collections::{BTreeMap, BTreeSet};

use nuif_document::EntityId;

use super::walk::{Slot, Walk};
use super::{Case, forest};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Id(Space, u128),
    Namespace(String),
}

/// What an id names. One number may be in use in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Space {
    Entity,
    Token,
    Asset,
}

impl Space {
    pub(super) const ALL: [Self; 3] = [Self::Entity, Self::Token, Self::Asset];
}

impl Name {
    pub(super) fn id_in(&self, wanted: Space) -> Option<u128> {
        match *self {
            Self::Id(space, id) if space == wanted => Some(id),
            _ => None,
        }
    }

    pub(super) fn entity(&self) -> Option<EntityId> {
        self.id_in(Space::Entity).map(EntityId)
    }
}

impl From<EntityId> for Name {
    fn from(entity: EntityId) -> Self {
        Self::Id(Space::Entity, entity.0)
    }
}

/// Each name that a case defines, once, starting with the entities of its document in preorder.
pub(super) fn in_order(case: &Case) -> Vec<Name> {
    let mut names: Vec<Name> = forest::preorder(&case.document).map(Name::from).collect();
    case.clone().visit(|slot| {
        if let Slot::Definition(name) = slot {
            names.extend(name.clone());
        }
    });
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

pub(super) fn defined(mut within: impl Walk) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    within.visit(|slot| {
        if let Slot::Definition(name) = slot {
            names.extend(name.clone());
        }
    });
    names
}

pub(super) fn referenced(mut within: impl Walk) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    within.visit(|slot| {
        if let Slot::Reference(name) = slot {
            names.extend(name.clone());
        }
    });
    names
}

/// Drops what these names name, together with every reference to it.
pub(super) fn erase(case: &mut Case, names: &BTreeSet<Name>) {
    case.visit(|slot| {
        if let Slot::Definition(name) | Slot::Reference(name) = slot {
            name.take_if(|name| names.contains(name));
        }
    });
}

pub(super) fn rename(case: &mut Case, new_names: &BTreeMap<Name, Name>) {
    case.visit(|slot| {
        if let Slot::Definition(Some(name)) | Slot::Reference(Some(name)) = slot
            && let Some(new) = new_names.get(name)
        {
            name.clone_from(new);
        }
    });
}

/// Points every reference to `old` at `new`.
pub(super) fn redirect(case: &mut Case, old: &Name, new: &Name) {
    case.visit(|slot| {
        if let Slot::Reference(Some(name)) = slot
            && name == old
        {
            name.clone_from(new);
        }
    });
}
