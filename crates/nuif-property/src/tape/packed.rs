//! A tape in a worker's messages, for `#[serde(with = "packed")]`.
//!
//! It travels as one string of bytes. Tests are unoptimised, and serde would there spend longer on
//! the fields of the nodes than the test does on the case.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kind, Node, TypeTag};

/// A tape that is not the field of a struct.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packed(#[serde(with = "self")] pub(crate) Vec<Node>);

/// The kind, the depth, the tag and three numbers.
const NODE_LEN: usize = 1 + 2 + 4 + 3 * 16;

pub(crate) fn serialize<S: Serializer>(tape: &[Node], serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::with_capacity(tape.len() * NODE_LEN);
    for node in tape {
        let [low, high] = node.depth.to_le_bytes();
        let [a, b, c, d] = node.type_tag.0.to_le_bytes();
        bytes.extend_from_slice(&[node.kind as u8, low, high, a, b, c, d]);
        bytes.extend_from_slice(
            [node.value, node.min, node.max].map(i128::to_le_bytes).as_flattened(),
        );
    }
    serializer.serialize_bytes(&bytes)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Node>, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(from)?;
    let node = |[kind, low, high, a, b, c, d, numbers @ ..]: &[u8; NODE_LEN]| {
        let kind = *Kind::ALL.get(usize::from(*kind))?;
        let [value, min, max] = [0, 1, 2].map(|at| i128::from_le_bytes(numbers.as_chunks().0[at]));
        let type_tag = TypeTag(u32::from_le_bytes([*a, *b, *c, *d]));
        Some(Node { kind, depth: u16::from_le_bytes([*low, *high]), type_tag, value, min, max })
    };
    let tape: Option<Vec<Node>> = bytes.as_chunks().0.iter().map(node).collect();
    tape.ok_or_else(|| D::Error::custom("a node is of no known kind"))
}
