//! What a patch does to each entity.

use std::collections::{BTreeMap, BTreeSet};

use nuif_document::{Anchor, Document, Entity, EntityId, Operation, Patch};

/// An entity with several marks gets the colour of the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Removed,
    Added,
    Moved,
    Changed,
    /// The patch speaks of it, but leaves it as it was.
    Named,
}

impl Mark {
    fn word(self) -> &'static str {
        match self {
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Moved => "moved",
            Self::Changed => "changed",
            Self::Named => "named",
        }
    }

    fn color(self) -> &'static str {
        match self {
            Self::Removed => "#cf222e",
            Self::Added => "#1a7f37",
            Self::Moved => "#0969da",
            Self::Changed => "#bc4c00",
            Self::Named => "#8250df",
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Marks(BTreeMap<EntityId, BTreeSet<Mark>>);

impl Marks {
    pub(super) fn of_change(before: &Document, patch: &Patch, after: &Document) -> Self {
        let mut marks = Self::default();
        let placed = BTreeSet::from_iter(patch.operations().filter_map(placed_entity));
        for (&id, old) in &before.entities {
            let Some(new) = after.entities.get(&id) else {
                marks.add(id, Mark::Removed);
                continue;
            };
            if placed.contains(&id) {
                marks.add(id, Mark::Moved);
            }
            if !is_same_but_for_children(old, new) {
                marks.add(id, Mark::Changed);
            }
        }
        for &id in after.entities.keys().filter(|id| !before.entities.contains_key(id)) {
            marks.add(id, Mark::Added);
        }
        for id in patch.operations().filter_map(target).filter(|id| after.entities.contains_key(id))
        {
            marks.0.entry(id).or_insert_with(|| [Mark::Named].into());
        }
        marks
    }

    /// Parents and anchors are marked too, since they can be the reason for the refusal.
    pub(super) fn of_refusal(document: &Document, patch: &Patch) -> Self {
        let named =
            patch.operations().flat_map(|it| destination(it).into_iter().chain([target(it)]));
        let present = named.flatten().filter(|id| document.entities.contains_key(id));
        Self(present.map(|id| (id, [Mark::Named].into())).collect())
    }

    pub(super) fn merged<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut merged = Self::default();
        for (&id, marks) in all.flat_map(|marks| &marks.0) {
            merged.0.entry(id).or_default().extend(marks);
        }
        merged
    }

    fn add(&mut self, id: EntityId, mark: Mark) {
        self.0.entry(id).or_default().insert(mark);
    }

    pub(super) fn color(&self, id: EntityId) -> Option<&'static str> {
        Some(self.0.get(&id)?.first()?.color())
    }

    pub(super) fn words(&self, id: EntityId) -> Option<String> {
        Some(Vec::from_iter(self.0.get(&id)?.iter().map(|mark| mark.word())).join(", "))
    }

    /// Such as "1 removed, 2 moved".
    pub(super) fn summary(&self) -> String {
        let mut counts = BTreeMap::<Mark, usize>::new();
        for &mark in self.0.values().flatten() {
            *counts.entry(mark).or_default() += 1;
        }
        if counts.is_empty() {
            return "no entity is affected".to_owned();
        }
        let counts = counts.iter().map(|(mark, count)| format!("{count} {}", mark.word()));
        Vec::from_iter(counts).join(", ")
    }
}

/// A child that comes or goes has a mark of its own, so its parent needs none.
fn is_same_but_for_children(old: &Entity, new: &Entity) -> bool {
    let mut old = old.clone();
    old.children.clone_from(&new.children);
    old == *new
}

/// The entity that an operation gives a place. One that was there before the patch has moved, even
/// if it was removed and inserted again.
fn placed_entity(operation: &Operation) -> Option<EntityId> {
    match operation {
        Operation::Insert { entity, .. } => Some(entity.id),
        Operation::Move { entity, .. } | Operation::RestoreSubtree { root: entity, .. } => {
            Some(*entity)
        }
        _ => None,
    }
}

/// The entity that an operation acts on.
fn target(operation: &Operation) -> Option<EntityId> {
    match *operation {
        Operation::Remove { entity }
        | Operation::Rename { entity, .. }
        | Operation::SetSize { entity, .. }
        | Operation::SetLayout { entity, .. }
        | Operation::SetGridPlacement { entity, .. }
        | Operation::SetPosition { entity, .. }
        | Operation::SetFill { entity, .. }
        | Operation::SetText { entity, .. }
        | Operation::SetImage { entity, .. }
        | Operation::SetUnknownPayload { entity, .. }
        | Operation::SetValue { entity, .. }
        | Operation::RemoveValue { entity, .. }
        | Operation::SetExtension { entity, .. }
        | Operation::RemoveExtension { entity, .. } => Some(entity),
        _ => placed_entity(operation),
    }
}

/// The parent and the sibling by which an operation names a place.
fn destination(operation: &Operation) -> [Option<EntityId>; 2] {
    match *operation {
        Operation::Insert { parent, anchor, .. }
        | Operation::Move { new_parent: parent, anchor, .. }
        | Operation::RestoreSubtree { parent, anchor, .. } => match anchor {
            Anchor::After(sibling) => [parent, Some(sibling)],
            _ => [parent, None],
        },
        _ => [None, None],
    }
}
