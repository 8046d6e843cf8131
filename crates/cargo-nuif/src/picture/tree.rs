//! The boxes to draw: each entity once, and inside each instance a copy of its component.

use std::collections::{BTreeMap, BTreeSet};

use nuif_document::limits::{CONTAINMENT_DEPTH, ENTITIES};
use nuif_document::{Document, Entity, EntityId, Kind};

use super::svg::cut;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) id: EntityId,
    pub(super) entity: &'a Entity,
    /// Whose layout, children and paint it shows: its component's if it is an instance with no
    /// children, and otherwise its own.
    pub(super) content: &'a Entity,
    /// An index into the same list of nodes.
    pub(super) parent: Option<usize>,
    pub(super) depth: usize,
    /// Whether it is a part of a component, repeated inside an instance.
    pub(super) is_copy: bool,
}

impl Node<'_> {
    /// Ids have up to 32 digits, so the middle of a long one is left out.
    pub(super) fn short_id(&self) -> String {
        let id = self.id.to_string();
        if id.len() > 10 { format!("{}…{}", &id[..5], &id[id.len() - 4..]) } else { id }
    }

    pub(super) fn kind(&self) -> String {
        match &self.entity.kind {
            Kind::Surface => "surface".into(),
            Kind::Container => "container".into(),
            Kind::Text => "text".into(),
            Kind::Image => "image".into(),
            Kind::Component => "component".into(),
            Kind::Shape(shape) => shape.to_string(),
            Kind::Instance { component } => format!("instance({component})"),
            _ => "unknown".into(),
        }
    }

    /// The id, the kind and the name, as in the document's outline.
    pub(super) fn heading(&self, id: &str) -> String {
        let name = self.entity.name.as_ref().map(|name| format!(" {:?}", cut(name, 200)));
        format!("{id} {}{}", self.kind(), name.unwrap_or_default())
    }
}

/// Parents come before their children. An invalid document may have cycles, shared children and
/// orphans: there an entity goes where it is first met, and what is left over becomes a root.
pub(super) fn nodes(document: &Document) -> Vec<Node<'_>> {
    let mut tree = Tree {
        entities: &document.entities,
        nodes: Vec::new(),
        placed: BTreeSet::new(),
        spare_copies: ENTITIES,
    };
    for &id in document.roots.iter().chain(document.entities.keys()) {
        tree.add(id, None, false);
    }
    tree.nodes
}

struct Tree<'a> {
    entities: &'a BTreeMap<EntityId, Entity>,
    nodes: Vec<Node<'a>>,
    placed: BTreeSet<EntityId>,
    /// Copies are rationed, since components that hold instances of each other multiply.
    spare_copies: usize,
}

impl<'a> Tree<'a> {
    fn add(&mut self, id: EntityId, parent: Option<usize>, is_copy: bool) {
        let Some(entity) = self.entities.get(&id) else { return };
        let depth = parent.map_or(0, |parent| self.nodes[parent].depth + 1);
        if depth >= CONTAINMENT_DEPTH || !(is_copy || self.placed.insert(id)) {
            return;
        }
        let component = self.component_to_show(entity, parent);
        let content = component.unwrap_or(entity);
        let index = self.nodes.len();
        self.nodes.push(Node { id, entity, content, parent, depth, is_copy });

        let are_copies = is_copy || component.is_some();
        if are_copies {
            let Some(spare) = self.spare_copies.checked_sub(content.children.len()) else { return };
            self.spare_copies = spare;
        }
        for &child in &content.children {
            self.add(child, Some(index), are_copies);
        }
    }

    /// None for an instance inside its own component, which would never end.
    fn component_to_show(&self, entity: &Entity, parent: Option<usize>) -> Option<&'a Entity> {
        let Kind::Instance { component } = entity.kind else { return None };
        let mut ancestors = std::iter::successors(parent, |&index| self.nodes[index].parent);
        let is_inside = ancestors.any(|index| self.nodes[index].content.id == component);
        self.entities.get(&component).filter(|_| entity.children.is_empty() && !is_inside)
    }
}
