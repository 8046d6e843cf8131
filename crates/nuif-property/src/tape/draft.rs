//! Edits of a tape. They name nodes of the unedited tree, so any number can be combined.

use std::ops::Range;

use super::{Kind, NO_TARGET, Node, Tree};

#[derive(Clone, Copy, Debug)]
enum Change {
    /// Inserts a copy of the subtree at this index, moved to this depth.
    Copy(usize, u16),
    /// Inserts the new nodes with these indices.
    Insert(usize, usize),
    /// Leaves out everything up to this index.
    Cut(usize),
    /// Simplifies everything up to this index.
    Clear(usize),
    Set(i128),
}

#[derive(Clone, Debug)]
pub(crate) struct Draft<'a> {
    tree: &'a Tree,
    changes: Vec<(usize, Change)>,
    new: Vec<Node>,
}

impl<'a> Draft<'a> {
    pub(crate) fn of(tree: &'a Tree) -> Self {
        Self { tree, changes: Vec::new(), new: Vec::new() }
    }

    pub(crate) fn tree(&self) -> &'a Tree {
        self.tree
    }

    fn with(mut self, position: usize, change: Change) -> Self {
        self.changes.push((position, change));
        self
    }

    pub(crate) fn set(self, index: usize, value: i128) -> Self {
        self.with(index, Change::Set(value))
    }

    pub(crate) fn cut(self, index: usize) -> Self {
        let end = self.tree.span(index).end;
        self.with(index, Change::Cut(end))
    }

    /// Copies the subtree at `source` to just before `position`.
    pub(crate) fn copy(self, source: usize, position: usize, depth: u16) -> Self {
        self.with(position, Change::Copy(source, depth))
    }

    pub(crate) fn insert(self, kind: Kind, position: usize, depth: u16) -> Self {
        self.graft(&[Node::new(kind, depth, 0)], position, depth)
    }

    /// Inserts nodes from anywhere just before `position`, moved so that the first is at `depth`.
    pub(crate) fn graft(mut self, nodes: &[Node], position: usize, depth: u16) -> Self {
        let moved = |node: &Node| Node {
            depth: node.depth.saturating_add(depth).saturating_sub(nodes[0].depth),
            ..*node
        };
        let start = self.new.len();
        self.new.extend(nodes.iter().map(moved));
        self.with(position, Change::Insert(start, start + nodes.len()))
    }

    pub(crate) fn replace(self, index: usize, source: usize) -> Self {
        let depth = self.tree[index].depth;
        self.copy(source, index, depth).cut(index)
    }

    pub(crate) fn randomize(self, index: usize) -> Self {
        let depth = self.tree[index].depth;
        self.insert(Kind::Random, index, depth).cut(index)
    }

    /// Makes a subtree as simple as it can be. Its targets stay, so references to them hold.
    pub(crate) fn clear(mut self, index: usize) -> Self {
        let end = self.tree.span(index).end;
        match self.changes.last_mut() {
            // Long runs of neighbours are common, and would take more memory than the tape.
            Some((_, Change::Clear(reach))) if *reach == index => *reach = end,
            _ => self.changes.push((index, Change::Clear(end))),
        }
        self
    }

    pub(crate) fn build(mut self) -> Vec<Node> {
        let nodes = self.tree.nodes();
        // Insertions go before the node at their position, whatever happens to that.
        self.changes.sort_by_key(|(at, change)| {
            (*at, matches!(change, Change::Cut(_) | Change::Clear(_) | Change::Set(_)))
        });
        let mut edited = Vec::with_capacity(nodes.len());
        let mut next = 0;
        for (position, change) in self.changes {
            if position < next {
                continue;
            }
            edited.extend_from_slice(&nodes[next..position]);
            next = position;
            match change {
                Change::Copy(source, depth) => {
                    let moved = |node: &Node| Node {
                        depth: node.depth - nodes[source].depth + depth,
                        ..*node
                    };
                    edited.extend(self.tree.subtree(source).iter().map(moved));
                }
                Change::Insert(start, end) => edited.extend_from_slice(&self.new[start..end]),
                Change::Cut(end) => next = end,
                Change::Clear(end) => {
                    push_cleared(self.tree, position..end, &mut edited);
                    next = end;
                }
                Change::Set(value) => {
                    edited.push(Node { value, ..nodes[position] });
                    next += 1;
                }
            }
        }
        edited.extend_from_slice(&nodes[next..]);
        edited
    }
}

fn push_cleared(tree: &Tree, range: Range<usize>, edited: &mut Vec<Node>) {
    // The elements beyond the minimum of each open sequence, innermost last.
    let mut spare: Vec<Range<usize>> = Vec::new();
    let mut next = range.start;
    while next < range.end {
        if let Some(elements) = spare.pop_if(|elements| elements.start == next) {
            next = elements.end;
            continue;
        }
        let (span, node) = (tree.span(next), tree[next]);
        // A value below every bound is moved to the simplest, even if the bounds change.
        let value = match node.kind {
            Kind::Integer => 0,
            _ if node.kind == Kind::Target || node.is_simplest() => node.value,
            Kind::Sequence => {
                spare.extend(
                    tree.children(next).nth(node.min as usize).map(|first| first..span.end),
                );
                node.min
            }
            Kind::Reference => NO_TARGET,
            Kind::Branch => -1,
            _ => node.origin(),
        };
        edited.push(Node { value, ..node });
        // The choices of a variant go with it.
        next = if node.kind == Kind::Branch && value != node.value { span.end } else { next + 1 };
    }
}
