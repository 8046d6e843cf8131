//! A valid part of a given document.

use std::collections::BTreeMap;

use nuif_document::{Document, Entity, EntityId, Family, Kind, Layout, Placement};
use nuif_document::{grid_fits, limits};
use nuif_property::{Pool, Source};

use crate::world::{Resource, in_entity, in_token};

/// How often a fresh part has every entity. All else is left out only by shrinking.
const WHOLE: f64 = 0.75;

/// A valid document, ready to be taken apart.
#[derive(Debug)]
pub(crate) struct Whole {
    document: Document,
    /// Every entity, in the order of the document's outline.
    outline: Vec<EntityId>,
    parents: BTreeMap<EntityId, EntityId>,
}

impl Whole {
    pub(crate) fn new(document: Document) -> Self {
        let (mut outline, mut parents) = (Vec::new(), BTreeMap::new());
        let mut pending = Vec::from_iter(document.roots.iter().rev());
        while let Some(id) = pending.pop() {
            let children = &document.entities[id].children;
            outline.push(*id);
            parents.extend(children.iter().map(|child| (*child, *id)));
            pending.extend(children.iter().rev());
        }
        Self { document, outline, parents }
    }

    pub(crate) fn part(&self, src: &mut Source) -> Document {
        let (whole, mut part) = (&self.document, Document::default());
        self.keep_definitions(src, &mut part);
        let mut pool = Pool::new();
        src.subset(self.outline.len(), WHOLE, |src, index| {
            let id = self.outline[index];
            let entity = entity_part(src, &whole.entities[&id]);
            if let Some(siblings) = self.nearest_place(&mut part, id) {
                siblings.push(id);
                part.entities.insert(id, entity);
                pool.share(src, id);
            }
        });
        let is_kept = |id| part.entities.contains_key(id);
        let relations = some_of(src, &whole.relations).into_iter();
        part.relations =
            relations.filter(|it| is_kept(&it.source) && is_kept(&it.target)).cloned().collect();
        part.extensions = cloned(some_of(src, &whole.extensions));
        if !some_of(src, [()]).is_empty() {
            (part.id, part.schema_version) = (whole.id, whole.schema_version);
        }
        mend(&mut part);
        self.add_what_is_used(&mut part);
        part
    }

    /// Keeps some namespaces, assets and tokens for their own sake.
    fn keep_definitions(&self, src: &mut Source, part: &mut Document) {
        let whole = &self.document;
        let namespaces = shared(src, whole.extension_declarations.used.iter().cloned());
        let assets = shared(src, whole.assets.keys().copied());
        let tokens = shared(src, whole.tokens.keys().copied());
        namespaces.iter().for_each(|name| self.define(part, Resource::Namespace(name.clone())));
        assets.iter().for_each(|id| self.define(part, Resource::Asset(*id)));
        tokens.iter().for_each(|id| self.define(part, Resource::Token(*id)));
    }

    /// The children of the nearest ancestor that was kept, or else the roots if they have room.
    fn nearest_place<'a>(
        &self,
        part: &'a mut Document,
        id: EntityId,
    ) -> Option<&'a mut Vec<EntityId>> {
        let mut ancestors = std::iter::successors(self.parents.get(&id), |id| self.parents.get(id));
        match ancestors.find(|id| part.entities.contains_key(id)) {
            Some(parent) => part.entities.get_mut(parent).map(|parent| &mut parent.children),
            None => (part.roots.len() < limits::ROOTS).then_some(&mut part.roots),
        }
    }

    fn add_what_is_used(&self, part: &mut Document) {
        let mut used = Vec::from_iter(part.extensions.keys().cloned().map(Resource::Namespace));
        part.entities.values().for_each(|entity| in_entity(entity, &mut |it| used.push(it)));
        used.into_iter().for_each(|resource| self.define(part, resource));
    }

    /// Copies a definition, and those that it refers to.
    fn define(&self, part: &mut Document, resource: Resource) {
        let (whole, mut pending) = (&self.document, vec![resource]);
        while let Some(resource) = pending.pop() {
            match resource {
                Resource::Token(id) if !part.tokens.contains_key(&id) => {
                    in_token(&whole.tokens[&id], &mut |it| pending.push(it));
                    part.tokens.insert(id, whole.tokens[&id].clone());
                }
                Resource::Asset(id) => {
                    part.assets.entry(id).or_insert_with(|| whole.assets[&id].clone());
                }
                Resource::Namespace(name) => {
                    let (from, to) =
                        (&whole.extension_declarations, &mut part.extension_declarations);
                    to.required.extend(from.required.get(&name).cloned());
                    to.fallback_kind.extend(cloned(from.fallback_kind.get_key_value(&name)));
                    to.used.insert(name);
                }
                Resource::Token(_) | Resource::Component(_) => {}
            }
        }
    }
}

