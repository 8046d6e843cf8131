//! A tape with the names from the user's code, which let a stored case outlive changes to that code.

use serde::{Deserialize, Serialize};

use super::{Kind, Node, packed};

/// Limits that keep a token readable. A case beyond either is stored without names.
pub(super) const MOST_LABELS: usize = 4096;
const MOST_NODES: usize = 1 << 21;

/// What a label names. The numbers are part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// A parameter or a draw, which is the next span. The name is empty if it has none.
    Draw = 0,
    /// A field, which lasts until the next one. The name is empty in a tuple struct.
    Field = 1,
    /// The struct that is the next span.
    Type = 2,
    /// All the variants or rules that the next branch chose from.
    Alternatives = 3,
}

impl Role {
    pub(super) const ALL: [Self; 4] = [Self::Draw, Self::Field, Self::Type, Self::Alternatives];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) role: Role,
    /// There is at least one, and only alternatives have more.
    pub(crate) names: Vec<String>,
}

/// The names that a run met, beside its tape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    labels: Vec<Label>,
    /// For each use of a label: how many nodes came before it, its depth and its index.
    pub(crate) uses: Vec<(usize, u16, usize)>,
}

impl Names {
    pub(crate) fn add(&mut self, nodes: usize, depth: u16, role: Role, names: &[&str]) {
        let known = self.labels.iter().position(|it| it.role == role && it.names == names);
        let index = known.unwrap_or_else(|| {
            self.labels.push(Label { role, names: names.iter().map(|&it| it.into()).collect() });
            self.labels.len() - 1
        });
        self.uses.push((nodes, depth, index));
    }
}

/// The choices of a stored case or a token.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Named {
    /// A tape, with a [`Kind::Label`] before each named part.
    #[serde(with = "packed")]
    pub(crate) nodes: Vec<Node>,
    /// `None` in version 1 of the formats, which has no names.
    pub(crate) labels: Option<Vec<Label>>,
}

impl Named {
    pub(crate) fn unnamed(tape: Vec<Node>) -> Self {
        Self { nodes: tape, labels: None }
    }

    pub(crate) fn new(tape: &[Node], Names { labels, uses }: &Names) -> Self {
        if labels.len() > MOST_LABELS || tape.len() + uses.len() >= MOST_NODES {
            return Self::unnamed(tape.to_vec());
        }
        let (mut nodes, mut copied) = (Vec::new(), 0);
        // A replay of a flaky case may have gone on past the tape that failed.
        for &(before, depth, index) in uses.iter().take_while(|it| it.0 <= tape.len()) {
            nodes.extend_from_slice(&tape[copied..before]);
            nodes.push(Node::new(Kind::Label, depth, index as i128));
            copied = before;
        }
        nodes.extend_from_slice(&tape[copied..]);
        Self { nodes, labels: Some(labels.clone()) }
    }

    pub(crate) fn version(&self) -> u32 {
        if self.labels.is_some() { 2 } else { 1 }
    }

    pub(crate) fn into_tape(mut self) -> Vec<Node> {
        self.nodes.retain(|node| node.kind != Kind::Label);
        self.nodes
    }
}
