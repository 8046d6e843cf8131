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
use uses::Uses;
pub(crate) use uses::{Resource, in_entity, in_token};

use crate::settings::Counts;

const ANY_SIZE: Counts = Counts { min: 0, max: limits::ENTITIES };

/// A document that is valid unless a breach has been applied, with pools of all that can be referred to.
#[derive(Clone)]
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
    /// Whether a move among siblings records their parent as a pick. Shrinking can then keep that
    /// destination while the entity gets another parent. Edits record no such pick.
    pub(crate) picks_own_parent: bool,
    /// The root of the subtree that was removed last.
    pub(crate) last_removed: Option<EntityId>,
}

/// How many things there have been in each space of ids, removed ones included.
#[derive(Clone, Copy, Default)]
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
            picks_own_parent: false,
            last_removed: None,
        }
    }

    /// The world of a valid document that stays as it is while the case shrinks.
    pub(crate) fn around(src: &mut Source, document: Document, budget: Budget) -> Self {
        let mut world = Self::without_pools(document, budget);
        let Document { entities, tokens, assets, extension_declarations, .. } = &world.document;
        src.group(|src| {
            entities.keys().for_each(|id| world.entities.add(src, *id));
            tokens.keys().for_each(|id| world.tokens.add(src, *id));
            assets.keys().for_each(|id| world.assets.add(src, *id));
            for namespace in &extension_declarations.used {
                world.namespaces.add(src, namespace.clone());
            }
        });
        world
    }

    /// The world of a valid document that another generator has just made. If that was one of ours,
    /// picks keep their meaning while the document shrinks.
    pub(crate) fn adopting(src: &mut Source, document: Document, budget: Budget) -> Self {
        Self {
            entities: Pool::adopt(src, document.entities.keys().copied()),
            tokens: Pool::adopt(src, document.tokens.keys().copied()),
            assets: Pool::adopt(src, document.assets.keys().copied()),
            namespaces: Pool::adopt(src, document.extension_declarations.used.iter().cloned()),
            ..Self::without_pools(document, budget)
        }
    }

    fn without_pools(document: Document, budget: Budget) -> Self {
        let Document { entities, tokens, assets, .. } = &document;
        let links = entities.values().flat_map(|it| it.children.iter().map(|id| (*id, it.id)));
        Self {
            parents: links.collect(),
            made: Made { entities: entities.len(), tokens: tokens.len(), assets: assets.len() },
            uses: Uses::of(&document),
            document,
            budget,
            ..Self::empty(ANY_SIZE)
        }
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

    pub(crate) fn has(&self, id: EntityId) -> bool {
        self.document.entities.contains_key(&id)
    }

    pub(crate) fn has_room_for_token(&self) -> bool {
        self.document.tokens.len() < limits::TOKENS
    }

    pub(crate) fn has_room_for_asset(&self) -> bool {
        self.document.assets.len() < limits::ASSETS
    }

    /// Whether the operation would fail at this point of the patch.
    pub(crate) fn refuses(&self, operation: &Operation) -> bool {
        self.stepper.clone().apply(&mut self.document.clone(), operation).is_err()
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
            (_, Operation::RestoreSubtree { root, entities, .. }) => {
                self.last_removed = Some(root);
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
