//! The general algorithms on a NUIF case. They delete and do nothing else.
//!
//! An entity takes its subtree and its relations along, and the patch has no base revision. Any other
//! damage makes a candidate invalid, which costs no test.

use std::collections::BTreeSet;

use nuif_document::{AssetId, EntityId, TokenId};
use nuif_reduce::nuif::Case;
use nuif_reduce::{Oracle, Reduced, Reducer, Refusal, Selection};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// By its position in the whole patch.
    Operation(usize),
    Entity(EntityId),
    Token(TokenId),
    Asset(AssetId),
}

pub(super) fn ddmin(case: Case, test: impl FnMut(&Case) -> bool) -> Result<Reduced<Case>, Refusal> {
    let reducer = Reducer::new(|one, other| one != other).first_pass("ddmin", |reduction| {
        let case = reduction.best();
        let parts = levels(&case).concat();
        reduction.ddmin(parts.len(), |kept| Some(pruned(&case, &parts, kept)));
    });
    reducer.run(case, oracle(test))
}

pub(super) fn hdd(case: Case, test: impl FnMut(&Case) -> bool) -> Result<Reduced<Case>, Refusal> {
    let reducer = Reducer::new(|one, other| one != other).pass("hdd", |reduction| {
        reduction.by_level(
            |case, depth| levels(case).get(depth).map_or(0, Vec::len),
            |case, depth, kept| Some(pruned(case, levels(case).get(depth)?, kept)),
        );
    });
    reducer.run(case, oracle(test))
}

fn oracle<'a>(test: impl FnMut(&Case) -> bool + 'a) -> Oracle<'a, Case> {
    Oracle::new(test)
        .valid_if(|case: &Case| case.document.to_cbor().map(drop))
        .valid_if(|case| case.document.clone().apply(&case.patch).map(drop))
}

/// The operations, each level of the forest, and then the tokens and assets: users before what they use.
fn levels(Case { document, patch, .. }: &Case) -> Vec<Vec<Part>> {
    let mut levels = vec![Vec::from_iter((0..patch.operations().count()).map(Part::Operation))];
    let mut level = document.roots.clone();
    while !level.is_empty() {
        levels.push(level.iter().copied().map(Part::Entity).collect());
        level = level.iter().flat_map(|id| &document.entities[id].children).copied().collect();
    }
    let tokens = document.tokens.keys().copied().map(Part::Token);
    levels.push(tokens.chain(document.assets.keys().copied().map(Part::Asset)).collect());
    levels.retain(|level| !level.is_empty());
    levels
}

fn pruned(whole: &Case, parts: &[Part], kept: &Selection) -> Case {
    let doomed: BTreeSet<Part> = kept.complement(parts.len()).of(parts).copied().collect();
    let Case { mut document, mut patch, .. } = whole.clone();
    patch.base_revision = None;
    let mut operations = (0..).map(Part::Operation);
    for transaction in &mut patch.transactions {
        transaction
            .operations
            .retain(|_| operations.next().is_some_and(|it| !doomed.contains(&it)));
    }
    document.tokens.retain(|&id, _| !doomed.contains(&Part::Token(id)));
    document.assets.retain(|&id, _| !doomed.contains(&Part::Asset(id)));

    let stays = |id: &EntityId| !doomed.contains(&Part::Entity(*id));
    document.roots.retain(stays);
    document.entities.values_mut().for_each(|entity| entity.children.retain(stays));
    let reached: BTreeSet<_> =
        document.roots.iter().flat_map(|&root| document.subtree(root)).collect();
    document.entities.retain(|id, _| reached.contains(id));
    document.relations.retain(|it| reached.contains(&it.source) && reached.contains(&it.target));
    Case::new(document, patch)
}
