//! One difference between two cases.

use std::fmt;

use nuif_document::{
    DocumentId, Entity, EntityId, Kind, Operation, Override, Patch, Payload, Relation, Semantics,
    Stepper, Transaction,
};

use crate::nuif::walk::Name;
use crate::nuif::{Case, names, operations};

/// One difference between two cases. It displays as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Change(pub(super) Edit);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    /// An operation on the document.
    Apply(Operation),
    /// What no operation can do to an entity.
    Entity(EntityId, Field),
    AddRelation(usize, Relation),
    DropRelation(Relation),
    Extension(String, Option<Payload>),
    DocumentId(DocumentId),
    SchemaVersion(u32),
    AddOperation(usize, Operation),
    DropOperation(usize, Operation),
    /// Gives the patch the transactions and the base revision of this one.
    Regroup(Patch),
    /// Replaces the second patch as a whole.
    Theirs(Option<Patch>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Field {
    Kind(Kind),
    Responsive(Vec<Override>),
    Semantics(Semantics),
    SchemaVersion(u32),
}

impl Change {
    /// The operation that is applied to the document or added to the patch, if this is such a change.
    pub fn operation(&self) -> Option<&Operation> {
        match &self.0 {
            Edit::Apply(operation) | Edit::AddOperation(_, operation) => Some(operation),
            _ => None,
        }
    }

    /// The entities that it is about.
    pub(in crate::nuif) fn entities(&self) -> Vec<EntityId> {
        match &self.0 {
            Edit::Apply(it) | Edit::AddOperation(_, it) | Edit::DropOperation(_, it) => {
                let named = &names::defined(it.clone()) | &names::referenced(it.clone());
                named.iter().filter_map(Name::entity).collect()
            }
            Edit::Entity(id, _) => vec![*id],
            Edit::AddRelation(_, it) | Edit::DropRelation(it) => vec![it.source, it.target],
            _ => Vec::new(),
        }
    }

    /// Makes the change, unless it depends on one that has not been made.
    pub(super) fn apply(&self, Case { document, patch, theirs, .. }: &mut Case) {
        let relations = &mut document.relations;
        match self.0.clone() {
            Edit::Apply(operation) => _ = Stepper::new().apply(document, &operation),
            Edit::Entity(id, field) => {
                _ = document.entities.entry(id).and_modify(|it| field.set(it))
            }
            Edit::AddRelation(position, new) => {
                relations.insert(position.min(relations.len()), new)
            }
            Edit::DropRelation(old) => _ = relations.extract_if(.., |it| *it == old).next(),
            Edit::Extension(namespace, Some(new)) => _ = document.extensions.insert(namespace, new),
            Edit::Extension(namespace, None) => _ = document.extensions.remove(&namespace),
            Edit::DocumentId(id) => document.id = id,
            Edit::SchemaVersion(version) => document.schema_version = version,
            Edit::AddOperation(position, operation) => insert(patch, position, operation),
            Edit::DropOperation(position, _) => operations::retain(patch, |it, _| it != position),
            Edit::Regroup(model) => *patch = regrouped(patch, model),
            Edit::Theirs(new) => *theirs = new,
        }
    }
}

impl Field {
    fn set(self, entity: &mut Entity) {
        match self {
            Self::Kind(kind) => entity.kind = kind,
            Self::Responsive(overrides) => entity.authored.responsive = overrides,
            Self::Semantics(semantics) => entity.semantics = semantics,
            Self::SchemaVersion(version) => entity.schema_version = version,
        }
    }
}

/// Puts an operation at a position in the whole patch, or at its end.
fn insert(patch: &mut Patch, position: usize, operation: Operation) {
    let mut position = position.min(patch.operations().count());
    for Transaction { operations, .. } in &mut patch.transactions {
        if position <= operations.len() {
            return operations.insert(position, operation);
        }
        position -= operations.len();
    }
    patch.transactions.push(Transaction::new(0, [operation]));
}

/// `model` with the operations of `patch` in place of its own. Any further ones come last.
fn regrouped(patch: &Patch, mut model: Patch) -> Patch {
    let mut rest = patch.operations().cloned();
    for Transaction { operations, .. } in &mut model.transactions {
        *operations = rest.by_ref().take(operations.len()).collect();
    }
    rest.for_each(|operation| insert(&mut model, usize::MAX, operation));
    model
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let link = |it: &Relation| format!("relation {} -> {} {:?}", it.source, it.target, it.kind);
        match &self.0 {
            Edit::Apply(operation) => write!(f, "{operation}"),
            Edit::Entity(id, field) => match field {
                Field::Kind(kind) => write!(f, "change the kind of {id} to {kind:?}"),
                Field::Responsive(_) => write!(f, "change the responsive overrides of {id}"),
                Field::Semantics(_) => write!(f, "change the semantics of {id}"),
                Field::SchemaVersion(new) => {
                    write!(f, "change the schema version of {id} to {new}")
                }
            },
            Edit::AddRelation(_, relation) => write!(f, "add {}", link(relation)),
            Edit::DropRelation(relation) => write!(f, "drop {}", link(relation)),
            Edit::Extension(name, Some(_)) => write!(f, "set the document's extension {name:?}"),
            Edit::Extension(name, None) => write!(f, "drop the document's extension {name:?}"),
            Edit::DocumentId(id) => write!(f, "change the document's id to {id}"),
            Edit::SchemaVersion(new) => write!(f, "change the document's schema version to {new}"),
            Edit::AddOperation(_, operation) => write!(f, "add to the patch: {operation}"),
            Edit::DropOperation(_, operation) => write!(f, "drop from the patch: {operation}"),
            Edit::Regroup(_) => write!(f, "change the patch's transactions or base revision"),
            Edit::Theirs(_) => write!(f, "change their patch"),
        }
    }
}
