//! The canonical hash.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{CodecError, Document};

/// Names a document's content: `nuif-cbor-0:sha256:` and the hash of its canonical CBOR.
///
/// A patch may give any string as its base revision, so one that was read may have another form.
/// It then equals the hash of no document.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CanonicalHash(String);

impl CanonicalHash {
    pub(crate) fn of(cbor: &[u8]) -> Self {
        Self(sha256("nuif-cbor-0:sha256:", cbor))
    }

    /// The hash as it is written on the wire.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CanonicalHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.escape_debug())
    }
}

impl fmt::Debug for CanonicalHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Document {
    /// The hash that equal documents share, however they were spelled. An invalid one has none.
    pub fn canonical_hash(&self) -> Result<CanonicalHash, CodecError> {
        Ok(CanonicalHash::of(&self.to_cbor()?))
    }
}

/// The SHA-256 of `bytes` in lowercase hex, behind `prefix`.
pub(crate) fn sha256(prefix: &str, bytes: &[u8]) -> String {
    let digest: [u8; 32] = Sha256::digest(bytes).into();
    let (halves, _) = digest.as_chunks();
    let (high, low) = (u128::from_be_bytes(halves[0]), u128::from_be_bytes(halves[1]));
    format!("{prefix}{high:032x}{low:032x}")
}
