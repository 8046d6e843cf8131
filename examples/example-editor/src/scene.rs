//! The editor's own form of a document.

use std::collections::{BTreeMap, BTreeSet};

use nuif_document::{
    Asset, AssetId, Authored, Declarations, Document, DocumentId, Entity, EntityId, Kind, Payload,
    Relation, Semantics, Token, TokenId,
};

use crate::Error;

/// A layer's id, or `None` for the canvas.
pub(crate) type Parent = Option<EntityId>;

/// Layers in a flat table, with their nesting kept apart, as a layers panel wants it.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    id: DocumentId,
    version: u32,
    extensions: BTreeMap<String, Payload>,
    pub(crate) layers: BTreeMap<EntityId, Layer>,
    pub(crate) stacks: BTreeMap<Parent, Vec<EntityId>>,
    pub(crate) links: Vec<Relation>,
    pub(crate) tokens: BTreeMap<TokenId, Token>,
    pub(crate) assets: BTreeMap<AssetId, Asset>,
    pub(crate) plugins: Declarations,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) version: u32,
    pub(crate) semantics: Semantics,
    pub(crate) name: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) style: Authored,
    pub(crate) plugin_data: BTreeMap<String, Payload>,
}

impl Scene {
    pub(crate) fn import(document: &Document) -> Self {
        let mut scene = Self {
            id: document.id,
            version: document.schema_version,
            extensions: document.extensions.clone(),
            layers: BTreeMap::new(),
            stacks: BTreeMap::from([(None, document.roots.clone())]),
            links: document.relations.clone(),
            tokens: document.tokens.clone(),
            assets: document.assets.clone(),
            plugins: document.extension_declarations.clone(),
        };
        document.entities.values().for_each(|entity| scene.add(entity));
        scene
    }

    pub(crate) fn export(&self) -> Document {
        let mut document = Document::new(self.id);
        document.schema_version = self.version;
        document.extensions = self.extensions.clone();
        document.roots = self.stack(None).to_vec();
        document.relations = self.links.clone();
        document.tokens = self.tokens.clone();
        document.assets = self.assets.clone();
        document.extension_declarations = self.plugins.clone();
        for (&id, layer) in &self.layers {
            let mut entity = Entity::new(id, layer.kind.clone());
            entity.schema_version = layer.version;
            entity.name = layer.name.clone();
            entity.children = self.stack(Some(id)).to_vec();
            entity.authored = layer.style.clone();
            entity.semantics = layer.semantics.clone();
            entity.extensions = layer.plugin_data.clone();
            document.entities.insert(id, entity);
        }
        document
    }

    /// Adds a layer without putting it in any stack.
    pub(crate) fn add(&mut self, entity: &Entity) {
        let layer = Layer {
            version: entity.schema_version,
            semantics: entity.semantics.clone(),
            name: entity.name.clone(),
            kind: entity.kind.clone(),
            style: entity.authored.clone(),
            plugin_data: entity.extensions.clone(),
        };
        self.layers.insert(entity.id, layer);
        self.stacks.insert(Some(entity.id), entity.children.clone());
    }

    /// Deletes layers with their stacks and links. Other stacks must not hold them.
    pub(crate) fn discard(&mut self, ids: &BTreeSet<EntityId>) {
        for &id in ids {
            self.layers.remove(&id);
            self.stacks.remove(&Some(id));
        }
        self.links.retain(|link| !ids.contains(&link.source) && !ids.contains(&link.target));
    }

    pub(crate) fn layer(&mut self, id: EntityId) -> Result<&mut Layer, Error> {
        self.layers.get_mut(&id).ok_or(Error::NoLayer(id))
    }

    pub(crate) fn stack(&self, parent: Parent) -> &[EntityId] {
        self.stacks.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// Takes a layer out of its stack, and says which stack that was.
    pub(crate) fn detach(&mut self, id: EntityId) -> Result<Parent, Error> {
        let holders = self.stacks.iter_mut().filter(|(_, stack)| stack.contains(&id));
        // Halfway through a patch a layer can be in several stacks. NUIF looks at the roots last.
        let holder = holders.min_by_key(|(parent, _)| parent.is_none());
        let (&parent, stack) = holder.ok_or(Error::NoLayer(id))?;
        stack.retain(|&sibling| sibling != id);
        Ok(parent)
    }

    /// A layer and all that it contains.
    pub(crate) fn family(&self, root: EntityId) -> BTreeSet<EntityId> {
        let mut family = BTreeSet::from([root]);
        let mut unvisited = vec![root];
        while let Some(id) = unvisited.pop() {
            unvisited.extend(self.stack(Some(id)).iter().filter(|&&child| family.insert(child)));
        }
        family
    }
}
