//! Letting another tool shrink the values that it made. See `source/walk.rs`.

use super::Shrinker;
use super::pace::{each_node, loose};
use super::relations::Relations;
use super::shrinker::Attempt;
use crate::tape::{Draft, Move, Path};

/// Ends the walk of a shrinker that goes in a circle.
const MOST_MOVES: usize = 1 << 18;
/// A candidate that does not exist is useless, and so are all after it. But one that exists is useless
/// too if its value makes later draws longer, so a few are passed over.
const MOST_USELESS: usize = 4;

pub(super) fn walk(shrinker: &mut Shrinker) {
    let is_seed = |tree: &Relations, index: usize| tree[index].is_seed();
    each_node(shrinker, is_seed, |shrinker, _, seed| while goes_down(shrinker, seed) {});
}

/// Tries the tool's next candidates in its own order, and takes the first that fails.
fn goes_down(shrinker: &mut Shrinker, seed: usize) -> bool {
    let tree = shrinker.tree();
    let (words, depth) = (seed + 1..tree.span(tree.parent(seed)).end, tree[seed].depth);
    let without_path = words.clone().fold(Draft::of(&tree), Draft::cut);
    let mut path = Path::of(words.map(|word| tree[word].value));
    let mut useless = 0;
    path.push(Move::Down);
    while useless < MOST_USELESS && path.len() <= MOST_MOVES {
        let words = Vec::from_iter(path.nodes(depth));
        match shrinker.attempt(loose(without_path.clone().graft(&words, seed + 1, depth))) {
            Attempt::Accepted => return true,
            Attempt::Useless => useless += 1,
            _ => useless = 0,
        }
        path.push(Move::Aside);
    }
    false
}
