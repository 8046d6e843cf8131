//! The differences between two valid cases, as operations wherever there is one.
//!
//! What others depend on is added first and removed last. Most starts of the list therefore give a valid
//! case, and dd is a binary search.

use std::collections::BTreeMap;

use nuif_document::Operation::{self, *};
use nuif_document::{Anchor, Asset, Axis, Declarations, Document, Entity, EntityId, Kind, Patch};

use super::align::unmatched;
use super::change::{Change, Edit, Field};
use crate::nuif::case::wire_form;
use crate::nuif::{Case, forest};

pub(super) fn changes(old: &Case, new: &Case) -> Vec<Change> {
    let mut diff = Diff { old: &old.document, new: &new.document, changes: Vec::new() };
    let (dropped, added) = patch_edits(&old.patch, &new.patch);
    diff.extend(dropped);
    diff.definitions();
    diff.places();
    diff.entities();
    diff.removals();
    diff.relations();
    diff.leftovers();
    diff.extend(added);
    // A base revision follows its document, so only whether there is one makes a difference.
    let content = |patch: &Patch| (patch.transactions.clone(), patch.base_revision.is_some());
    if old.theirs.as_ref().map(content) != new.theirs.as_ref().map(content) {
        diff.extend([Edit::Theirs(new.theirs.clone())]);
    }
    diff.changes
}

/// What to drop from the old patch, last first, and what to do to it then.
fn patch_edits(old: &Patch, new: &Patch) -> (Vec<Edit>, Vec<Edit>) {
    let [before, after] = [old, new].map(|patch| Vec::from_iter(patch.operations()));
    let keys = |operations: &[&Operation]| Vec::from_iter(operations.iter().map(wire_form));
    let rest = unmatched(&keys(&before), &keys(&after));
    let dropped: Vec<_> =
        rest.old.iter().rev().map(|&at| Edit::DropOperation(at, before[at].clone())).collect();
    let mut added: Vec<_> =
        rest.new.iter().map(|&at| Edit::AddOperation(at, after[at].clone())).collect();

    let mut case = Case::new(Document::default(), old.clone());
    dropped.iter().chain(&added).for_each(|edit| Change(edit.clone()).apply(&mut case));
    if case.patch.transactions != new.transactions
        || old.base_revision.is_some() != new.base_revision.is_some()
    {
        added.push(Edit::Regroup(new.clone()));
    }
    (dropped, added)
}

struct Diff<'a> {
    old: &'a Document,
    new: &'a Document,
    changes: Vec<Change>,
}

impl Diff<'_> {
    fn extend(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.changes.extend(edits.into_iter().map(Change));
    }

    fn apply(&mut self, operations: impl IntoIterator<Item = Operation>) {
        self.extend(operations.into_iter().map(Edit::Apply));
    }

    fn definitions(&mut self) {
        let Self { old, new, .. } = *self;
        let value = self.declarations_meanwhile();
        self.apply(
            (value != old.extension_declarations).then_some(SetExtensionDeclarations { value }),
        );
        self.apply(changed(&old.tokens, &new.tokens).map(|(_, token)| SetToken { token }));
        self.apply(
            changed(&old.assets, &new.assets)
                .map(|(id, asset)| set_asset(old.assets.get(&id), asset)),
        );
    }

    /// The new declarations, with the old namespaces still in use.
    fn declarations_meanwhile(&self) -> Declarations {
        let mut declarations = self.new.extension_declarations.clone();
        declarations.used.extend(self.old.extension_declarations.used.iter().cloned());
        declarations
    }

    /// Parents are placed before their children, so no move makes a cycle.
    fn places(&mut self) {
        let Self { old, new, .. } = *self;
        for parent in [None].into_iter().chain(forest::preorder(new).map(Some)) {
            let [before, after] = [old, new].map(|it| it.children(parent).unwrap_or_default());
            self.apply(unmatched(before, after).new.into_iter().map(|position| {
                let anchor =
                    after[..position].last().map_or(Anchor::Start, |&it| Anchor::After(it));
                let mut entity = new.entities[&after[position]].clone();
                entity.children.clear();
                match old.entities.contains_key(&entity.id) {
                    true => Move { entity: entity.id, new_parent: parent, anchor },
                    false => Insert { parent, anchor, entity },
                }
            }));
        }
    }

    fn entities(&mut self) {
        for id in forest::preorder(self.new) {
            if let (Some(old), new) = (self.old.entities.get(&id), &self.new.entities[&id]) {
                self.extend(kind_edit(old, new));
                self.apply(property_operations(old, new));
                self.extend(other_fields(old, new).map(|field| Edit::Entity(id, field)));
            }
        }
    }

    fn removals(&mut self) {
        let Self { old, new, .. } = *self;
        let parents = forest::parents(old);
        let is_gone = |id: &EntityId| !new.entities.contains_key(id);
        let is_top = |id: &EntityId| is_gone(id) && !parents.get(id).is_some_and(is_gone);
        let mut tops: Vec<_> = forest::preorder(old).filter(is_top).collect();
        // A component cannot go before its instances.
        let is_component = |id: &EntityId| old.entities[id].kind == Kind::Component;
        tops.sort_by_cached_key(|&top| old.subtree(top).iter().any(is_component));
        self.apply(tops.into_iter().map(|entity| Remove { entity }));
    }

    fn relations(&mut self) {
        let Self { old, new, .. } = *self;
        let stays = |id| new.entities.contains_key(id);
        // A removal takes its relations along.
        let before = Vec::from_iter(
            old.relations.iter().filter(|it| stays(&it.source) && stays(&it.target)),
        );
        let keys = Vec::from_iter(before.iter().map(wire_form));
        let rest = unmatched(&keys, &Vec::from_iter(new.relations.iter().map(wire_form)));
        self.extend(rest.old.into_iter().map(|at| Edit::DropRelation(before[at].clone())));
        self.extend(
            rest.new.into_iter().map(|at| Edit::AddRelation(at, new.relations[at].clone())),
        );
    }

    fn leftovers(&mut self) {
        let Self { old, new, .. } = *self;
        self.extend(
            changed(&old.extensions, &new.extensions)
                .map(|(key, it)| Edit::Extension(key, Some(it))),
        );
        self.extend(gone(&old.extensions, &new.extensions).map(|key| Edit::Extension(key, None)));
        self.apply(gone(&old.tokens, &new.tokens).map(|token| RemoveToken { token }));
        self.apply(gone(&old.assets, &new.assets).map(|asset| RemoveAsset { asset }));
        let value = differing(&self.declarations_meanwhile(), &new.extension_declarations);
        self.apply(value.map(|value| SetExtensionDeclarations { value }));
        self.extend(differing(&old.id, &new.id).map(Edit::DocumentId));
        self.extend(differing(&old.schema_version, &new.schema_version).map(Edit::SchemaVersion));
    }
}

