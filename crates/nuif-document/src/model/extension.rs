//! Data that a tool carries without understanding it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::wire::{bytes, unique_keys, words};
use crate::SCHEMA_VERSION;

/// The extension namespaces of a document. Each is an identifier.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Declarations {
    /// The namespaces that may occur.
    pub used: BTreeSet<String>,
    /// Those of `used` that a tool needs in order to show the document faithfully.
    pub required: BTreeSet<String>,
    /// For some of `used`, the kind to show in place of its entities.
    #[serde(deserialize_with = "unique_keys")]
    pub fallback_kind: BTreeMap<String, String>,
}

impl Declarations {
    /// Declares these namespaces as used, and none as required.
    pub fn new(used: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { used: used.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// Bytes that are never inspected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Payload {
    /// What the bytes claim to be.
    pub encoding: PayloadEncoding,
    /// The content.
    #[serde(with = "bytes")]
    pub bytes: Vec<u8>,
}

impl Payload {
    /// A payload of these bytes.
    pub fn new(encoding: PayloadEncoding, bytes: impl Into<Vec<u8>>) -> Self {
        Self { encoding, bytes: bytes.into() }
    }
}

words! {
    /// What the bytes of a [`Payload`] claim to be.
    #[derive(Default)]
    PayloadEncoding {
        #[default]
        Cbor = "cbor",
        Octets = "octets",
    }
}

/// An entity or asset of a kind that an extension defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Unknown {
    /// The extension. For an entity it must be declared as used.
    pub namespace: String,
    /// An identifier within the extension.
    pub kind: String,
    /// The extension's own version; any number.
    pub schema_version: u32,
    /// The content.
    pub payload: Payload,
}

impl Unknown {
    /// A kind of version 1 with an empty payload.
    pub fn new(namespace: impl Into<String>, kind: impl Into<String>) -> Self {
        Self {
            namespace: namespace.into(),
            kind: kind.into(),
            schema_version: SCHEMA_VERSION,
            payload: Payload::default(),
        }
    }
}
