//! Letting another tool shrink the values that it made. See `source/walk.rs`.

use super::Shrinker;
use super::pace::{each_node, loose};
use super::relations::Relations;
use super::shrinker::Attempt;
use crate::tape::{Draft, Kind, Node};

/// Ends the walk of a shrinker that goes in a circle.
const MOST_STEPS: usize = 1 << 14;
/// A step that does not exist is useless, and so are all after it. But one that exists is useless too
/// if its value makes later draws longer, so a few are passed over.
const MOST_USELESS: usize = 4;

pub(super) fn walk(shrinker: &mut Shrinker) {
    let is_seed = |tree: &Relations, index: usize| tree[index].is_seed();
    each_node(shrinker, is_seed, |shrinker, _, seed| while takes_a_step(shrinker, seed) {});
}

/// Tries the tool's next candidates in its own order, and takes the first that fails.
fn takes_a_step(shrinker: &mut Shrinker, seed: usize) -> bool {
    let tree = shrinker.tree();
    let (end, depth) = (tree.span(tree.parent(seed)).end, tree[seed].depth);
    let (mut candidate, mut useless) = (0, 0);
    while useless < MOST_USELESS && end - seed <= MOST_STEPS {
        let step = Node::new(Kind::Step, depth, candidate);
        match shrinker.attempt(loose(Draft::of(&tree).graft(&[step], end, depth))) {
            Attempt::Accepted => return true,
            Attempt::Useless => useless += 1,
            _ => useless = 0,
        }
        candidate += 1;
    }
    false
}
