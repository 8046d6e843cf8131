//! What is tried on a tree: deleting siblings by halves, and replacing a node that has to stay.

use std::cmp::Reverse;
use std::iter::successors;

use super::{Node, Tree, layout};
use crate::file::FileReduction;
use crate::file::agenda::{Agenda, Draft, Step};
use crate::file::edit::{Edit, Span};

/// A longer list is thinned by halves before any one child is tried in its place.
const FEW: usize = 4;

impl Tree {
    pub(super) fn prune(
        &self,
        reduction: &mut FileReduction<'_>,
        worth_testing: impl FnMut(&[u8]) -> bool,
    ) {
        let steps = self.keep(&self.nodes[..1]);
        Agenda::new(steps).pursue(reduction, usize::MAX, worth_testing);
    }

    /// What to try on siblings that cannot all go.
    fn keep<'a>(&'a self, siblings: &'a [Node]) -> Vec<Move<'a>> {
        let action = match siblings {
            [] => return Vec::new(),
            [node] => Action::Replace { node, substitutes: self.substitutes(node) },
            [_, rest @ ..] => {
                let Span { start, end } = span(siblings);
                let earlier = rest.partition_point(|node| node.span.end <= start.midpoint(end));
                let (twin, nodes) = siblings.split_at(1 + earlier.min(rest.len() - 1));
                Action::Delete { nodes, twin }
            }
        };
        vec![Move { tree: self, action }]
    }

    /// What could stand for a node, the last to be tried first.
    fn substitutes<'a>(&'a self, node: &'a Node) -> Vec<Substitute<'a>> {
        let few_children = |node| Some(self.children(node)).filter(|it| it.len() <= FEW);
        let children = few_children(node).into_iter().flatten();
        let grandchildren = children.clone().filter_map(few_children).flatten();
        let mut heirs: Vec<&Node> = children.chain(grandchildren).collect();
        heirs.sort_by_key(|heir| Reverse(heir.span.len()));

        // Going halfway down the largest descendants undoes deep nesting in few steps.
        let largest_child =
            |&node: &&'a Node| self.children(node).iter().max_by_key(|it| it.span.len());
        let spine = successors(largest_child(&node), largest_child);
        let alike: Vec<&Node> = spine.filter(|heir| heir.kind == node.kind).collect();
        let heirs = alike.get(alike.len() / 2).into_iter().chain(alike.first()).chain(&heirs);

        let heirs = heirs.filter(|heir| heir.kind.is_some() && heir.span != node.span);
        let fillers = node.fillers.iter().rev().copied().map(Substitute::Filler);
        heirs.rev().map(|heir| Substitute::Descendant(heir)).chain(fillers).collect()
    }
}

#[derive(Clone)]
struct Move<'a> {
    tree: &'a Tree,
    action: Action<'a>,
}

#[derive(Clone)]
enum Action<'a> {
    /// If `nodes` can go, then their `twin` is why the two halves could not go together.
    Delete {
        nodes: &'a [Node],
        twin: &'a [Node],
    },
    Replace {
        node: &'a Node,
        substitutes: Vec<Substitute<'a>>,
    },
}

#[derive(Clone, Copy)]
enum Substitute<'a> {
    Filler(&'static str),
    Descendant(&'a Node),
}

impl<'a> Move<'a> {
    fn delete(&self, nodes: &'a [Node]) -> Option<Self> {
        let action = Action::Delete { nodes, twin: &[] };
        (!nodes.is_empty()).then_some(Self { action, ..*self })
    }
}

impl Step for Move<'_> {
    fn span(&self) -> Span {
        match self.action {
            Action::Delete { nodes, .. } => span(nodes),
            Action::Replace { node, .. } => node.span.clone(),
        }
    }

    fn edit(&self, draft: &Draft<'_>) -> Option<Edit> {
        let (file, span) = (draft.file, draft.locate(self.span()));
        let edit = match &self.action {
            Action::Delete { .. } => layout::remove(file, span),
            Action::Replace { substitutes, .. } => match *substitutes.last()? {
                Substitute::Filler(filler) => Edit::replace(span, filler),
                Substitute::Descendant(heir) => {
                    layout::lift(file, span, draft.locate(heir.span.clone()))
                }
            },
        };
        Some(edit.spaced(file))
    }

    fn if_accepted(&self) -> Vec<Self> {
        self.tree.keep(match &self.action {
            Action::Delete { twin, .. } => twin,
            Action::Replace { substitutes, .. } => match substitutes.last() {
                Some(Substitute::Descendant(heir)) => std::slice::from_ref(heir),
                _ => &[],
            },
        })
    }

    fn if_rejected(&self) -> Vec<Self> {
        match &self.action {
            Action::Delete { nodes, twin } => {
                self.tree.keep(nodes).into_iter().chain(self.delete(twin)).collect()
            }
            Action::Replace { node, substitutes } => match &substitutes[..] {
                [] | [_] => Vec::from_iter(self.delete(self.tree.children(node))),
                [rest @ .., _] => {
                    let action = Action::Replace { node, substitutes: rest.to_vec() };
                    vec![Self { action, ..*self }]
                }
            },
        }
    }
}

fn span(siblings: &[Node]) -> Span {
    let ends = siblings.first().zip(siblings.last());
    ends.map_or(0..0, |(first, last)| first.span.start..last.span.end)
}
