//! Deleting transactions and operations.

use nuif_document::Transaction;

use crate::nuif::rules::Rules;
use crate::nuif::{Case, names, operations};
use crate::{Reduction, Selection};

pub(super) fn delete_transactions(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    reduction
        .sweep(best.patch.transactions.len(), |kept| Some(with_transactions(&best, kept, rules)));
}

pub(super) fn delete_operations(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    reduction
        .sweep(best.patch.operations().count(), |kept| Some(with_operations(&best, kept, rules)));
}

/// Unlike a sweep, ddmin also tries each part alone.
pub(super) fn ddmin(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    reduction
        .ddmin(best.patch.transactions.len(), |kept| Some(with_transactions(&best, kept, rules)));
    let best = reduction.best();
    reduction
        .ddmin(best.patch.operations().count(), |kept| Some(with_operations(&best, kept, rules)));
}

/// Deletes the borders between transactions.
pub(super) fn join_transactions(reduction: &mut Reduction<'_, Case>, _: &Rules) {
    let best = reduction.best();
    let Some((first, later)) = best.patch.transactions.split_first() else { return };
    reduction.sweep(later.len(), |borders| {
        let mut joined: Vec<Transaction> = vec![first.clone()];
        for (border, transaction) in later.iter().cloned().enumerate() {
            match borders.contains(border) {
                true => joined.push(transaction),
                false => joined.last_mut()?.operations.extend(transaction.operations),
            }
        }
        let mut case = Case::clone(&best);
        case.patch.transactions = joined;
        Some(case)
    });
}

fn with_transactions(whole: &Case, kept: &Selection, rules: &Rules) -> Case {
    let mut case = whole.clone();
    case.patch.transactions = kept.of(&whole.patch.transactions).cloned().collect();
    without_dependants(case, whole, rules)
}

fn with_operations(whole: &Case, kept: &Selection, rules: &Rules) -> Case {
    let mut case = whole.clone();
    operations::retain(&mut case.patch, |position, _| kept.contains(position));
    without_dependants(case, whole, rules)
}

/// If `rest` cannot do without the operations that it has lost, drops or repairs what depends on them.
fn without_dependants(mut rest: Case, whole: &Case, rules: &Rules) -> Case {
    if rules.check(&rest).is_ok() {
        return rest;
    }
    let lost = &names::defined(whole.patch.clone()) - &names::defined(rest.clone());
    names::erase(&mut rest, &lost);
    rules.repaired(rest)
}
