//! Finding what turns a passing case into a failing one.

mod align;
mod change;
mod diff;

use nuif_document::Operation;

pub use change::Change;

use super::Case;
use super::resources::Resources;
use super::rules::Rules;
use crate::{Counts, Isolated, Oracle, Refusal, Selection};

/// A passing and a failing case that differ as little as possible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IsolatedCase {
    /// The passing case, with the changes that turned out to be harmless.
    pub passing: Case,
    /// That case with `changes` too.
    pub failing: Case,
    /// All that tells the two apart, including what no operation can express.
    pub changes: Vec<Change>,
    /// Those of the changes that are operations: on the document, or added to the patch.
    pub operations: Vec<Operation>,
    /// What became of the candidates.
    pub counts: Counts,
    /// False if the test asked to stop.
    pub is_complete: bool,
}

/// Finds the changes that turn a passing case into a failing one.
///
/// The documents are compared as operations, by the ids of their entities, and the patches as lists. Then
/// [dd](crate::isolate) narrows those differences. The test sees only valid documents and patches that apply.
/// If the failing case is a package, every candidate is too, with the resources that it needs from either.
///
/// ```
/// use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};
/// use nuif_reduce::Oracle;
/// use nuif_reduce::nuif::{Case, isolate};
///
/// let insert = |id| {
///     let entity = Entity::new(EntityId(id), Kind::Container);
///     Operation::Insert { parent: None, anchor: Anchor::Start, entity }
/// };
/// let mut document = Document::default();
/// document.apply(&Patch::new((1..=9).map(insert)))?;
///
/// let has_seventh = Oracle::new(|case: &Case| case.document.entities.contains_key(&EntityId(7)));
/// let isolated = isolate(&Case::default(), &document.into(), has_seventh)?;
/// assert_eq!(isolated.changes[0].to_string(), "insert #7 container into roots after #6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn isolate(
    passing: &Case,
    failing: &Case,
    oracle: Oracle<'_, Case>,
) -> Result<IsolatedCase, Refusal> {
    let rules = Rules { resources: Resources::of([failing, passing]), ..Rules::default() };
    narrow(passing, failing, &rules, &mut oracle.valid_if(|case| rules.check(case)))
}

/// [`isolate`], with an oracle that checks the rules already and can go on to a reduction.
pub(super) fn narrow(
    passing: &Case,
    failing: &Case,
    rules: &Rules,
    oracle: &mut Oracle<'_, Case>,
) -> Result<IsolatedCase, Refusal> {
    let passing = &rules.fitted(Case { packaging: failing.packaging.clone(), ..passing.clone() });
    // Only sound forests can be compared.
    rules.check(failing).map_err(Refusal::Invalid)?;
    rules
        .check(passing)
        .map_err(|cause| Refusal::Invalid(format!("in the passing case, {cause}")))?;
    let all = diff::changes(passing, failing);
    let apply = |chosen: &Selection| {
        // A change that an operation refuses is skipped, and must not be missing from this end.
        if chosen.len() == all.len() {
            return failing.clone();
        }
        let mut case = passing.clone();
        chosen.of(&all).for_each(|change| change.apply(&mut case));
        rules.rebased(case)
    };
    let Isolated { passing, failing, counts, is_complete, .. } =
        crate::isolate::narrow(all.len(), apply, oracle)?;
    // Compared afresh, so that anchors and positions are those of the two cases that are left.
    let changes = diff::changes(&passing, &failing);
    let operations = changes.iter().filter_map(Change::operation).cloned().collect();
    Ok(IsolatedCase { passing, failing, changes, operations, counts, is_complete })
}
