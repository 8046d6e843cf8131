//! Applying operations to the document, so that the patch keeps only those that must be operations.

use std::ops::Range;

use nuif_document::{Operation, Stepper};

use crate::Reduction;
use crate::nuif::case::Side;
use crate::nuif::rules::Rules;
use crate::nuif::{Case, operations};

/// Folds as many leading operations as a binary search finds.
pub(super) fn leading(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let count = best.side(side).operations().count();
        reduction.lower(count as u128, |left| folded(&best, side, 0..count - left as usize, rules));
    }
}

/// Folds what that search misses: a start of the patch that is only valid as a whole, or an operation
/// that comes after one which has to stay.
pub(super) fn any(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let later = 1..best.side(side).operations().count();
        let runs = later.clone().rev().map(|end| 0..end).chain(later.map(|start| start..start + 1));
        reduction.first(runs, |run| folded(&best, side, run.clone(), rules));
    }
}

fn folded(whole: &Case, side: Side, run: Range<usize>, rules: &Rules) -> Option<Case> {
    let (mut case, mut stepper) = (whole.clone(), Stepper::new());
    for operation in whole.side(side).operations().take(run.end).skip(run.start) {
        // This would alter the payload of an unknown kind.
        if matches!(operation, Operation::SetUnknownPayload { .. }) {
            return None;
        }
        stepper.apply(&mut case.document, operation).ok()?;
    }
    // Later operations lined up behind the folded ones at the same anchor, and now have to say so.
    for (parent, anchor) in
        operations::all_mut(case.side_mut(side)).skip(run.end).filter_map(operations::place_mut)
    {
        *anchor = stepper.resolve(*parent, *anchor);
    }
    operations::retain(case.side_mut(side), |position, _| !run.contains(&position));
    Some(rules.repaired(case))
}
