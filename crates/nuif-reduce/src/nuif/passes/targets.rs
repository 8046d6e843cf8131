//! Getting rid of what references point at.

use nuif_document::{EntityId, Kind};

use crate::Reduction;
use crate::nuif::order::names_in_order;
use crate::nuif::rules::Rules;
use crate::nuif::walk::{Name, Space};
use crate::nuif::{Case, forest, names, operations};

/// How many neighbours on either side may stand in for a target. All pairs would be too many in a case
/// that stays large.
const REACH: usize = 4;

/// Deletes the tokens, assets and namespaces that nothing refers to.
pub(super) fn delete_unused(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let used = names::referenced(Case::clone(&reduction.best()));
    delete_where(|name| !used.contains(name), reduction, rules);
}

/// Deletes tokens, assets and namespaces together with the references to them.
pub(super) fn delete_with_references(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    delete_where(|_| true, reduction, rules);
}

/// Deletes the resources of a package that nothing in the input needed.
pub(super) fn delete_loose_resources(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let best = reduction.best();
    let loose = Vec::from_iter(rules.resources.loose(&best));
    reduction.sweep(loose.len(), |kept| {
        let mut case = Case::clone(&best);
        rules.resources.fit(&mut case, kept.of(&loose).cloned().collect());
        Some(case)
    });
}

fn delete_where(
    may_go: impl Fn(&Name) -> bool,
    reduction: &mut Reduction<'_, Case>,
    rules: &Rules,
) {
    let best = reduction.best();
    let mut targets = rules.free_names(&best);
    targets.retain(|name| name.entity().is_none() && may_go(name));
    reduction.sweep(targets.len(), |kept| {
        let mut case = Case::clone(&best);
        names::erase(&mut case, &kept.complement(targets.len()).of(&targets).cloned().collect());
        Some(rules.repaired(case))
    });
}

/// Replaces tokens, assets and entities without children by others that stay.
pub(super) fn replace_leaves(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    while replace_one(|case, name| !is_parent(case, name), reduction, rules) {}
}

/// Replaces entities with children by others that stay, and lifts the children.
pub(super) fn replace_parents(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    while replace_one(is_parent, reduction, rules) {}
}

fn is_parent(case: &Case, name: &Name) -> bool {
    let entity = name.entity().and_then(|id| case.document.entities.get(&id));
    entity.is_some_and(|entity| !entity.children.is_empty())
}

/// Points all references to `old` at `new`, so that `old` can go.
struct Replacement {
    old: Name,
    new: Name,
    /// Whether `new` also takes the kind of `old`, as a component must for its instances.
    passes_kind: bool,
}

fn replace_one(
    may_go: fn(&Case, &Name) -> bool,
    reduction: &mut Reduction<'_, Case>,
    rules: &Rules,
) -> bool {
    let best = reduction.best();
    let (all, used) = (names_in_order(&best), names::referenced(Case::clone(&best)));
    let mut targets = rules.free_names(&best);
    targets.retain(|name| used.contains(name) && may_go(&best, name));
    let replacements = targets.iter().rev().flat_map(|old| {
        neighbours(&all, old).into_iter().flat_map(|new| {
            [false, true].map(|passes_kind| Replacement {
                old: old.clone(),
                new: new.clone(),
                passes_kind,
            })
        })
    });
    reduction.first(replacements, |it| Some(rules.repaired(it.applied_to(&best)?))).is_some()
}

/// The ids around `name` in its own space.
fn neighbours(all: &[Name], name: &Name) -> Vec<Name> {
    let Name::Id(space, _) = *name else { return Vec::new() };
    let of_space = |other: &&Name| other.id_in(space).is_some();
    let before = all.iter().take_while(|other| *other != name).filter(of_space).count();
    let others = all.iter().filter(of_space).filter(|other| *other != name);
    others.skip(before.saturating_sub(REACH)).take(2 * REACH).cloned().collect()
}

impl Replacement {
    fn applied_to(&self, case: &Case) -> Option<Case> {
        let mut case = case.clone();
        if self.passes_kind {
            let kind = kind_mut(&mut case, self.old.entity()?)?.clone();
            *kind_mut(&mut case, self.new.entity()?)? = kind;
        }
        names::redirect(&mut case, &self.old, &self.new);
        match self.old {
            Name::Id(Space::Entity, id) => forest::remove(&mut case, &[EntityId(id)].into()),
            _ => names::erase(&mut case, &[self.old.clone()].into()),
        }
        Some(case)
    }
}

fn kind_mut(Case { document, patch, theirs, .. }: &mut Case, id: EntityId) -> Option<&mut Kind> {
    let brought = [patch].into_iter().chain(theirs).flat_map(operations::entities_mut);
    let mut entities = document.entities.values_mut().chain(brought);
    Some(&mut entities.find(|entity| entity.id == id)?.kind)
}
