//! The root of the data tree.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::wire::unique_keys;
use crate::{
    Asset, AssetId, Declarations, DocumentId, Entity, EntityId, Payload, SCHEMA_VERSION, Token,
    TokenId,
};

/// A NUIF document: a forest of entities, and the tokens and assets that they use.
///
/// Any value of the fields can be held, shown and compared; [`validate`](Self::validate) says
/// whether it obeys the format.
///
/// ```
/// use nuif_document::{Document, Entity, EntityId, Kind};
///
/// let mut document = Document::default();
/// document.entities.insert(EntityId(1), Entity::new(EntityId(1), Kind::Surface));
/// assert!(!document.is_valid());
///
/// document.roots.push(EntityId(1));
/// assert!(document.is_valid());
/// ```
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a NUIF document")]
#[non_exhaustive]
pub struct Document {
    /// At most [`SCHEMA_VERSION`].
    pub schema_version: u32,
    /// The document's own identity.
    pub id: DocumentId,
    /// Every entity, under its own id.
    #[serde(deserialize_with = "unique_keys")]
    pub entities: BTreeMap<EntityId, Entity>,
    /// The entities that have no parent, in order.
    pub roots: Vec<EntityId>,
    /// Every token, under its own id.
    #[serde(default, deserialize_with = "unique_keys")]
    pub tokens: BTreeMap<TokenId, Token>,
    /// Links between entities. Their order counts towards the hash.
    #[serde(default)]
    pub relations: Vec<Relation>,
    /// Every asset, under its own id.
    #[serde(default, deserialize_with = "unique_keys")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub assets: BTreeMap<AssetId, Asset>,
    /// The namespaces that extensions and unknown entities may use.
    #[serde(default)]
    pub extension_declarations: Declarations,
    /// Opaque data by namespace.
    #[serde(default, deserialize_with = "unique_keys")]
    pub extensions: BTreeMap<String, Payload>,
}

impl Document {
    /// An empty document, which is valid.
    pub fn new(id: DocumentId) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            id,
            entities: BTreeMap::new(),
            roots: Vec::new(),
            tokens: BTreeMap::new(),
            relations: Vec::new(),
            assets: BTreeMap::new(),
            extension_declarations: Declarations::default(),
            extensions: BTreeMap::new(),
        }
    }

    /// The children of `parent`, or the roots for `None`. Gives `None` if there is no such parent.
    pub fn children(&self, parent: Option<EntityId>) -> Option<&[EntityId]> {
        match parent {
            None => Some(&self.roots),
            Some(id) => Some(&self.entities.get(&id)?.children),
        }
    }

    /// The entity that lists `child`, or the lowest of them if several do. Scans every entity.
    pub fn parent(&self, child: EntityId) -> Option<EntityId> {
        let mut entities = self.entities.iter();
        let (id, _) = entities.find(|(_, entity)| entity.children.contains(&child))?;
        Some(*id)
    }

    /// `root` and every id listed below it. Ends on cycles too.
    pub fn subtree(&self, root: EntityId) -> BTreeSet<EntityId> {
        let mut found = BTreeSet::new();
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend_from_slice(self.children(Some(id)).unwrap_or_default());
            }
        }
        found
    }
}

impl Default for Document {
    fn default() -> Self {
        Self::new(DocumentId::default())
    }
}

/// A labelled link from one entity to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Relation {
    /// An identifier that says what the link means.
    pub kind: String,
    /// Where the link starts.
    pub source: EntityId,
    /// Where it ends.
    pub target: EntityId,
}

impl Relation {
    /// A link of the given kind.
    pub fn new(kind: impl Into<String>, source: EntityId, target: EntityId) -> Self {
        Self { kind: kind.into(), source, target }
    }
}
