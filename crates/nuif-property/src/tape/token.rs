//! A tape as one word of text: what `NUIF_REPLAY` takes and a stored case holds.
//!
//! The word is unpadded URL-safe base64 of a CBOR array and four bytes of its blake3 hash. The
//! array holds the version and then, for each node, `kind + 16 * spans closed before it` followed
//! by the value if the kind has one.

use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{Kind, Node, cbor};

const VERSION: i128 = 1;
/// Bounds the memory that a token can claim, since a node takes 64 bytes.
const MOST_NUMBERS: usize = 1 << 22;
const CHECKSUM_LEN: usize = 4;
const KIND_SLOTS: i128 = 16;
const STORED_KINDS: [Kind; 13] = [
    Kind::Group,
    Kind::Sequence,
    Kind::Element,
    Kind::Kept,
    Kind::Flag,
    Kind::Branch,
    Kind::Integer,
    Kind::Unsigned,
    Kind::Float,
    Kind::Float32,
    Kind::Char,
    Kind::Target,
    Kind::Reference,
];

/// An encoded tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    cbor: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TokenError {
    Damaged,
    Newer(i128),
    TooLong,
}

impl fmt::Display for TokenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("the choices are damaged or cut short"),
            Self::TooLong => write!(f, "the choices exceed the limit of {MOST_NUMBERS} numbers"),
            Self::Newer(version) => write!(
                f,
                "the choices have version {version}, from a newer nuif-property; \
                 this one reads up to version {VERSION}"
            ),
        }
    }
}

impl Token {
    pub(crate) fn of(tape: &[Node]) -> Self {
        let mut numbers = vec![VERSION];
        let mut open = 0;
        for node in tape {
            numbers.push(node.kind as i128 + KIND_SLOTS * (open - i128::from(node.depth)));
            if node.kind.has_value() {
                numbers.push(unshift(node.kind, node.value));
            }
            open = i128::from(node.depth) + 1;
        }
        Self { cbor: cbor::write(&numbers) }
    }

    /// Reads the text of a token. White space is ignored, since logs and editors wrap lines.
    pub(crate) fn read(text: &str) -> Result<Vec<Node>, TokenError> {
        let word: String = text.split_whitespace().collect();
        let bytes = URL_SAFE_NO_PAD.decode(word).map_err(|_| TokenError::Damaged)?;
        let (cbor, checksum) =
            bytes.split_last_chunk::<CHECKSUM_LEN>().ok_or(TokenError::Damaged)?;
        if !blake3::hash(cbor).as_bytes().starts_with(checksum) {
            return Err(TokenError::Damaged);
        }
        let mut numbers = cbor::read(cbor).ok_or(TokenError::Damaged)?;
        match numbers.next().flatten() {
            Some(VERSION) if numbers.len() >= MOST_NUMBERS => Err(TokenError::TooLong),
            Some(VERSION) => read_nodes(numbers).ok_or(TokenError::Damaged),
            Some(version) if version > VERSION => Err(TokenError::Newer(version)),
            _ => Err(TokenError::Damaged),
        }
    }

    /// Whether [`Token::read`] would take it back.
    pub(crate) fn check_length(&self) -> Result<(), TokenError> {
        let fits = cbor::read(&self.cbor).is_some_and(|numbers| numbers.len() <= MOST_NUMBERS);
        if fits { Ok(()) } else { Err(TokenError::TooLong) }
    }

    /// The start of the hash, which names a stored case.
    pub(crate) fn name(&self) -> String {
        blake3::hash(&self.cbor).to_hex()[..16].to_owned()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hash = blake3::hash(&self.cbor);
        let bytes = [&self.cbor, &hash.as_bytes()[..CHECKSUM_LEN]].concat();
        f.write_str(&URL_SAFE_NO_PAD.encode(bytes))
    }
}

/// Keeps small `u128`s short. Its own inverse.
fn unshift(kind: Kind, value: i128) -> i128 {
    if kind == Kind::Unsigned { value ^ i128::MIN } else { value }
}

fn read_nodes(mut numbers: impl Iterator<Item = Option<i128>>) -> Option<Vec<Node>> {
    let mut tape = Vec::new();
    let mut open = 0;
    while let Some(head) = numbers.next() {
        let head = head.filter(|head| *head >= 0)?;
        let kind = *STORED_KINDS.get((head % KIND_SLOTS) as usize)?;
        let depth = u16::try_from(open - head / KIND_SLOTS).ok()?;
        let value = if kind.has_value() { unshift(kind, numbers.next()??) } else { 0 };
        tape.push(Node::new(kind, depth, value));
        open = i128::from(depth) + 1;
    }
    Some(tape)
}
