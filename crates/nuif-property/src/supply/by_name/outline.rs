//! A stored case, laid out for looking things up.

use std::ops::{Index, Range};

use crate::tape::{Kind, Label, Named, Node, Role, Tree};

/// The spans of stored values are taken out, so that adding or removing `stored_as` changes nothing.
#[derive(Debug)]
pub(super) struct Outline {
    tree: Tree,
    labels: Option<Vec<Label>>,
    /// The depth and the nodes of each value of a fixture, in the order of its directories.
    pub(super) values: Vec<(u16, Range<usize>)>,
}

impl Index<usize> for Outline {
    type Output = Node;

    fn index(&self, index: usize) -> &Node {
        &self.tree[index]
    }
}

impl Outline {
    pub(super) fn new(Named { nodes: stored, labels }: Named) -> Self {
        let mut values: Vec<(u16, Range<usize>)> = Vec::new();
        let (mut nodes, mut open) = (Vec::with_capacity(stored.len()), Vec::new());
        for node in stored {
            while open.pop_if(|depth| *depth >= node.depth).is_some() {}
            if node.kind == Kind::Stored {
                values.extend(open.is_empty().then_some((node.depth, nodes.len()..nodes.len())));
                open.push(node.depth);
                continue;
            }
            nodes.push(Node { depth: node.depth - open.len() as u16, ..node });
            if let Some((_, value)) = values.last_mut().filter(|_| !open.is_empty()) {
                value.end = nodes.len();
            }
        }
        Self { tree: Tree::new(nodes), labels, values }
    }

    pub(super) fn len(&self) -> usize {
        self.tree.len()
    }

    pub(super) fn has_names(&self) -> bool {
        self.labels.is_some()
    }

    pub(super) fn descendants(&self, index: usize) -> Range<usize> {
        self.tree.descendants(index)
    }

    pub(super) fn siblings(&self, nodes: Range<usize>) -> impl Iterator<Item = usize> {
        self.tree.siblings_within(nodes)
    }

    /// The label that a node stands for, with its index.
    pub(super) fn label(&self, node: usize) -> Option<(usize, &Label)> {
        let index = Some(self[node]).filter(|node| node.kind == Kind::Label)?.value as usize;
        Some((index, self.labels.as_ref()?.get(index)?))
    }

    pub(super) fn role(&self, label: usize) -> Option<Role> {
        Some(self.labels.as_ref()?.get(label)?.role)
    }

    /// The name of a struct's span, or the alternatives of a branch.
    pub(super) fn label_before(&self, node: usize) -> Option<(usize, &Label)> {
        let before = node.checked_sub(1).filter(|at| self[*at].depth == self[node].depth)?;
        self.label(before).filter(|(_, it)| matches!(it.role, Role::Type | Role::Alternatives))
    }

    /// The kind of the first choice is all that a tape tells of a value's type.
    pub(super) fn first_choice(&self, nodes: &Range<usize>) -> Option<Kind> {
        self.tree.nodes()[nodes.clone()].iter().map(|node| node.kind).find(|kind| kind.is_choice())
    }

    /// Shrinking takes most values that do not matter to zero, and most lists to nothing.
    pub(super) fn may_matter(&self, nodes: &Range<usize>) -> bool {
        let mut choices = self.tree.nodes()[nodes.clone()].iter().filter(|it| it.kind.is_choice());
        choices.any(|node| node.value != 0 || node.kind == Kind::Element)
    }
}
