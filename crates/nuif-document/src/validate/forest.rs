//! Roots and children must form a forest, and relations must stay within it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Code, Subject, Validator};
use crate::{Entity, EntityId};

/// For each child, the key of the last entity that listed it.
pub(super) type Parents = BTreeMap<EntityId, EntityId>;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    OnPath,
    Finished,
}

impl Validator<'_> {
    pub(super) fn roots(&mut self) {
        let mut seen = BTreeSet::new();
        for &root in &self.document.roots {
            self.subject = Subject::Entity(root);
            if !seen.insert(root) {
                self.report(Code::ModelDuplicateRoot, "is listed as a root twice");
            }
            if !self.document.entities.contains_key(&root) {
                self.report(Code::ModelRootMissing, "is a root but does not exist");
            }
        }
    }

    pub(super) fn children(&mut self, key: EntityId, entity: &Entity, parents: &mut Parents) {
        for &child in &entity.children {
            let earlier = parents.insert(child, key);
            if earlier == Some(key) {
                self.report(Code::ModelDuplicateChild, format!("lists child {child} twice"));
            }
            if !self.document.entities.contains_key(&child) {
                self.report(Code::ModelChildMissing, format!("child {child} does not exist"));
            }
            if let Some(earlier) = earlier {
                let cause = format!("is a child of {earlier} and again of {key}");
                self.report_on(Subject::Entity(child), Code::ModelMultipleParents, cause);
            }
        }
    }

    pub(super) fn containment(&mut self, parents: &Parents) {
        let document = self.document;
        for &root in &document.roots {
            if let Some(parent) = parents.get(&root) {
                let cause = format!("is both a root and a child of {parent}");
                self.report_on(Subject::Entity(root), Code::ModelRootHasParent, cause);
            }
        }

        let mut visits = BTreeMap::new();
        self.walk(&document.roots, &mut visits);
        let mut unreached: Vec<_> = document.entities.keys().copied().collect();
        unreached.retain(|id| !visits.contains_key(id));
        for &id in &unreached {
            let cause = "cannot be reached from any root";
            self.report_on(Subject::Entity(id), Code::ModelEntityUnreachable, cause);
        }
        self.walk(&unreached, &mut visits);
    }

    /// Depth first on a stack of its own, since the depth limit does not bind an invalid forest.
    fn walk(&mut self, starts: &[EntityId], visits: &mut BTreeMap<EntityId, Visit>) {
        let mut path = Vec::new();
        let mut siblings = starts.iter();
        loop {
            let Some(&id) = siblings.next() else {
                let Some((parent, rest)) = path.pop() else {
                    return;
                };
                visits.insert(parent, Visit::Finished);
                siblings = rest;
                continue;
            };
            match visits.get(&id) {
                Some(Visit::Finished) => {}
                Some(Visit::OnPath) => {
                    self.report_on(
                        Subject::Entity(id),
                        Code::ModelContainmentCycle,
                        "contains itself",
                    );
                }
                None => {
                    visits.insert(id, Visit::OnPath);
                    path.push((id, siblings));
                    siblings = self.document.children(Some(id)).unwrap_or_default().iter();
                }
            }
        }
    }

    pub(super) fn relations(&mut self) {
        let entities = &self.document.entities;
        for relation in &self.document.relations {
            self.subject = Subject::Entity(relation.source);
            self.identifier(Code::ModelIdentifierInvalid, "relation kind", &relation.kind);
            let ends = [relation.source, relation.target];
            if let Some(end) = ends.iter().find(|end| !entities.contains_key(end)) {
                let cause = format!("end {end} of relation {:?} does not exist", relation.kind);
                self.report(Code::ModelRelationTargetMissing, cause);
            }
        }
    }
}
