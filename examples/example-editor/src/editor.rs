//! An open document and its history.

use std::collections::BTreeMap;
use std::mem::replace;

use nuif_document::{Diagnostic, Document, EntityId, Package, Patch};
use nuif_generate::Viewport;

use crate::edit::Edit;
use crate::scene::Scene;
use crate::{Error, Fault, FeatureFault, Frame, layout, merge, save};

/// How the editor takes an edit back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    /// By applying the inverse patch that NUIF defines. This can leave siblings or relations in
    /// another order, and it can fail.
    InversePatches,
    /// By returning to a copy of the earlier state, which is always right.
    Snapshots,
}

/// An open document.
#[derive(Clone, Debug)]
pub struct Editor {
    scene: Scene,
    /// The package that the document came in, for its settings and resources.
    opened: Package,
    strategy: Undo,
    fault: Option<Fault>,
    feature_fault: Option<FeatureFault>,
    past: Vec<Step>,
    future: Vec<Step>,
}

/// The way to a neighbouring state in the history.
#[derive(Clone, Debug)]
enum Step {
    Apply(Patch),
    Restore(Box<Scene>),
}

impl Editor {
    /// Opens a valid document.
    pub fn open(document: &Document, strategy: Undo) -> Self {
        Self {
            scene: Scene::import(document),
            opened: Package::default(),
            strategy,
            fault: None,
            feature_fault: None,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    /// Opens the document of a valid package, and keeps the resources for [`save`](Self::save).
    pub fn open_package(package: &Package, strategy: Undo) -> Self {
        Self { opened: package.clone(), ..Self::open(&package.document, strategy) }
    }

    /// The same editor with a bug in it.
    #[must_use]
    pub fn with_fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// The same editor with this bug, if any, in one of its other features.
    #[must_use]
    pub fn with_feature_fault(self, feature_fault: Option<FeatureFault>) -> Self {
        Self { feature_fault, ..self }
    }

    /// The document as it is now.
    pub fn export(&self) -> Document {
        self.scene.export()
    }

    /// The bytes of a `.nuif` package. Resources that no asset names are left out.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        Ok(save::package(self.export(), &self.opened, self.feature_fault)?.to_bytes()?)
    }

    /// Where each layer is in this viewport.
    pub fn lay_out(&self, viewport: &Viewport) -> BTreeMap<EntityId, Frame> {
        layout::frames(&self.scene, viewport, self.feature_fault)
    }

    /// Applies a whole patch as one step of the history, or rolls back what it began.
    pub fn apply(&mut self, patch: &Patch) -> Result<(), Error> {
        let back = self.edit(patch)?;
        self.record(back);
        Ok(())
    }

    /// Applies two patches that were both made for the open document, as one step of the history.
    /// It refuses both if they conflict, or if they break the document together.
    pub fn merge(&mut self, ours: &Patch, theirs: &Patch) -> Result<(), Error> {
        let side = |patch| {
            let mut editor = self.clone();
            editor.perform(patch).map(|_| editor.scene)
        };
        let merged =
            merge::scenes([&self.scene, &side(ours)?, &side(theirs)?], self.feature_fault)?;
        check(&merged)?;
        let back = self.enter(merged);
        self.record(back);
        Ok(())
    }

    /// Takes back the last patch.
    pub fn undo(&mut self) -> Result<(), Error> {
        let forward = self.take(self.past.last().cloned())?;
        self.past.pop();
        self.future.push(forward);
        Ok(())
    }

    /// Takes back the last undo.
    pub fn redo(&mut self) -> Result<(), Error> {
        let back = self.take(self.future.last().cloned())?;
        self.future.pop();
        self.past.push(back);
        Ok(())
    }

    fn record(&mut self, back: Step) {
        self.past.push(back);
        self.future.clear();
    }

    /// Takes a step and gives the one that leads back.
    fn take(&mut self, step: Option<Step>) -> Result<Step, Error> {
        match step.ok_or(Error::EndOfHistory)? {
            Step::Apply(patch) => self.edit(&patch),
            Step::Restore(scene) => Ok(self.enter(*scene)),
        }
    }

    fn enter(&mut self, scene: Scene) -> Step {
        Step::Restore(Box::new(replace(&mut self.scene, scene)))
    }

    fn edit(&mut self, patch: &Patch) -> Result<Step, Error> {
        let before = self.perform(patch)?;
        match self.strategy {
            Undo::Snapshots => Ok(Step::Restore(Box::new(before))),
            Undo::InversePatches => {
                let inverse = before.export().apply(patch).inspect_err(|_| self.scene = before)?;
                Ok(Step::Apply(inverse))
            }
        }
    }

    /// Changes the scene in place and gives the earlier one. After an error it rolls back.
    fn perform(&mut self, patch: &Patch) -> Result<Scene, Error> {
        if patch.base_revision.is_some()
            && patch.base_revision != self.export().canonical_hash().ok()
        {
            return Err(Error::Stale);
        }
        let has = |fault| self.feature_fault == Some(fault);
        let before = self.scene.clone();
        let (mut checkpoint, mut performed) = (None, 0);
        let mut edit = Edit::new(&mut self.scene, self.fault);
        let mut transactions = patch.transactions.iter().filter(|it| !it.operations.is_empty());
        let outcome = transactions.try_for_each(|transaction| {
            if has(FeatureFault::RollbackStopsAtTransaction) {
                checkpoint = Some(edit.scene.clone());
            }
            let mut operations = transaction.operations.iter().cloned();
            operations.try_for_each(|operation| edit.perform(operation).map(|()| performed += 1))
        });

        let Err(error) = outcome.and_then(|()| check(&self.scene)) else {
            return Ok(before);
        };
        if performed > 0 || !has(FeatureFault::FirstOperationIsNotRolledBack) {
            self.scene = checkpoint.unwrap_or(before);
        }
        Err(error)
    }
}

fn check(scene: &Scene) -> Result<(), Error> {
    let error = scene.export().validate().into_iter().find(Diagnostic::is_error);
    error.map_or(Ok(()), |error| Err(Error::Invalid(Box::new(error))))
}
