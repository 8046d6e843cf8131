//! The numbers of a tape, as the code under test sees them.

use crate::tape::{Draft, Kind, Node, Tree, char_at, position_of};

/// How far a list may grow in one step.
const GROWTH: i128 = 1024;

/// The lowest `width` bytes.
pub(super) fn low(bits: u64, width: usize) -> u64 {
    bits & (u64::MAX >> (64 - 8 * width))
}

/// The bits that the code under test gets for a choice.
pub(super) fn number_of(node: &Node) -> Option<u64> {
    match (node.kind, node.kind.precision()) {
        (_, Some(precision)) => Some(precision.bits(node.value)),
        (Kind::Char, _) => Some(char_at(node.value as u32).into()),
        (Kind::Integer | Kind::Unsigned | Kind::Branch | Kind::Sequence, _) => {
            Some(node.value as u64)
        }
        _ => None,
    }
}

/// Gives a choice these `width` bytes, if its bounds allow some reading of them.
pub(super) fn with_bits(tree: &Tree, index: usize, bits: u64, width: usize) -> Option<Draft<'_>> {
    let (node, unused) = (tree[index], 64 - 8 * width);
    let (unsigned, signed) =
        (i128::from(low(bits, width)), i128::from((bits << unused) as i64 >> unused));
    let readings = match (node.kind, node.kind.precision()) {
        (_, Some(precision)) => [precision.key_of_bits(low(bits, width)); 2],
        (Kind::Char, _) => [position_of(char::from_u32(unsigned.try_into().ok()?)?).into(); 2],
        (Kind::Unsigned, _) => [unsigned ^ i128::MIN; 2],
        _ => [unsigned, signed],
    };
    let value = readings.into_iter().find(|value| node.allows(*value) && *value != node.value)?;
    let draft = Draft::of(tree);
    match node.kind {
        Kind::Sequence if value > node.value + GROWTH => None,
        Kind::Sequence => {
            let draft = tree.children(index).skip(value as usize).fold(draft, Draft::cut);
            let (end, depth) = (tree.span(index).end, node.depth + 1);
            Some((node.value..value).fold(draft, |draft, _| draft.insert(Kind::Random, end, depth)))
        }
        _ => Some(draft.set(index, value)),
    }
}
