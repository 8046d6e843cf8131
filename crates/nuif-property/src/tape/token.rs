//! A tape as one word of text: what `NUIF_REPLAY` takes and a stored case holds.
//!
//! The word is unpadded URL-safe base64 of a CBOR array and four bytes of its blake3 hash. The
//! array holds the version, in version 2 the table of labels, and then for each node
//! `kind + 16 * spans closed before it` followed by the value if the kind has one.

use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ciborium::tag::Required;
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::Bytes;

use super::named::MOST_LABELS;
use super::{Kind, Label, Named, Node, Role};

const VERSION: i128 = 2;
/// Bounds the memory that a token can claim, since a node takes 64 bytes.
const MOST_NUMBERS: usize = 1 << 22;
const CHECKSUM_LEN: usize = 4;
const KIND_SLOTS: i128 = 16;

/// An encoded tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    cbor: Vec<u8>,
    numbers: usize,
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
    /// Of version 1, which an entry of a corpus has.
    #[cfg(any(nuif_explore, test))]
    pub(crate) fn unnamed(tape: &[Node]) -> Self {
        Self::of(&Named::unnamed(tape.to_vec()))
    }

    pub(crate) fn of(named: &Named) -> Self {
        let mut numbers = Vec::new();
        let mut open = 0;
        for node in &named.nodes {
            numbers.push(Number(node.kind as i128 + KIND_SLOTS * (open - i128::from(node.depth))));
            if node.kind.has_value() {
                numbers.push(Number(unshift(node.kind, node.value)));
            }
            open = i128::from(node.depth) + 1;
        }
        let mut cbor = Vec::new();
        ciborium::into_writer(&Array(named, &numbers), &mut cbor)
            .expect("writing to memory cannot fail");
        Self { cbor, numbers: 1 + numbers.len() }
    }

    /// Reads the text of a token. White space is ignored, since logs and editors wrap lines.
    pub(crate) fn read(text: &str) -> Result<Named, TokenError> {
        let word: String = text.split_whitespace().collect();
        let bytes = URL_SAFE_NO_PAD.decode(word).map_err(|_| TokenError::Damaged)?;
        let (cbor, checksum) =
            bytes.split_last_chunk::<CHECKSUM_LEN>().ok_or(TokenError::Damaged)?;
        if !blake3::hash(cbor).as_bytes().starts_with(checksum) {
            return Err(TokenError::Damaged);
        }
        ciborium::from_reader(cbor).map_or(Err(TokenError::Damaged), |Content(tape)| tape)
    }

    /// Whether [`Token::read`] would take it back.
    pub(crate) fn check_length(&self) -> Result<(), TokenError> {
        if self.numbers <= MOST_NUMBERS { Ok(()) } else { Err(TokenError::TooLong) }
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

/// The version and the labels of a tape, and then its numbers.
struct Array<'a>(&'a Named, &'a [Number]);

impl Serialize for Array<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(named, numbers) = self;
        let mut array = serializer.serialize_seq(Some(named.version() as usize + numbers.len()))?;
        array.serialize_element(&named.version())?;
        if let Some(labels) = &named.labels {
            let table: Vec<_> = labels.iter().map(|it| (it.role as usize, &it.names)).collect();
            array.serialize_element(&table)?;
        }
        numbers.iter().try_for_each(|number| array.serialize_element(number))?;
        array.end()
    }
}

/// Writes a bignum with 16 bytes, where ciborium would leave out its leading zeros. The names of
/// stored cases are hashes of these bytes.
struct Number(i128);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const LARGEST: i128 = u64::MAX as i128;
        match self.0 {
            big if big > LARGEST => {
                Required::<_, 2>(Bytes::new(&big.to_be_bytes())).serialize(serializer)
            }
            big if !big > LARGEST => {
                Required::<_, 3>(Bytes::new(&(!big).to_be_bytes())).serialize(serializer)
            }
            small => serializer.serialize_i128(small),
        }
    }
}

/// What the array holds. It is read number by number, so that one past the limit is refused unread.
struct Content(Result<Named, TokenError>);

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Content, A::Error> {
        let len = array.size_hint().ok_or_else(|| de::Error::custom("the length is missing"))?;
        Ok(Content(match array.next_element()? {
            Some(version @ 1..=VERSION) if len >= MOST_NUMBERS + version as usize => {
                Err(TokenError::TooLong)
            }
            Some(1) => read_nodes(array, None).ok_or(TokenError::Damaged),
            Some(2) => read_labels(&mut array)
                .and_then(|labels| read_nodes(array, Some(labels)))
                .ok_or(TokenError::Damaged),
            Some(version) if version > VERSION => Err(TokenError::Newer(version)),
            _ => Err(TokenError::Damaged),
        }))
    }
}

fn read_labels<'de>(array: &mut impl SeqAccess<'de>) -> Option<Vec<Label>> {
    let table: Vec<(usize, Vec<String>)> = array.next_element().ok()??;
    let label = |(role, names): (usize, Vec<String>)| {
        Some(Label { role: *Role::ALL.get(role)?, names }).filter(|it| !it.names.is_empty())
    };
    Some(table).filter(|table| table.len() <= MOST_LABELS)?.into_iter().map(label).collect()
}

fn read_nodes<'de>(mut array: impl SeqAccess<'de>, labels: Option<Vec<Label>>) -> Option<Named> {
    let known_labels = 0..labels.as_ref().map_or(0, Vec::len) as i128;
    let mut nodes = Vec::new();
    let mut open = 0;
    while let Some(head) = array.next_element::<u64>().ok()?.map(i128::from) {
        let kind = *Kind::ALL.get((head % KIND_SLOTS) as usize)?;
        let depth = u16::try_from(open - head / KIND_SLOTS).ok()?;
        let value = if kind.has_value() { unshift(kind, array.next_element().ok()??) } else { 0 };
        if kind == Kind::Random || (kind == Kind::Label && !known_labels.contains(&value)) {
            return None;
        }
        nodes.push(Node::new(kind, depth, value));
        open = i128::from(depth) + 1;
    }
    Some(Named { nodes, labels })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    fn token_of(number: i128) -> Token {
        Token::unnamed(&[Node::new(Kind::Integer, 0, number)])
    }

    #[test]
    fn numbers_of_every_width_come_back() {
        let numbers = (any::<i128>(), ints(0..128u32)).map(|(number, shift)| number >> shift);
        Runner::new().seed(1).cases(2_000).check_with(numbers, |number| {
            assert_eq!(Token::read(&token_of(number).to_string()).unwrap().nodes[0].value, number);
        });
    }

    #[test]
    fn a_number_is_as_short_as_it_can_be_but_a_bignum_has_sixteen_bytes() {
        let numbers = [23, 24, 256, 65_536, 1 << 32, -(1 << 64), 1 << 64, !(1 << 64)];
        assert_eq!(numbers.map(|it| token_of(it).cbor.len() - 3), [1, 2, 3, 5, 9, 9, 18, 18]);
    }
}
