//! Deleting and lifting entities.
//!
//! A run of entities in preorder is mostly whole subtrees, so a sweep goes from coarse to fine, and its
//! cost does not depend on the shape of the forest.

use std::collections::BTreeSet;

use nuif_document::EntityId;

use crate::nuif::forest::{self, Entities};
use crate::nuif::rules::Rules;
use crate::nuif::walk::Name;
use crate::nuif::{Case, names};
use crate::{Reduction, Selection};

/// Deletes entities with the references to them, and lifts their children into their places.
pub(super) fn lift(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let entities = forest::preorder(&reduction.best().document).collect();
    delete_among(entities, reduction, rules);
}

/// Deletes entities that a patch inserts or restores.
pub(super) fn delete_from_patch(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let brought: BTreeSet<_> = best.patches().cloned().flat_map(names::defined).collect();
    let is_new = |id: &EntityId| !best.document.entities.contains_key(id);
    delete_among(
        brought.iter().filter_map(Name::entity).filter(is_new).collect(),
        reduction,
        rules,
    );
}

fn delete_among(entities: Vec<EntityId>, reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    reduction.sweep(entities.len(), |kept| Some(without(&best, &others(&entities, kept), rules)));
}

/// Deletes subtrees, but for the parents and components that the patch and the other entities need.
pub(super) fn delete_unneeded(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let entities: Vec<_> = forest::preorder(&best.document).collect();
    reduction
        .sweep(entities.len(), |kept| Some(keep_only(&best, kept.of(&entities).copied(), rules)));
}

/// The case with only these entities of its document, those that its patches name, and all that they need.
pub(in crate::nuif) fn keep_only(
    case: &Case,
    wanted: impl Iterator<Item = EntityId>,
    rules: &Rules,
) -> Case {
    let named = case.patches().cloned().flat_map(names::referenced);
    let kept =
        forest::with_needs(&case.document, wanted.chain(named.filter_map(|name| name.entity())));
    let all = case.document.entities.keys().copied();
    without(case, &all.filter(|id| !kept.contains(id)).collect(), rules)
}

/// Deletes subtrees level by level, with the references to them.
pub(super) fn ddmin(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let level = |case: &Case, level: usize| -> Vec<EntityId> {
        let depths = forest::depths(&case.document);
        depths.filter(|(_, depth)| *depth == level).map(|(id, _)| id).collect()
    };
    reduction.by_level(
        |case, depth| level(case, depth).len(),
        |case, depth, kept| {
            let tops = others(&level(case, depth), kept).into_iter();
            Some(without(case, &tops.flat_map(|top| case.document.subtree(top)).collect(), rules))
        },
    );
}

/// Moves entities up beside their parents, for when both have to stay.
pub(super) fn flatten(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let depths = forest::depths(&best.document);
    let nested: Vec<_> = depths.filter(|(_, depth)| *depth > 0).map(|(id, _)| id).collect();
    reduction.sweep(nested.len(), |staying| {
        let document = forest::raised(&best.document, &others(&nested, staying));
        Some(rules.repaired(Case { document, ..Case::clone(&best) }))
    });
}

fn others(entities: &[EntityId], kept: &Selection) -> Entities {
    kept.complement(entities.len()).of(entities).copied().collect()
}

fn without(case: &Case, doomed: &Entities, rules: &Rules) -> Case {
    let mut case = case.clone();
    forest::remove(&mut case, doomed);
    rules.repaired(case)
}
