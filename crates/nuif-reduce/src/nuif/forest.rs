//! Reading and reshaping the forest of entities.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use nuif_document::{Document, Entity, EntityId, Family, Kind, Operation, grid_fits};

use super::walk::Name;
use super::{Case, names, operations};

pub(super) type Entities = BTreeSet<EntityId>;

/// Each entity with its depth, parents first. It ends even if the forest has a cycle.
pub(super) fn depths(document: &Document) -> impl Iterator<Item = (EntityId, usize)> {
    let mut pending: Vec<_> = document.roots.iter().rev().map(|&root| (root, 0)).collect();
    let next = move || {
        let (id, depth) = pending.pop()?;
        let children = document.children(Some(id)).unwrap_or_default();
        pending.extend(children.iter().rev().map(|&child| (child, depth + 1)));
        Some((id, depth))
    };
    std::iter::from_fn(next).take(document.entities.len())
}

pub(super) fn preorder(document: &Document) -> impl Iterator<Item = EntityId> {
    depths(document).map(|(id, _)| id)
}

/// The parent of each entity that is not a root.
pub(super) fn parents(document: &Document) -> BTreeMap<EntityId, EntityId> {
    let entities = document.entities.values();
    entities.flat_map(|parent| parent.children.iter().map(|&child| (child, parent.id))).collect()
}

/// These entities, with the parents and components that they need.
pub(super) fn with_needs(document: &Document, wanted: impl Iterator<Item = EntityId>) -> Entities {
    let parents = parents(document);
    let (mut needed, mut pending) = (Entities::new(), Vec::from_iter(wanted));
    while let Some(id) = pending.pop() {
        if needed.insert(id) {
            pending.extend(parents.get(&id));
            if let Some(Entity { kind: Kind::Instance { component }, .. }) =
                document.entities.get(&id)
            {
                pending.push(*component);
            }
        }
    }
    needed
}

/// Removes entities from the document and the patch, with all references to them. Children that stay
/// take their parent's place.
pub(super) fn remove(case: &mut Case, doomed: &Entities) {
    let parents = parents(&case.document);
    for operation in case.patches_mut().flat_map(operations::all_mut) {
        if let Some((parent, _)) = operations::place_mut(operation) {
            while let Some(gone) = parent.filter(|parent| doomed.contains(parent)) {
                *parent = parents.get(&gone).copied();
            }
        }
        if let Operation::RestoreSubtree { root, entities, .. } = operation {
            let mut roots = vec![*root];
            close_ranks(&mut roots, entities.iter_mut(), doomed);
            if let [heir] = roots[..] {
                *root = heir;
            }
        }
    }
    let Document { roots, entities, .. } = &mut case.document;
    close_ranks(roots, entities.values_mut(), doomed);
    entities.retain(|id, _| !doomed.contains(id));
    names::erase(case, &doomed.iter().copied().map(Name::from).collect());
    settle_grids(&mut case.document);
}

/// Replaces each doomed entity, wherever it is listed, by its nearest descendants that stay.
fn close_ranks<'a>(
    roots: &mut Vec<EntityId>,
    entities: impl Iterator<Item = &'a mut Entity>,
    doomed: &Entities,
) {
    let (gone, staying): (Vec<_>, Vec<_>) = entities.partition(|it| doomed.contains(&it.id));
    let mut orphans: BTreeMap<_, _> =
        gone.into_iter().map(|entity| (entity.id, take(&mut entity.children))).collect();
    for list in staying.into_iter().map(|entity| &mut entity.children).chain([roots]) {
        let mut pending = take(list);
        pending.reverse();
        while let Some(id) = pending.pop() {
            match orphans.remove(&id) {
                Some(children) => pending.extend(children.into_iter().rev()),
                None => list.push(id),
            }
        }
    }
}

/// The document with each of these entities, of which none is a root, moved up beside its parent.
pub(super) fn raised(document: &Document, rising: &Entities) -> Document {
    let refill = |list: &mut Vec<EntityId>| {
        for id in take(list) {
            list.extend(Some(id).filter(|id| !rising.contains(id)));
            let children = document.children(Some(id)).unwrap_or_default();
            list.extend(children.iter().filter(|child| rising.contains(child)));
        }
    };
    let mut raised = document.clone();
    refill(&mut raised.roots);
    raised.entities.values_mut().for_each(|entity| refill(&mut entity.children));
    settle_grids(&mut raised);
    raised
}

/// Gives up the placements that a change of parents has made invalid, and then the grids that overflow.
fn settle_grids(document: &mut Document) {
    let parents: Vec<_> = document.entities.keys().copied().map(Some).chain([None]).collect();
    for parent in parents {
        if holds_its_children(document, parent) {
            continue;
        }
        for child in document.children(parent).unwrap_or_default().to_vec() {
            let child = document.entities.entry(child);
            child.and_modify(|child| child.authored.grid_placement = Default::default());
        }
        if let Some(id) = parent.filter(|_| !holds_its_children(document, parent)) {
            document
                .entities
                .entry(id)
                .and_modify(|grid| grid.authored.layout = Default::default());
        }
    }
}

fn holds_its_children(document: &Document, parent: Option<EntityId>) -> bool {
    let authored = |id: &EntityId| Some(&document.entities.get(id)?.authored);
    let children = document.children(parent).unwrap_or_default().iter();
    let mut placements = children.filter_map(authored).map(|child| child.grid_placement);
    match parent.as_ref().and_then(authored).map(|parent| &parent.layout) {
        Some(layout) if layout.family == Family::Grid => grid_fits(&layout.grid, placements),
        _ => placements.all(|placement| placement == Default::default()),
    }
}
