//! Making a patch apply again after it, or its document, has lost something.

use nuif_document::{Anchor, ApplyError, Document, Operation, Patch, Stepper};

use super::{Case, operations};

/// Gives operations another anchor if theirs is gone, and drops those that fail or spoil the result.
/// A patch that applies is left as it is.
pub(super) fn to_apply(document: &Document, patch: &mut Patch) {
    let written: Vec<_> = patch.operations().cloned().collect();
    if written.is_empty() || !document.is_valid() {
        return;
    }
    let mut repaired = Replay::of(document).keep_valid(&written).into_iter();
    operations::retain(patch, |_, operation| {
        repaired.next().flatten().map(|repaired| *operation = repaired).is_some()
    });
}

/// Repairs or drops the operations that fail before one fails with `refusal`.
pub(super) fn up_to(refusal: &ApplyError, case: &mut Case) {
    let mut replay = Replay::of(&case.document);
    let mut is_refused = matches!(refusal, ApplyError::BaseRevisionMismatch { .. });
    operations::retain(&mut case.patch, |_, operation| {
        is_refused
            || replay.apply(operation).err().is_none_or(|error| {
                is_refused = error == *refusal;
                is_refused || replay.apply_elsewhere(operation, &error)
            })
    });
}

#[derive(Clone)]
struct Replay {
    document: Document,
    stepper: Stepper,
}

impl Replay {
    fn of(document: &Document) -> Self {
        Self { document: document.clone(), stepper: Stepper::new() }
    }

    /// Applies what it can of `written` and still end valid, and gives what became of each.
    ///
    /// Validating after each operation would be slow, and would part those that are only valid together.
    /// So a run is halved only if it ends invalid.
    fn keep_valid(&mut self, written: &[Operation]) -> Vec<Option<Operation>> {
        let mut trial = self.clone();
        let applied = written.iter().map(|operation| trial.repair(operation.clone())).collect();
        if trial.document.is_valid() {
            *self = trial;
            return applied;
        }
        drop(trial);
        match written.split_at(written.len() / 2) {
            ([], _) => vec![None; written.len()],
            (front, back) => [self.keep_valid(front), self.keep_valid(back)].concat(),
        }
    }

    fn repair(&mut self, mut operation: Operation) -> Option<Operation> {
        match self.apply(&operation) {
            Ok(()) => Some(operation),
            Err(error) => self.apply_elsewhere(&mut operation, &error).then_some(operation),
        }
    }

    fn apply(&mut self, operation: &Operation) -> Result<(), ApplyError> {
        self.stepper.apply(&mut self.document, operation).map(drop)
    }

    /// Applies an operation that missed its anchor at the first one that works, if any does.
    fn apply_elsewhere(&mut self, operation: &mut Operation, error: &ApplyError) -> bool {
        let ApplyError::AnchorMissing { parent, .. } = *error else { return false };
        let siblings = self.document.children(parent).unwrap_or_default().to_vec();
        [Anchor::Start].into_iter().chain(siblings.into_iter().map(Anchor::After)).any(|other| {
            if let Some((_, anchor)) = operations::place_mut(operation) {
                *anchor = other;
            }
            self.apply(operation).is_ok()
        })
    }
}
