//! Listing, erasing and changing the names in a case.

use std::collections::{BTreeMap, BTreeSet};

use super::Case;
use super::walk::{Name, Slot, Walk};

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
