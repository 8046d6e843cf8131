//! A tape with an index of its structure.

use std::ops::{Index, Range};

use super::{Kind, Node};

/// Shapes are told apart by no more, or that of a long chain would take long to find.
const MOST_WRAPPERS: usize = 8;

/// What two subtrees share if one generator is likely to have made both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape {
    kind: Kind,
    /// How many wrappers lead to the first real choice, and what that is.
    wrappers: usize,
    pub(crate) head: Kind,
    /// Only branches are told apart by bounds: other bounds often depend on earlier values.
    alternatives: i128,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    ends: Vec<u32>,
    parents: Vec<u32>,
}

impl Index<usize> for Tree {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: usize) -> &Node {
        &self.nodes[index]
    }
}

impl Tree {
    pub(crate) fn new(nodes: Vec<Node>) -> Self {
        let mut ends = vec![nodes.len() as u32; nodes.len()];
        let mut parents = Vec::with_capacity(nodes.len());
        let mut open: Vec<u32> = Vec::new();
        for (index, node) in (0..).zip(&nodes) {
            while let Some(closed) = open.pop_if(|last| nodes[*last as usize].depth >= node.depth) {
                ends[closed as usize] = index;
            }
            parents.push(open.last().copied().unwrap_or(index));
            open.push(index);
        }
        Self { nodes, ends, parents }
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A node and its descendants.
    pub(crate) fn span(&self, index: usize) -> Range<usize> {
        index..self.ends[index] as usize
    }

    pub(crate) fn descendants(&self, index: usize) -> Range<usize> {
        index + 1..self.ends[index] as usize
    }

    pub(crate) fn subtree(&self, index: usize) -> &[Node] {
        &self.nodes[self.span(index)]
    }

    /// The root is its own parent.
    pub(crate) fn parent(&self, index: usize) -> usize {
        self.parents[index] as usize
    }

    /// From the parent up to the root.
    pub(crate) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        let above = |index: &usize| Some(self.parent(*index)).filter(|parent| parent != index);
        std::iter::successors(above(&index), above)
    }

    pub(crate) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        self.siblings_within(self.descendants(index))
    }

    pub(crate) fn later_siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        self.siblings_within(self.span(index).end..self.span(self.parent(index)).end)
    }

    pub(crate) fn siblings_within(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let within = move |index: usize| (index < range.end).then_some(index);
        std::iter::successors(within(range.start), move |index| within(self.span(*index).end))
    }

    /// The outermost group that holds this node and nothing else, or the node itself.
    pub(crate) fn wrapped(&self, index: usize) -> usize {
        let mut outermost = index;
        // The root never counts: it has no siblings to look at.
        while outermost > 1
            && self[outermost - 1].kind == Kind::Group
            && self.descendants(outermost - 1) == self.span(outermost)
        {
            outermost -= 1;
        }
        outermost
    }

    pub(crate) fn enclosing_element(&self, index: usize) -> Option<usize> {
        self.ancestors(index).find(|above| self[*above].kind == Kind::Element)
    }

    pub(crate) fn find(&self, test: impl Fn(&Node) -> bool) -> Vec<usize> {
        (0..self.len()).filter(|index| test(&self.nodes[*index])).collect()
    }

    pub(crate) fn shape(&self, index: usize) -> Shape {
        let is_wrapper =
            |node: &&Node| matches!(node.kind, Kind::Group | Kind::Element | Kind::Stored);
        let subtree = self.subtree(index);
        let wrappers = subtree.iter().take(MOST_WRAPPERS).take_while(is_wrapper).count();
        let head = subtree.get(wrappers).unwrap_or(&self[index]);
        let alternatives = if head.kind == Kind::Branch { head.max } else { 0 };
        Shape { kind: self[index].kind, wrappers, head: head.kind, alternatives }
    }

    /// Whether every choice in the subtree is at its simplest.
    pub(crate) fn is_simplest(&self, index: usize) -> bool {
        self.subtree(index).iter().all(|node| node.kind == Kind::Target || node.is_simplest())
    }
}
