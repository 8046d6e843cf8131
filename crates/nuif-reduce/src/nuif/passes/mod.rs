//! The passes, and the order in which they run.

mod entities;
mod fold;
mod ids;
mod pairs;
mod patch;
mod targets;
mod values;

pub(super) use entities::keep_only;

use super::rules::Rules;
use super::{Case, order};
use crate::{Reducer, Reduction};

type Pass = fn(&mut Reduction<'_, Case>, &Rules);

/// How much of a case a pass may rearrange. Each allows all that those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Freedom {
    /// It changes only what the rules show it.
    Patch,
    Document,
    /// It gives entities of the document other parents.
    Lifting,
}

/// Structure comes before values, which are many and gain little each. Text comes last, because text that
/// has to stay costs the most tests, and those are remembered only while nothing else changes.
const ROUTINE: &[(&str, Freedom, Pass)] = &[
    ("resources", Freedom::Document, targets::delete_loose_resources),
    ("transactions", Freedom::Patch, patch::delete_transactions),
    ("operations", Freedom::Patch, patch::delete_operations),
    ("fold", Freedom::Document, fold::leading),
    ("lift", Freedom::Lifting, entities::lift),
    ("subtrees", Freedom::Document, entities::delete_unneeded),
    ("new-entities", Freedom::Patch, entities::delete_from_patch),
    ("unused", Freedom::Patch, targets::delete_unused),
    ("targets", Freedom::Patch, targets::delete_with_references),
    ("join", Freedom::Patch, patch::join_transactions),
    ("defaults", Freedom::Patch, values::delete_parts),
    ("flatten", Freedom::Lifting, entities::flatten),
    ("renumber", Freedom::Patch, ids::renumber),
    ("kinds", Freedom::Patch, values::simplify_choices),
    ("numbers", Freedom::Patch, values::lower_numbers),
    ("bytes", Freedom::Patch, values::shorten_bytes),
    ("text", Freedom::Patch, values::shorten_text),
];

const ON_STALL: &[(&str, Freedom, Pass)] = &[
    ("ddmin-patch", Freedom::Patch, patch::ddmin),
    ("ddmin-subtrees", Freedom::Document, entities::ddmin),
    ("fold-any", Freedom::Document, fold::any),
    ("fuse", Freedom::Patch, pairs::fuse),
    ("retarget-leaves", Freedom::Patch, targets::replace_leaves),
    ("retarget-parents", Freedom::Lifting, targets::replace_parents),
    ("pairs", Freedom::Lifting, pairs::delete),
    ("ids", Freedom::Patch, ids::lower_each),
];

/// A reducer with every pass that needs no more than this freedom.
pub(super) fn reducer(rules: &Rules, freedom: Freedom) -> Reducer<'_, Case> {
    let allowed = |passes: &'static [(_, Freedom, Pass)]| {
        passes.iter().filter(move |(_, needs, _)| *needs <= freedom)
    };
    let mut reducer = Reducer::new(order::is_simpler);
    for &(name, _, pass) in allowed(ROUTINE) {
        reducer = reducer.pass(name, move |reduction| pass(reduction, rules));
    }
    for &(name, _, pass) in allowed(ON_STALL) {
        reducer = reducer.on_stall(name, move |reduction| pass(reduction, rules));
    }
    reducer
}
