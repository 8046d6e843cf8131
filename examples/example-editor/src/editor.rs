//! An open document and its history.

use std::mem::replace;

use nuif_document::{Diagnostic, Document, Patch};

use crate::edit::Edit;
use crate::scene::Scene;
use crate::{Error, Fault};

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
    strategy: Undo,
    fault: Option<Fault>,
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
        let scene = Scene::import(document);
        Self { scene, strategy, fault: None, past: Vec::new(), future: Vec::new() }
    }

    /// The same editor with a bug in it.
    #[must_use]
    pub fn with_fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// The document as it is now.
    pub fn export(&self) -> Document {
        self.scene.export()
    }

    /// Applies a whole patch as one step of the history.
    pub fn apply(&mut self, patch: &Patch) -> Result<(), Error> {
        let back = self.edit(patch)?;
        self.past.push(back);
        self.future.clear();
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
        let scene = self.edited(patch)?;
        match self.strategy {
            Undo::Snapshots => Ok(self.enter(scene)),
            Undo::InversePatches => {
                let inverse = self.export().apply(patch)?;
                self.scene = scene;
                Ok(Step::Apply(inverse))
            }
        }
    }

    fn edited(&self, patch: &Patch) -> Result<Scene, Error> {
        if patch.base_revision.is_some()
            && patch.base_revision != self.export().canonical_hash().ok()
        {
            return Err(Error::Stale);
        }
        let mut scene = self.scene.clone();
        let mut edit = Edit::new(&mut scene, self.fault);
        patch.operations().try_for_each(|operation| edit.perform(operation.clone()))?;
        match scene.export().validate().into_iter().find(Diagnostic::is_error) {
            Some(error) => Err(Error::Invalid(Box::new(error))),
            None => Ok(scene),
        }
    }
}
