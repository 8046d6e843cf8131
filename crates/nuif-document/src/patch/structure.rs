//! The four operations that reshape the forest. Each checks everything before it changes anything.

use crate::{Anchor, ApplyError, Document, Entity, EntityId, Kind, Operation, Relation};

/// A gap in the children of `parent`, or in the roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) parent: Option<EntityId>,
    pub(super) anchor: Anchor,
}

impl Place {
    /// Where `entity` is now.
    fn of(document: &Document, entity: EntityId) -> Result<Self, ApplyError> {
        let parent = document.parent(entity);
        let siblings = document.children(parent).unwrap_or_default();
        let anchor = match siblings.iter().position(|&sibling| sibling == entity) {
            None => return Err(ApplyError::EntityMissing { entity }),
            Some(0) => Anchor::Start,
            Some(index) => Anchor::After(siblings[index - 1]),
        };
        Ok(Self { parent, anchor })
    }

    pub(super) fn index(self, document: &Document) -> Result<usize, ApplyError> {
        let siblings = match self.parent {
            None => &document.roots,
            Some(parent) => match document.entities.get(&parent) {
                Some(entity) => &entity.children,
                None => return Err(ApplyError::ParentMissing { parent }),
            },
        };
        match self.anchor {
            Anchor::Start => Ok(0),
            Anchor::After(previous) => match siblings.iter().position(|&id| id == previous) {
                Some(index) => Ok(index + 1),
                None => Err(self.missing()),
            },
        }
    }

    fn missing(self) -> ApplyError {
        ApplyError::AnchorMissing { parent: self.parent, anchor: self.anchor }
    }

    fn siblings(self, document: &mut Document) -> &mut Vec<EntityId> {
        let Some(parent) = self.parent else {
            return &mut document.roots;
        };
        let parent = document.entities.get_mut(&parent);
        &mut parent.expect("the place was checked").children
    }

    fn attach(self, document: &mut Document, entity: EntityId) -> Result<(), ApplyError> {
        let index = self.index(document)?;
        self.siblings(document).insert(index, entity);
        Ok(())
    }

    fn detach(self, document: &mut Document, entity: EntityId) {
        self.siblings(document).retain(|&sibling| sibling != entity);
    }
}

pub(super) fn insert(
    document: &mut Document,
    entity: &Entity,
    to: Place,
) -> Result<Operation, ApplyError> {
    require_absent(document, entity.id)?;
    for &child in &entity.children {
        require_present(document, child)?;
        if Place::of(document, child).is_ok() {
            return Err(ApplyError::ReferencedEntity { entity: child });
        }
    }
    to.attach(document, entity.id)?;
    document.entities.insert(entity.id, entity.clone());
    Ok(Operation::Remove { entity: entity.id })
}

pub(super) fn remove(document: &mut Document, root: EntityId) -> Result<Operation, ApplyError> {
    require_present(document, root)?;
    let from = Place::of(document, root)?;
    let subtree = document.subtree(root);
    let needs_subtree = |(id, entity): (&EntityId, &Entity)| match &entity.kind {
        Kind::Instance { component } => subtree.contains(component) && !subtree.contains(id),
        _ => false,
    };
    if document.entities.iter().any(needs_subtree) {
        return Err(ApplyError::ReferencedEntity { entity: root });
    }

    from.detach(document, root);
    let entities = subtree.iter().filter_map(|id| document.entities.remove(id)).collect();
    let touches =
        |link: &mut Relation| subtree.contains(&link.source) || subtree.contains(&link.target);
    let relations = document.relations.extract_if(.., touches).collect();
    let Place { parent, anchor } = from;
    Ok(Operation::RestoreSubtree { parent, anchor, root, entities, relations })
}

/// Gives the place that `entity` would leave.
pub(super) fn check_move(
    document: &Document,
    entity: EntityId,
    to: Place,
) -> Result<Place, ApplyError> {
    require_present(document, entity)?;
    if let Some(new_parent) = to.parent
        && document.subtree(entity).contains(&new_parent)
    {
        return Err(ApplyError::CycleRejected { entity, new_parent });
    }
    if to.anchor == Anchor::After(entity) {
        return Err(to.missing());
    }
    let from = Place::of(document, entity)?;
    to.index(document)?;
    Ok(from)
}

pub(super) fn relocate(
    document: &mut Document,
    entity: EntityId,
    to: Place,
) -> Result<Operation, ApplyError> {
    let from = check_move(document, entity, to)?;
    from.detach(document, entity);
    to.attach(document, entity)?;
    Ok(Operation::Move { entity, new_parent: from.parent, anchor: from.anchor })
}

pub(super) fn restore(
    document: &mut Document,
    root: EntityId,
    entities: &[Entity],
    relations: &[Relation],
    to: Place,
) -> Result<Operation, ApplyError> {
    for entity in entities {
        require_absent(document, entity.id)?;
    }
    to.attach(document, root)?;
    document.entities.extend(entities.iter().map(|entity| (entity.id, entity.clone())));
    document.relations.extend_from_slice(relations);
    Ok(Operation::Remove { entity: root })
}

fn require_present(document: &Document, entity: EntityId) -> Result<(), ApplyError> {
    if !document.entities.contains_key(&entity) {
        return Err(ApplyError::EntityMissing { entity });
    }
    Ok(())
}

fn require_absent(document: &Document, entity: EntityId) -> Result<(), ApplyError> {
    if document.entities.contains_key(&entity) {
        return Err(ApplyError::EntityExists { entity });
    }
    Ok(())
}
