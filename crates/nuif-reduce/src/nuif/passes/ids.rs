//! Giving entities, tokens and assets small ids.

use std::collections::{BTreeMap, BTreeSet};

use crate::Reduction;
use crate::nuif::rules::Rules;
use crate::nuif::walk::{Name, Space};
use crate::nuif::{Case, names};

/// Numbers everything from 1 in reading order, or else in the order of the old ids.
pub(super) fn renumber(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let as_read = rules.free_names(&best);
    let as_sorted = Vec::from_iter(BTreeSet::from_iter(as_read.clone()));
    let taken = &mentioned(&best) - &BTreeSet::from_iter(as_read.clone());
    reduction.first([as_read, as_sorted], |order| {
        let new_names = Space::ALL.into_iter().flat_map(|space| {
            let old = order.iter().filter(move |name| name.id_in(space).is_some());
            old.cloned().zip(vacancies(space, &taken))
        });
        Some(renamed(&best, &new_names.collect(), rules))
    });
}

/// Lowers ids one by one, for when some of them matter.
pub(super) fn lower_each(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for old in rules.free_names(&reduction.best()) {
        let Name::Id(space, id) = old else { continue };
        let best = reduction.best();
        let taken = mentioned(&best);
        let Some(Name::Id(_, least)) = vacancies(space, &taken).next() else { continue };
        reduction.lower(id.saturating_sub(least), |above| {
            let new = Some(Name::Id(space, least + above)).filter(|new| !taken.contains(new))?;
            Some(renamed(&best, &[(old.clone(), new)].into(), rules))
        });
        if reduction.is_stopped() {
            return;
        }
    }
}

/// A patch may also mention what does not exist, and that must not come to exist.
fn mentioned(case: &Case) -> BTreeSet<Name> {
    &names::defined(case.clone()) | &names::referenced(case.clone())
}

fn vacancies(space: Space, taken: &BTreeSet<Name>) -> impl Iterator<Item = Name> {
    (1..).map(move |id| Name::Id(space, id)).filter(|name| !taken.contains(name))
}

fn renamed(case: &Case, new_names: &BTreeMap<Name, Name>, rules: &Rules) -> Case {
    let mut case = case.clone();
    names::rename(&mut case, new_names);
    rules.rebased(case)
}
