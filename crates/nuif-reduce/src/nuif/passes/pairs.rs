//! Edits of two places at once, for when neither can change alone.

use nuif_document::Operation;

use crate::Reduction;
use crate::nuif::case::Side;
use crate::nuif::rules::Rules;
use crate::nuif::{Case, forest, names, operations};

/// Bounds the cost in a case that stays large.
const MOST_PAIRS: usize = 64;

/// Deletes an operation together with an entity, such as one that it only steps around.
pub(super) fn delete(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let pairs = positions(&best)
        .flat_map(|operation| best.document.entities.keys().map(move |id| (operation, *id)));
    reduction.first(pairs.take(MOST_PAIRS), |&((side, operation), entity)| {
        let mut case = Case::clone(&best);
        operations::retain(case.side_mut(side), |position, _| position != operation);
        forest::remove(&mut case, &[entity].into());
        Some(rules.repaired(case))
    });
}

/// Turns a removal and the next insertion into a move.
pub(super) fn fuse(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    reduction.first(positions(&best), |&(side, removal)| {
        Some(rules.repaired(as_move(&best, side, removal)?))
    });
}

/// Where each operation of the case is.
fn positions(case: &Case) -> impl Iterator<Item = (Side, usize)> {
    let of_side = |side| (0..case.side(side).operations().count()).map(move |it| (side, it));
    case.sides().flat_map(of_side)
}

fn as_move(whole: &Case, side: Side, removal: usize) -> Option<Case> {
    let mut rest = whole.side(side).operations().enumerate().skip(removal);
    let (_, &Operation::Remove { entity }) = rest.next()? else { return None };
    let (insertion, new_parent, anchor, inserted) = rest.find_map(|(position, it)| match it {
        Operation::Insert { parent, anchor, entity } => {
            Some((position, *parent, *anchor, entity.id))
        }
        _ => None,
    })?;
    let mut case = whole.clone();
    *operations::all_mut(case.side_mut(side)).nth(insertion)? =
        Operation::Move { entity, new_parent, anchor };
    operations::retain(case.side_mut(side), |position, _| position != removal);
    names::redirect(&mut case, &inserted.into(), &entity.into());
    Some(case)
}
