//! Reduces a file along a tree of its parts, in the manner of Perses (Sun and others, 2018).

#[cfg(feature = "syntax")]
mod languages;
mod layout;
mod outline;
mod prune;
#[cfg(feature = "syntax")]
mod syntax;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;

pub(super) use self::layout::lift;
use super::FileReduction;
use super::edit::Span;
use super::text::Text;

/// Nodes in one array with the root first, so that depth costs no stack.
struct Tree {
    nodes: Vec<Node>,
}

struct Node {
    /// It is not empty.
    span: Span,
    children: Range<usize>,
    /// A node that has a kind may take the place of an ancestor, above all of one of that kind.
    kind: Option<u16>,
    /// The least that could stand in its place, the simplest first.
    fillers: &'static [&'static str],
}

impl Tree {
    /// Builds a tree level by level. `describe` makes the node for a seed, and the seeds of its children.
    fn grow<S>(root: S, mut describe: impl FnMut(S) -> (Node, Vec<S>)) -> Self {
        let (mut nodes, mut seeds) = (Vec::new(), VecDeque::from([root]));
        while let Some(seed) = seeds.pop_front() {
            let (node, children) = describe(seed);
            let first = nodes.len() + 1 + seeds.len();
            nodes.push(Node { children: first..first + children.len(), ..node });
            seeds.extend(children);
        }
        Self { nodes }
    }

    fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children.clone()]
    }
}

/// Follows the syntax of a file that parses, and the outline of any other.
#[cfg_attr(not(feature = "syntax"), expect(unused_variables))]
pub(super) fn prune_by_language(reduction: &mut FileReduction<'_>, path: &Path) {
    #[cfg(feature = "syntax")]
    for mut parser in syntax::Parser::for_path(path) {
        if let Some(tree) = parser.tree(&reduction.best()) {
            return tree.prune(reduction, |candidate| parser.accepts(candidate));
        }
    }
    prune_outline(reduction);
}

/// Follows brackets, tags, indentation and separators.
pub(super) fn prune_outline(reduction: &mut FileReduction<'_>) {
    let tree = Text::read(&reduction.best()).and_then(|text| outline::of(&text));
    if let Some(tree) = tree {
        tree.prune(reduction, |_| true);
    }
}
