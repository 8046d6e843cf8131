//! The binary encoding, `nuif-cbor-0`.

mod model;
pub(crate) mod write;

use ciborium::de::Error;
use serde::de::DeserializeOwned;

use super::{CodecError, malformed};
use crate::limits::{Exceeded, SYNTAX_DEPTH};
use write::{Encode, Writer};

pub(crate) fn encode(value: &impl Encode) -> Result<Vec<u8>, CodecError> {
    let mut out = Writer::default();
    value.encode(&mut out);
    if out.met_non_finite {
        return Err(CodecError::NonFinite);
    }
    Ok(out.bytes)
}

/// Accepts only the one spelling that [`encode`] gives.
pub(crate) fn decode<T: DeserializeOwned + Encode>(bytes: &[u8]) -> Result<T, CodecError> {
    let mut rest = bytes;
    let value = ciborium::de::from_reader_with_recursion_limit(&mut rest, SYNTAX_DEPTH);
    let offset = bytes.len() - rest.len();
    let value = value.map_err(|error| match error {
        Error::Io(_) => malformed(format!("the CBOR is cut short at byte {}", bytes.len())),
        Error::Syntax(offset) => malformed(format!("invalid CBOR at byte {offset}")),
        Error::Semantic(_, cause) => malformed(format!("{cause} near byte {offset} of the CBOR")),
        Error::RecursionLimitExceeded => {
            Exceeded { resource: "syntax depth", limit: SYNTAX_DEPTH }.into()
        }
    })?;
    if !rest.is_empty() {
        return Err(malformed(format!("more data follows the CBOR, from byte {offset} on")));
    }

    let canonical = encode(&value)?;
    if canonical != bytes {
        return Err(CodecError::NonCanonical { offset: common_prefix(&canonical, bytes) });
    }
    Ok(value)
}

pub(crate) fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