fn set_asset(old: Option<&Asset>, asset: Asset) -> Operation {
    let mut rebound = old.cloned();
    rebound.iter_mut().for_each(|old| old.resource.clone_from(&asset.resource));
    match rebound.as_ref() == Some(&asset) {
        true => BindAssetResource { asset: asset.id, digest: asset.resource },
        false => SetAsset { asset },
    }
}

fn kind_edit(old: &Entity, new: &Entity) -> Option<Edit> {
    let kind = differing(&old.kind, &new.kind)?;
    if let (Kind::Unknown(mut before), Kind::Unknown(after)) = (old.kind.clone(), &kind) {
        before.payload = after.payload.clone();
        if before == *after {
            return Some(Edit::Apply(SetUnknownPayload {
                entity: new.id,
                payload: before.payload,
            }));
        }
    }
    Some(Edit::Entity(new.id, Field::Kind(kind)))
}

fn property_operations(old: &Entity, new: &Entity) -> Vec<Operation> {
    let (entity, before, after) = (new.id, &old.authored, &new.authored);
    let size = |axis| move |value| SetSize { entity, axis, value };
    let fields = [
        differing(&old.name, &new.name).map(|name| Rename { entity, name }),
        differing(&before.width, &after.width).map(size(Axis::Horizontal)),
        differing(&before.height, &after.height).map(size(Axis::Vertical)),
        differing(&before.position, &after.position).map(|value| SetPosition { entity, value }),
        differing(&before.layout, &after.layout).map(|value| SetLayout { entity, value }),
        differing(&before.grid_placement, &after.grid_placement)
            .map(|value| SetGridPlacement { entity, value }),
        differing(&before.fill, &after.fill).map(|value| SetFill { entity, value }),
        differing(&before.text, &after.text).map(|value| SetText { entity, value }),
        differing(&before.image, &after.image).map(|value| SetImage { entity, value }),
    ];
    let set_extension = |(namespace, payload)| SetExtension { entity, namespace, payload };
    let remove_extension = |namespace| RemoveExtension { entity, namespace };
    (fields.into_iter().flatten())
        .chain(changed(&before.values, &after.values).map(|(key, value)| SetValue {
            entity,
            key,
            value,
        }))
        .chain(gone(&before.values, &after.values).map(|key| RemoveValue { entity, key }))
        .chain(changed(&old.extensions, &new.extensions).map(set_extension))
        .chain(gone(&old.extensions, &new.extensions).map(remove_extension))
        .collect()
}

fn other_fields(old: &Entity, new: &Entity) -> impl Iterator<Item = Field> {
    let fields = [
        differing(&old.authored.responsive, &new.authored.responsive).map(Field::Responsive),
        differing(&old.semantics, &new.semantics).map(Field::Semantics),
        differing(&old.schema_version, &new.schema_version).map(Field::SchemaVersion),
    ];
    fields.into_iter().flatten()
}

fn differing<T: Clone + PartialEq>(old: &T, new: &T) -> Option<T> {
    (old != new).then(|| new.clone())
}

/// The entries that are new, or have another value.
fn changed<K: Ord + Clone, V: Clone + PartialEq>(
    old: &BTreeMap<K, V>,
    new: &BTreeMap<K, V>,
) -> impl Iterator<Item = (K, V)> {
    let entries = new.iter().filter(|(key, value)| old.get(key) != Some(value));
    entries.map(|(key, value)| (key.clone(), value.clone()))
}

fn gone<K: Ord + Clone, V>(old: &BTreeMap<K, V>, new: &BTreeMap<K, V>) -> impl Iterator<Item = K> {
    old.keys().filter(|key| !new.contains_key(key)).cloned()
}
