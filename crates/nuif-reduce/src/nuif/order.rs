//! What makes one case simpler than another.

use std::collections::BTreeSet;

use nuif_document::Patch;

use super::walk::{Name, Slot, Walk};
use super::{Case, forest, operations};

pub(super) fn is_simpler(one: &Case, other: &Case) -> bool {
    // The bulk is cheap to count, and settles it while the case is large.
    let by_detail = || Detail::of(one).cmp(&Detail::of(other));
    bulk(one).cmp(&bulk(other)).then_with(by_detail).then_with(|| ids(one).cmp(&ids(other))).is_lt()
}

/// The operations and the entities.
fn bulk(case: &Case) -> (usize, usize) {
    let all = case.patches().flat_map(Patch::operations);
    let brought: usize = all.clone().map(operations::entity_count).sum();
    (all.count(), case.document.entities.len() + brought)
}

/// The ids in reading order. Numbering starts at 1, so 0 ranks last.
fn ids(case: &Case) -> Vec<u128> {
    let rank = |name| match name {
        Name::Id(_, id) => Some(id.wrapping_sub(1)),
        Name::Namespace(_) => None,
    };
    names_in_order(case).into_iter().filter_map(rank).collect()
}

/// Sums over a case. Each outweighs all that follow.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Detail {
    /// Resources, transactions, parts, characters and bytes.
    length: usize,
    nesting: usize,
    choices: usize,
    magnitudes: u128,
}

impl Detail {
    fn of(case: &Case) -> Self {
        let resources = case.packaging.as_ref().map_or(0, |it| it.resources.len());
        let transactions: usize = case.patches().map(|patch| patch.transactions.len()).sum();
        let mut detail = Self {
            length: resources + transactions,
            nesting: forest::depths(&case.document).map(|(_, depth)| depth).sum(),
            ..Self::default()
        };
        case.clone().visit(|slot| detail.add(slot));
        detail
    }

    fn add(&mut self, slot: Slot<'_>) {
        match slot {
            Slot::Part { .. } => self.length += 1,
            Slot::Choice(rank) => self.choices += *rank,
            Slot::Number(magnitude) => self.magnitudes = self.magnitudes.saturating_add(*magnitude),
            Slot::Text(text) => {
                text.chars().for_each(|it| self.add_item(u32::from(it) ^ u32::from('a')))
            }
            Slot::Bytes(bytes) => bytes.iter().for_each(|&byte| self.add_item(byte.into())),
            Slot::Definition(_) | Slot::Reference(_) => {}
        }
    }

    fn add_item(&mut self, magnitude: u32) {
        self.length += 1;
        self.magnitudes = self.magnitudes.saturating_add(magnitude.into());
    }
}

/// Each name that a case defines, once, starting with the entities of its document in preorder.
pub(super) fn names_in_order(case: &Case) -> Vec<Name> {
    let mut names: Vec<Name> = forest::preorder(&case.document).map(Name::from).collect();
    case.clone().visit(|slot| {
        if let Slot::Definition(name) = slot {
            names.extend(name.clone());
        }
    });
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}
