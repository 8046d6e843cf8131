//! Measures a document against the limits.

use std::collections::BTreeMap;

use super::*;
use crate::{Asset, AssetKind, Document, Entity, EntityId, Kind, Payload, Unknown, Value};

/// How much of each limit a document uses. Each field is named after its limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the constants of the same names say it all")]
pub struct Usage {
    pub entities: usize,
    pub tokens: usize,
    pub assets: usize,
    pub roots: usize,
    pub relations: usize,
    pub child_references: usize,
    pub responsive_overrides: usize,
    pub grid_tracks: usize,
    pub property_values: usize,
    pub property_depth: usize,
    pub containment_depth: usize,
    pub single_string_bytes: usize,
    pub string_bytes: usize,
    pub binary_bytes: usize,
}

impl Document {
    /// Measures the document. Values are followed to one level past [`PROPERTY_DEPTH`].
    pub fn usage(&self) -> Usage {
        Usage { containment_depth: containment_depth(self), ..Usage::count(self) }
    }

    pub(crate) fn check_limits(&self) -> Result<Usage, Exceeded> {
        let usage = Usage::count(self);
        check("entities", usage.entities, ENTITIES)?;
        check("roots", usage.roots, ROOTS)?;
        check("tokens", usage.tokens, TOKENS)?;
        check("assets", usage.assets, ASSETS)?;
        check("relations", usage.relations, RELATIONS)?;
        check("child references", usage.child_references, CHILD_REFERENCES)?;
        check("responsive overrides", usage.responsive_overrides, RESPONSIVE_OVERRIDES)?;
        check("grid tracks", usage.grid_tracks, GRID_TRACKS)?;
        check("property values", usage.property_values, PROPERTY_VALUES)?;
        check("property depth", usage.property_depth, PROPERTY_DEPTH)?;
        // Depth is the costly measure, and a small document cannot be too deep.
        if usage.entities > CONTAINMENT_DEPTH {
            check("containment depth", containment_depth(self), CONTAINMENT_DEPTH)?;
        }
        check("single string bytes", usage.single_string_bytes, SINGLE_STRING_BYTES)?;
        check("string bytes", usage.string_bytes, STRING_BYTES)?;
        check("binary bytes", usage.binary_bytes, BINARY_BYTES)?;
        Ok(usage)
    }
}

impl Usage {
    /// Everything but the containment depth.
    fn count(document: &Document) -> Self {
        let mut usage = Self {
            entities: document.entities.len(),
            tokens: document.tokens.len(),
            assets: document.assets.len(),
            roots: document.roots.len(),
            relations: document.relations.len(),
            ..Self::default()
        };
        for entity in document.entities.values() {
            usage.entity(entity);
        }
        for token in document.tokens.values() {
            usage.string(&token.name);
            usage.value(&token.value, 1);
        }
        for asset in document.assets.values() {
            usage.asset(asset);
        }
        usage.strings(document.relations.iter().map(|relation| &relation.kind));
        let declarations = &document.extension_declarations;
        usage.strings(&declarations.used);
        usage.strings(&declarations.required);
        usage.strings(declarations.fallback_kind.keys());
        usage.strings(declarations.fallback_kind.values());
        usage.extensions(&document.extensions);
        usage
    }

    fn entity(&mut self, entity: &Entity) {
        let Entity { authored, semantics, .. } = entity;
        self.child_references += entity.children.len();
        self.responsive_overrides += authored.responsive.len();
        self.grid_tracks += authored.layout.grid.columns.len() + authored.layout.grid.rows.len();
        self.strings(&entity.name);
        if let Kind::Unknown(unknown) = &entity.kind {
            self.unknown(unknown);
        }
        if let Some(text) = &authored.text {
            self.strings([&text.content, &text.font, &text.font_sha256]);
        }
        if let Some(image) = &authored.image {
            self.string(&image.color_conversion);
        }
        for rule in &authored.responsive {
            self.strings(&rule.when.theme);
        }
        self.members(&authored.values, 1);
        self.strings(&semantics.role);
        self.strings(&semantics.accessible_name);
        self.strings(semantics.states.keys());
        self.extensions(&entity.extensions);
    }

    fn asset(&mut self, asset: &Asset) {
        self.strings(&asset.name);
        self.strings(&asset.resource);
        match &asset.kind {
            AssetKind::Image(image) => self.string(&image.decoder_profile),
            AssetKind::Font(font) => {
                self.string(&font.decoder_profile);
                self.strings(&font.names);
                self.strings(font.axes.keys());
                self.strings(font.features.keys());
                self.strings(font.policy_evidence.keys());
                self.strings(font.policy_evidence.values());
            }
            AssetKind::Unknown(unknown) => self.unknown(unknown),
        }
    }

    fn value(&mut self, value: &Value, depth: usize) {
        self.property_values += 1;
        self.property_depth = self.property_depth.max(depth);
        match value {
            Value::String(text) => self.string(text),
            Value::Bytes(bytes) => self.binary_bytes += bytes.len(),
            _ if depth > PROPERTY_DEPTH => {}
            Value::Array(items) => items.iter().for_each(|item| self.value(item, depth + 1)),
            Value::Object(members) => self.members(members, depth + 1),
            _ => {}
        }
    }

    fn members(&mut self, members: &BTreeMap<String, Value>, depth: usize) {
        for (key, value) in members {
            self.string(key);
            self.value(value, depth);
        }
    }

    fn unknown(&mut self, unknown: &Unknown) {
        self.strings([&unknown.namespace, &unknown.kind]);
        self.binary_bytes += unknown.payload.bytes.len();
    }

    fn extensions(&mut self, extensions: &BTreeMap<String, Payload>) {
        for (namespace, payload) in extensions {
            self.string(namespace);
            self.binary_bytes += payload.bytes.len();
        }
    }

    fn strings<'a>(&mut self, strings: impl IntoIterator<Item = &'a String>) {
        for text in strings {
            self.string(text);
        }
    }

    fn string(&mut self, text: &str) {
        self.string_bytes += text.len();
        self.single_string_bytes = self.single_string_bytes.max(text.len());
    }
}

/// The most entities met on the way up from any one, by first parents and without a repeat.
fn containment_depth(document: &Document) -> usize {
    let mut parents = BTreeMap::new();
    for (&id, entity) in &document.entities {
        for &child in &entity.children {
            parents.entry(child).or_insert(id);
        }
    }

    // Each entity is climbed through once. While it is on the current climb its depth is `None`.
    let mut depths = BTreeMap::<EntityId, Option<usize>>::new();
    let mut climb = Vec::new();
    for &start in document.entities.keys() {
        let mut next = Some(start);
        while let Some(id) = next.filter(|id| !depths.contains_key(id)) {
            depths.insert(id, None);
            climb.push(id);
            next = parents.get(&id).copied();
        }
        let mut depth = next.and_then(|id| depths[&id]).unwrap_or(0);
        if let Some(repeat) = climb.iter().position(|&id| Some(id) == next) {
            // From any member of a cycle, the way up passes all of them.
            depth = climb.len() - repeat;
            depths.extend(climb.drain(repeat..).map(|id| (id, Some(depth))));
        }
        while let Some(id) = climb.pop() {
            depth += 1;
            depths.insert(id, Some(depth));
        }
    }
    depths.into_values().flatten().max().unwrap_or(0)
}
