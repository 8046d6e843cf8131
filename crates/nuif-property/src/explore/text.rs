//! The bytes and characters of a tape, as the code under test sees them.

use std::ops::Range;

use crate::tape::{Draft, Kind, Node, Tree, char_at, position_of};

/// Every byte and character in order, as UTF-8.
pub(super) struct Text {
    pub(super) bytes: Vec<u8>,
    /// The node that each byte comes from.
    nodes: Vec<usize>,
}

pub(super) fn is_text(node: &Node) -> bool {
    let is_byte = node.min >= -128 && node.max <= 255 && node.max - node.min >= 16;
    node.kind == Kind::Char || (node.kind == Kind::Integer && is_byte)
}

impl Text {
    pub(super) fn of(tree: &Tree) -> Self {
        let (mut bytes, mut nodes) = (Vec::new(), Vec::new());
        for (index, node) in tree.nodes().iter().enumerate().filter(|(_, node)| is_text(node)) {
            match node.kind {
                Kind::Char => {
                    bytes.extend(char_at(node.value as u32).encode_utf8(&mut [0; 4]).bytes())
                }
                _ => bytes.push(node.value as u8),
            }
            nodes.resize(bytes.len(), index);
        }
        Self { bytes, nodes }
    }

    /// The nodes that some of these bytes come from.
    pub(super) fn nodes(&self, bytes: Range<usize>) -> Vec<usize> {
        let mut nodes = self.nodes[bytes].to_vec();
        nodes.dedup();
        nodes
    }
}

/// Puts `word` in the place of these nodes of text. Their list grows or shrinks to fit it.
pub(super) fn write<'a>(tree: &'a Tree, nodes: &[usize], word: &[u8]) -> Option<Draft<'a>> {
    let last = *nodes.last()?;
    let values: Vec<i128> = match tree[last].kind {
        Kind::Char => str::from_utf8(word).ok()?.chars().map(|it| position_of(it).into()).collect(),
        _ if tree[last].min < 0 => word.iter().map(|byte| (*byte as i8).into()).collect(),
        _ => word.iter().map(|byte| (*byte).into()).collect(),
    };
    let set = |draft: Draft<'a>, (node, value): (&usize, &i128)| draft.set(*node, *value);
    let mut draft = nodes.iter().zip(&values).fold(Draft::of(tree), set);
    for element in nodes.iter().skip(values.len()).filter_map(|node| tree.enclosing_element(*node))
    {
        draft = draft.cut(element);
    }
    if let Some(element) = tree.enclosing_element(last) {
        let mut copy = tree.subtree(element).to_vec();
        for value in values.into_iter().skip(nodes.len()) {
            copy[last - element].value = value;
            draft = draft.graft(&copy, tree.span(element).end, tree[element].depth);
        }
    }
    Some(draft)
}
