//! The document as it is at one point of generation, and what a generator must know about it.

mod budget;
mod forest;
mod uses;

use std::collections::BTreeMap;

use nuif_document::{
    Anchor, AssetId, Document, Entity, EntityId, Operation, Relation, Stepper, TokenId,
};
use nuif_document::{limits, limits::Usage};
use nuif_property::{Pool, Source, Step};

pub(crate) use budget::Budget;
pub(crate) use forest::Spelling;
pub(crate) use uses::Resource;
use uses::Uses;

use crate::settings::Counts;

const ANY_SIZE: Counts = Counts { min: 0, max: limits::ENTITIES };

/// A valid document, with pools of all that can be referred to.
pub(crate) struct World {
    document: Document,
    stepper: Stepper,
    /// A document finds a parent only by a scan.
    parents: BTreeMap<EntityId, EntityId>,
    /// The anchor, as it was written, with which each entity was last placed.
    sent_to: BTreeMap<EntityId, Anchor>,
    uses: Uses,
    /// How many entities operations may leave.
    pub(crate) size: Counts,
    pub(crate) budget: Budget,
    pub(crate) entities: Pool<EntityId>,
    pub(crate) tokens: Pool<TokenId>,
    pub(crate) assets: Pool<AssetId>,
    pub(crate) namespaces: Pool<String>,
    pub(crate) made: Made,
}

/// How many things there have been in each space of ids, removed ones included.
#[derive(Default)]
pub(crate) struct Made {
    pub(crate) entities: usize,
    pub(crate) tokens: usize,
    pub(crate) assets: usize,
}

impl World {
    pub(crate) fn empty(size: Counts) -> Self {
        Self {
            document: Document::default(),
            stepper: Stepper::new(),
            parents: BTreeMap::new(),
            sent_to: BTreeMap::new(),
            uses: Uses::default(),
            size,
            budget: Budget::left_by(Usage::default(), 0),
            entities: Pool::new(),
            tokens: Pool::new(),
            assets: Pool::new(),
            namespaces: Pool::new(),
            made: Made::default(),
        }
    }

    /// The world of a valid document that was not generated.
    pub(crate) fn around(src: &mut Source, document: Document, budget: Budget) -> Self {
        let mut world = Self { budget, uses: Uses::of(&document), ..Self::empty(ANY_SIZE) };
        let Document { entities, tokens, assets, extension_declarations, .. } = &document;
        src.group(|src| {
            entities.keys().for_each(|id| world.entities.add(src, *id));
            tokens.keys().for_each(|id| world.tokens.add(src, *id));
            assets.keys().for_each(|id| world.assets.add(src, *id));
            for namespace in &extension_declarations.used {
                world.namespaces.add(src, namespace.clone());
            }
        });
        for entity in entities.values() {
            world.parents.extend(entity.children.iter().map(|child| (*child, entity.id)));
        }
        world.made = Made { entities: entities.len(), tokens: tokens.len(), assets: assets.len() };
        Self { document, ..world }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn into_document(self) -> Document {
        self.document
    }

    pub(crate) fn entity(&self, id: EntityId) -> &Entity {
        &self.document.entities[&id]
    }

    /// For the parts of a document that no operation changes and nothing refers to.
    pub(crate) fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub(crate) fn relate(&mut self, relation: Relation) {
        self.document.relations.push(relation);
    }

    pub(crate) fn is_used(&self, resource: &Resource) -> bool {
        self.uses.count(resource) > 0
            || matches!(resource, Resource::Namespace(name) if self.document.extensions.contains_key(name))
    }

    /// Lifts the bounds on the document's size, and empties the same-anchor table.
    pub(crate) fn begin_patch(&mut self) {
        self.size = ANY_SIZE;
        self.stepper = Stepper::new();
    }

    /// Runs `change` as a patch of its own, which neither sees the same-anchor table nor adds to it.
    pub(crate) fn apart<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.stepper);
        let result = change(self);
        self.stepper = outer;
        result
    }

    /// Carries out an operation whose preconditions hold. Whoever makes something new adds it to
    /// its pool, since that belongs to the span of its choices.
    pub(crate) fn apply(&mut self, operation: Operation) -> Operation {
        let inverse = match self.stepper.apply(&mut self.document, &operation) {
            Ok(inverse) => inverse,
            Err(error) => unreachable!("generated `{operation}`, which does not apply: {error}"),
        };
        self.uses.exchange(&inverse, &operation);
        match (&operation, inverse) {
            (Operation::Insert { parent, anchor, entity: Entity { id, .. } }, _)
            | (Operation::Move { new_parent: parent, anchor, entity: id }, _) => {
                self.set_parent(*id, *parent);
                self.sent_to.insert(*id, *anchor);
            }
            (_, Operation::RestoreSubtree { entities, .. }) => {
                let gone: Vec<EntityId> = entities.iter().map(|entity| entity.id).collect();
                self.entities.retain(|id| gone.binary_search(id).is_err());
                gone.into_iter().for_each(|id| self.set_parent(id, None));
            }
            (Operation::RemoveToken { token }, _) => self.tokens.retain(|id| id != token),
            (Operation::RemoveAsset { asset }, _) => self.assets.retain(|id| id != asset),
            (Operation::SetExtensionDeclarations { value }, _) => {
                self.namespaces.retain(|name| value.used.contains(name));
            }
            _ => {}
        }
        operation
    }

    fn set_parent(&mut self, child: EntityId, parent: Option<EntityId>) {
        match parent {
            Some(parent) => self.parents.insert(child, parent),
            None => self.parents.remove(&child),
        };
    }

    /// A list of up to `most` details, as far as the budget goes. `add` gives `None`, having
    /// changed nothing, if what it drew does not apply.
    pub(crate) fn details<T>(
        &mut self,
        src: &mut Source,
        most: usize,
        mut add: impl FnMut(&mut Source, &mut Self) -> Option<T>,
    ) -> Vec<T> {
        let mut added = Vec::new();
        src.steps(0..=most, |src| {
            if !self.budget.has_detail() {
                return Step::Stuck;
            }
            let Some(detail) = add(src, self) else { return Step::Skipped };
            self.budget.spend_detail();
            added.push(detail);
            Step::Taken
        });
        added
    }
}
