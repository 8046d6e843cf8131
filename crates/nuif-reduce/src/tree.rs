//! Deleting parts of a tree, level by level.

use std::hash::Hash;

use crate::{Oracle, Reduced, Reducer, Reduction, Refusal, Selection};

/// Reduces a tree by hierarchical delta debugging (Misherghi and Su, 2006).
///
/// It runs ddmin on each level from the root down, and repeats that until no single subtree can go.
/// `children` gives the list of a node's children. For a tree of another shape, use
/// [`Reduction::by_level`].
///
/// ```
/// use nuif_reduce::{Oracle, hdd};
///
/// #[derive(Clone, Debug, Hash, PartialEq)]
/// struct Node(char, Vec<Node>);
///
/// fn has_x(node: &Node) -> bool {
///     node.0 == 'x' || node.1.iter().any(has_x)
/// }
///
/// let leaf = |name| Node(name, vec![]);
/// let tree = Node('a', vec![leaf('b'), Node('c', vec![leaf('x'), leaf('d')])]);
/// let reduced = hdd(tree, |node| &mut node.1, Oracle::new(has_x))?;
/// assert_eq!(reduced.value, Node('a', vec![Node('c', vec![leaf('x')])]));
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub fn hdd<T: Clone + Hash>(
    root: T,
    children: fn(&mut T) -> &mut Vec<T>,
    oracle: Oracle<'_, T>,
) -> Result<Reduced<T>, Refusal> {
    let width = |root: &T, depth: usize| {
        lists_at(&mut root.clone(), children, depth).iter().map(|list| list.len()).sum()
    };
    let prune = |root: &T, depth: usize, kept: &Selection| {
        let mut root = root.clone();
        let mut keeps = (0..).map(|position| kept.contains(position));
        for list in lists_at(&mut root, children, depth) {
            list.retain(|_| keeps.next() == Some(true));
        }
        Some(root)
    };
    // Every candidate is the best one less some nodes, so there is nothing to compare.
    Reducer::new(|_, _| true)
        .pass("hdd", |reduction| reduction.by_level(width, prune))
        .run(root, oracle)
}

/// The lists of children of all nodes at `depth`.
fn lists_at<T>(
    root: &mut T,
    children: fn(&mut T) -> &mut Vec<T>,
    depth: usize,
) -> Vec<&mut Vec<T>> {
    let mut lists = vec![children(root)];
    for _ in 0..depth {
        lists = lists.into_iter().flatten().map(children).collect();
    }
    lists
}

impl<T: Hash> Reduction<'_, T> {
    /// Runs [`ddmin`](Self::ddmin) once on each level of a tree, from level 0 to the first empty one.
    ///
    /// `width` counts the nodes of a level. `prune` makes the candidate that keeps only the selected
    /// nodes of that level, with their subtrees.
    pub fn by_level(
        &mut self,
        width: impl Fn(&T, usize) -> usize,
        prune: impl Fn(&T, usize, &Selection) -> Option<T>,
    ) {
        for depth in 0.. {
            let tree = self.best();
            if self.ddmin(width(&tree, depth), |kept| prune(&tree, depth, kept)).is_empty()
                || self.is_stopped()
            {
                return;
            }
        }
    }
}
