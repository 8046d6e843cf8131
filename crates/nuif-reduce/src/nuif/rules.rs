//! Which cases the test may see, and what the passes may change to get them.

use std::collections::BTreeSet;

use nuif_document::{ApplyError, Diagnostic, Document};

use super::order::names_in_order;
use super::resources::Resources;
use super::walk::{Name, Slot, Walk};
use super::{Case, names, repair};

#[derive(Default)]
pub(super) struct Rules {
    /// The error that the patch must keep giving. Without one it must apply.
    pub(super) refusal: Option<ApplyError>,
    /// The document, if it may not change.
    pub(super) fixed: Option<Document>,
    pub(super) resources: Resources,
}

impl Rules {
    /// Says why the test may not see this case.
    pub(super) fn check(&self, case: &Case) -> Result<(), String> {
        if self.fixed.as_ref().is_some_and(|fixed| *fixed != case.document) {
            return Err("the document may not change".to_owned());
        }
        case.document.to_cbor().map_err(|cause| cause.to_string())?;
        self.check_patch(case)?;
        if let Some(Err(error)) = case.theirs.as_ref().map(|it| case.document.clone().apply(it)) {
            return Err(format!("their patch does not apply: {error}"));
        }
        self.resources.check(case)
    }

    fn check_patch(&self, case: &Case) -> Result<(), String> {
        match (case.refusal(), &self.refusal) {
            (None, None) => Ok(()),
            (Some(error), Some(kept)) if is_same(&error, kept) => Ok(()),
            (Some(error), _) => Err(format!("the patch does not apply: {error}")),
            (None, Some(kept)) => Err(format!("the patch is no longer refused with: {kept}")),
        }
    }

    /// Shows `visit` the slots that may change.
    pub(super) fn visit(&self, case: &mut Case, mut visit: impl FnMut(Slot<'_>)) {
        match self.fixed {
            Some(_) => case.patches_mut().for_each(|patch| patch.visit(&mut visit)),
            None => case.visit(visit),
        }
    }

    /// The names that may go or change, in the order of [`names_in_order`].
    pub(super) fn free_names(&self, case: &Case) -> Vec<Name> {
        let bound = self.fixed.clone().map(names::defined).unwrap_or_default();
        let mut names = names_in_order(case);
        names.retain(|name| !bound.contains(name));
        names
    }

    /// Finishes a candidate that needs no repair but its base revisions and its set of resources.
    pub(super) fn rebased(&self, case: Case) -> Case {
        let stale = case.patch.base_revision.clone();
        let mut case = case.rebased();
        if let Some(ApplyError::BaseRevisionMismatch { .. }) = self.refusal {
            case.patch.base_revision = stale;
        }
        self.fitted(case)
    }

    /// Gives a candidate the resources that it needs, and takes away those that it needs no longer.
    pub(super) fn fitted(&self, mut case: Case) -> Case {
        let loose = self.resources.loose(&case);
        self.resources.fit(&mut case, loose);
        case
    }

    /// Finishes a candidate whose patches may have lost their footing.
    pub(super) fn repaired(&self, mut case: Case) -> Case {
        match &self.refusal {
            Some(refusal) => repair::up_to(refusal, &mut case),
            None => repair::to_apply(&case.document, &mut case.patch),
        }
        if let Some(theirs) = &mut case.theirs {
            repair::to_apply(&case.document, theirs);
        }
        self.rebased(case)
    }
}

/// Whether two errors have the same code and are about the same ids or rules.
fn is_same(one: &ApplyError, other: &ApplyError) -> bool {
    use ApplyError::*;

    let codes =
        |errors: &[Diagnostic]| -> BTreeSet<_> { errors.iter().map(|it| it.code).collect() };
    match (one, other) {
        (InvalidResult { errors: one }, InvalidResult { errors: other }) => {
            codes(one) == codes(other)
        }
        // The actual revision changes with every step.
        (
            BaseRevisionMismatch { expected: one, .. },
            BaseRevisionMismatch { expected: other, .. },
        ) => one == other,
        _ => one == other,
    }
}
