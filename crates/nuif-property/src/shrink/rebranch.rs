//! Moving a value to a simpler alternative that also makes it.

use std::cmp::Reverse;

use super::Shrinker;
use super::pace::loose;
use crate::source::{Journal, Proposals};
use crate::supply::Script;
use crate::tape::{Draft, Packed, TypeTag};

pub(super) fn rebranch(shrinker: &mut Shrinker) {
    let tree = shrinker.tree();
    let branches = tree.find(|node| node.type_tag.id() == TypeTag::OVERLAP.id());
    let last = branches.into_iter().max_by_key(|index| (tree.span(*index).end, Reverse(*index)));
    let Some(last) = last else { return };
    let mut journal = Journal::default();
    journal.proposals = Some(Box::new(Proposals { last, found: Vec::new() }));
    let Some(run) = shrinker.observe(Script::replay(tree.nodes()), journal) else { return };
    let mut found = run.journal.proposals.map_or(Vec::new(), |proposals| proposals.found);
    // From the end, so that an accepted proposal leaves the indices of the remaining ones valid.
    found.sort_by_key(|(index, _)| Reverse(*index));
    let mut moved = None;
    for (index, Packed(nodes)) in found {
        let tree = shrinker.tree();
        if moved != Some(index)
            && index < tree.len()
            && shrinker
                .accepts(loose(Draft::of(&tree).graft(&nodes, index, tree[index].depth).cut(index)))
        {
            moved = Some(index);
        }
    }
}
