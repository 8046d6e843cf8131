//! Applying operations to the document, so that the patch keeps only those that must be operations.

use std::ops::Range;

use nuif_document::{Operation, Stepper};

use crate::Reduction;
use crate::nuif::rules::Rules;
use crate::nuif::{Case, operations};

/// Folds as many leading operations as a binary search finds.
pub(super) fn leading(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let count = best.patch.operations().count();
    reduction.lower(count as u128, |left| folded(&best, 0..count - left as usize, rules));
}

/// Folds what that search misses: a start of the patch that is only valid as a whole, or an operation
/// that comes after one which has to stay.
pub(super) fn any(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let later = 1..best.patch.operations().count();
    let runs = later.clone().rev().map(|end| 0..end).chain(later.map(|start| start..start + 1));
    reduction.first(runs, |run| folded(&best, run.clone(), rules));
}

fn folded(whole: &Case, run: Range<usize>, rules: &Rules) -> Option<Case> {
    let (mut case, mut stepper) = (whole.clone(), Stepper::new());
    for operation in whole.patch.operations().take(run.end).skip(run.start) {
        // This would alter the payload of an unknown kind.
        if matches!(operation, Operation::SetUnknownPayload { .. }) {
            return None;
        }
        stepper.apply(&mut case.document, operation).ok()?;
    }
    // Later operations lined up behind the folded ones at the same anchor, and now have to say so.
    for (parent, anchor) in
        operations::all_mut(&mut case.patch).skip(run.end).filter_map(operations::place_mut)
    {
        *anchor = stepper.resolve(*parent, *anchor);
    }
    operations::retain(&mut case.patch, |position, _| !run.contains(&position));
    Some(rules.repaired(case))
}
