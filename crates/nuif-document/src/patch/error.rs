//! Why a patch does not apply.

use serde::{Serialize, Serializer};

use crate::validate::summary;
use crate::{Anchor, AssetId, CanonicalHash, Diagnostic, EntityId};

/// Why a patch or an operation does not apply. It serialises as NUIF's error object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ApplyError {
    /// The patch was made for another document.
    #[error("the patch is for revision {expected}, but the document is {actual}")]
    BaseRevisionMismatch {
        /// The patch's base revision.
        expected: CanonicalHash,
        /// The document's hash.
        actual: CanonicalHash,
    },
    /// The base or the result has no hash.
    #[error("the document has no revision: {reason}")]
    BaseRevisionUnavailable {
        /// Why not.
        reason: String,
    },
    /// An operation names an entity that is not in the forest.
    #[error("entity {entity} does not exist")]
    EntityMissing {
        /// Its id.
        entity: EntityId,
    },
    /// A new entity's id is taken.
    #[error("entity {entity} already exists")]
    EntityExists {
        /// That id.
        entity: EntityId,
    },
    /// An instance needs a subtree that is to be removed, or a new entity lists a child that
    /// already has a place.
    #[error("entity {entity} is still in use by an instance, a parent or the roots")]
    ReferencedEntity {
        /// The subtree's root, or the child.
        entity: EntityId,
    },
    /// Only an entity of unknown kind has a payload to set.
    #[error("entity {entity} is not of unknown kind, so it has no payload")]
    NotUnknown {
        /// The entity of another kind.
        entity: EntityId,
    },
    /// A resource is bound to an asset that is not there.
    #[error("asset {asset} does not exist")]
    AssetMissing {
        /// Its id.
        asset: AssetId,
    },
    /// An entity is placed in a parent that is not there.
    #[error("parent {parent} does not exist")]
    ParentMissing {
        /// Its id.
        parent: EntityId,
    },
    /// The anchor is not a sibling at the destination, or is the entity being moved.
    #[error("there is no place {anchor} {}", among(*parent))]
    AnchorMissing {
        /// The destination.
        parent: Option<EntityId>,
        /// The anchor, after the same-anchor rule.
        anchor: Anchor,
    },
    /// An entity is moved into its own subtree.
    #[error("moving {entity} into {new_parent} would put it inside itself")]
    CycleRejected {
        /// The entity being moved.
        entity: EntityId,
        /// The destination.
        new_parent: EntityId,
    },
    /// Every operation ran, but the document that they made is invalid.
    #[error("the result is invalid: {}", summary(errors))]
    InvalidResult {
        /// What validation found. On the wire this is the list `codes`.
        #[serde(rename = "codes", serialize_with = "codes")]
        errors: Vec<Diagnostic>,
    },
}

fn among(parent: Option<EntityId>) -> String {
    match parent {
        Some(parent) => format!("among the children of {parent}"),
        None => "among the roots".into(),
    }
}

fn codes<S: Serializer>(errors: &[Diagnostic], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(errors.iter().map(|error| error.code))
}
