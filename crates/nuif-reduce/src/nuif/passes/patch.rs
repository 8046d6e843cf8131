//! Deleting transactions and operations.

use nuif_document::{Patch, Transaction};

use crate::nuif::case::Side;
use crate::nuif::rules::Rules;
use crate::nuif::{Case, names, operations};
use crate::{Reduction, Selection};

pub(super) fn delete_transactions(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let count = best.side(side).transactions.len();
        reduction.sweep(count, |kept| Some(with_transactions(&best, side, kept, rules)));
    }
}

pub(super) fn delete_operations(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let count = best.side(side).operations().count();
        reduction.sweep(count, |kept| Some(with_operations(&best, side, kept, rules)));
    }
}

/// Unlike a sweep, ddmin also tries each part alone.
pub(super) fn ddmin(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let count = best.side(side).transactions.len();
        reduction.ddmin(count, |kept| Some(with_transactions(&best, side, kept, rules)));
        let best = reduction.best();
        let count = best.side(side).operations().count();
        reduction.ddmin(count, |kept| Some(with_operations(&best, side, kept, rules)));
    }
}

/// Deletes the borders between transactions.
pub(super) fn join_transactions(reduction: &mut Reduction<'_, Case>, _: &Rules) {
    for side in reduction.best().sides() {
        let best = reduction.best();
        let Some((first, later)) = best.side(side).transactions.split_first() else { continue };
        reduction.sweep(later.len(), |borders| {
            let mut joined: Vec<Transaction> = vec![first.clone()];
            for (border, transaction) in later.iter().cloned().enumerate() {
                match borders.contains(border) {
                    true => joined.push(transaction),
                    false => joined.last_mut()?.operations.extend(transaction.operations),
                }
            }
            let mut case = Case::clone(&best);
            case.side_mut(side).transactions = joined;
            Some(case)
        });
    }
}

fn with_transactions(whole: &Case, side: Side, kept: &Selection, rules: &Rules) -> Case {
    let mut case = whole.clone();
    case.side_mut(side).transactions = kept.of(&whole.side(side).transactions).cloned().collect();
    without_dependants(case, whole.side(side), rules)
}

fn with_operations(whole: &Case, side: Side, kept: &Selection, rules: &Rules) -> Case {
    let mut case = whole.clone();
    operations::retain(case.side_mut(side), |position, _| kept.contains(position));
    without_dependants(case, whole.side(side), rules)
}

/// If `rest` cannot do without what it has lost of `whole`, drops or repairs what depends on that.
fn without_dependants(rest: Case, whole: &Patch, rules: &Rules) -> Case {
    let mut rest = rules.rebased(rest);
    if rules.check(&rest).is_ok() {
        return rest;
    }
    let lost = &names::defined(whole.clone()) - &names::defined(rest.clone());
    names::erase(&mut rest, &lost);
    rules.repaired(rest)
}