/// All of `items` in a fresh case, and fewer as it shrinks.
fn some_of<T: Copy>(src: &mut Source, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let (items, mut kept) = (Vec::from_iter(items), Vec::new());
    src.subset(items.len(), 1.0, |_, index| kept.push(items[index]));
    kept
}

/// [`some_of`], for things that a patch may pick.
fn shared<T: Clone + std::hash::Hash>(src: &mut Source, items: impl Iterator<Item = T>) -> Pool<T> {
    let (items, mut kept) = (Vec::from_iter(items), Pool::new());
    src.subset(items.len(), 1.0, |src, index| kept.share(src, items[index].clone()));
    kept
}

fn cloned<'a, V: Clone + 'a>(
    entries: impl IntoIterator<Item = (&'a String, &'a V)>,
) -> BTreeMap<String, V> {
    entries.into_iter().map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The entity without its children, and with some of the fields that it sets.
fn entity_part(src: &mut Source, whole: &Entity) -> Entity {
    type Copier<'a> = Box<dyn Fn(&mut Entity) + 'a>;
    let mut part = Entity::new(whole.id, whole.kind.clone());
    let mut fields: Vec<Copier<'_>> = Vec::new();
    macro_rules! offer {
        ($($($field:ident).+),+) => {$(
            if whole.$($field).+ != part.$($field).+ {
                fields.push(Box::new(|part| part.$($field).+.clone_from(&whole.$($field).+)));
            }
        )+};
    }
    macro_rules! offer_entries {
        ($($($field:ident).+),+) => {$(
            for (key, value) in &whole.$($field).+ {
                fields.push(Box::new(|part| _ = part.$($field).+.insert(key.clone(), value.clone())));
            }
        )+};
    }
    offer!(name, schema_version, semantics.role, semantics.accessible_name);
    offer!(authored.width, authored.height, authored.position, authored.grid_placement);
    offer!(authored.fill, authored.text, authored.image);
    offer!(authored.layout.direction, authored.layout.align);
    offer!(authored.layout.gap, authored.layout.padding);
    offer_entries!(authored.values, semantics.states, extensions);
    let Layout { family, grid, .. } = &whole.authored.layout;
    if *family != Family::default() {
        fields.push(Box::new(|part| {
            (part.authored.layout.family, part.authored.layout.grid) = (*family, grid.clone());
        }));
    }
    for rule in &whole.authored.responsive {
        fields.push(Box::new(|part| part.authored.responsive.push(rule.clone())));
    }
    src.subset(fields.len(), 1.0, |_, index| fields[index](&mut part));
    part
}

/// Removes what only made sense beside something that was left out.
fn mend(part: &mut Document) {
    let ids = Vec::from_iter(part.entities.keys().copied());
    for parent in ids.iter().copied().map(Some).chain([None]) {
        let children = part.children(parent).unwrap_or_default().to_vec();
        let placements = children.iter().map(|id| part.entities[id].authored.grid_placement);
        let is_sound_grid = |id| grid_fits(&part.entities[&id].authored.layout.grid, placements);
        if parent.is_some_and(is_sound_grid) {
            continue;
        }
        children
            .iter()
            .for_each(|id| entity(part, *id).authored.grid_placement = Placement::default());
        if let Some(layout) = parent.map(|id| &mut entity(part, id).authored.layout)
            && layout.family == Family::Grid
        {
            *layout = Layout::default();
        }
    }
    for id in ids {
        if matches!(part.entities[&id].kind, Kind::Instance { component } if !part.entities.contains_key(&component))
        {
            entity(part, id).kind = Kind::Container;
        }
    }
}

fn entity(part: &mut Document, id: EntityId) -> &mut Entity {
    part.entities.get_mut(&id).expect("a part has all of its entities' children")
}
