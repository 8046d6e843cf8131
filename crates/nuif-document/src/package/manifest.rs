//! The table of contents of a package.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::codec::cbor::write::{Encode, Writer, named, records};
use crate::model::wire::words;
use crate::{AssetId, CanonicalHash};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    pub(super) schema_version: u32,
    pub(super) profile: String,
    pub(super) mode: Mode,
    pub(super) document: DocumentEntry,
    #[serde(default)]
    pub(super) required_capabilities: BTreeSet<String>,
    #[serde(default)]
    pub(super) assets: BTreeMap<AssetId, String>,
    #[serde(default)]
    pub(super) resources: BTreeMap<String, Descriptor>,
}

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DocumentEntry {
    pub(super) media_type: String,
    pub(super) size: u64,
    pub(super) canonical_hash: CanonicalHash,
}

words! {
    /// Whether a package must stand on its own. In a portable one, every asset is embedded or
    /// unavailable.
    #[derive(Default)]
    Mode {
        #[default]
        Portable = "portable",
        Authoring = "authoring",
    }
}

/// The facts about one resource.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Descriptor {
    /// `sha256:` and the hash of the bytes.
    pub digest: String,
    /// How many bytes there are.
    pub size: u64,
    /// Their type, such as `image/png`.
    pub media_type: String,
    /// Why the package has them.
    pub role: Role,
    /// Where they are.
    pub locator: Locator,
    /// How they were made. Set exactly when the role is [`Role::Derived`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<Derivation>,
}

impl Descriptor {
    /// A resource in the role [`Role::Source`].
    pub fn new(
        digest: impl Into<String>,
        size: u64,
        media_type: impl Into<String>,
        locator: Locator,
    ) -> Self {
        let (digest, media_type) = (digest.into(), media_type.into());
        Self { digest, size, media_type, role: Role::Source, locator, derivation: None }
    }
}

words! {
    /// Why a package has a resource.
    Role {
        Source = "source",
        Authoring = "authoring",
        Derived = "derived",
        Cache = "cache",
    }
}

/// Where a resource's bytes are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Locator {
    /// In the package.
    Embedded {
        /// `blobs/sha256/` and the digest's hex digits.
        path: String,
    },
    /// Elsewhere. This crate never fetches them.
    Linked {
        /// An address without credentials.
        uri: String,
    },
}

/// How a resource was made from others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Derivation {
    /// An identifier for the process.
    pub profile: String,
    /// The digests that went in; at least one.
    pub inputs: Vec<String>,
}

impl Derivation {
    /// The process `profile`, run on `inputs`.
    pub fn new(profile: impl Into<String>, inputs: Vec<String>) -> Self {
        Self { profile: profile.into(), inputs }
    }
}

records! {
    Manifest { mode, assets, profile, document, resources, schema_version, required_capabilities }
    DocumentEntry { size, media_type, canonical_hash }
    Descriptor { role, size, digest, locator, derivation unless None, media_type }
    Derivation { inputs, profile }
}

named!(Mode, Role);

impl Encode for CanonicalHash {
    fn encode(&self, out: &mut Writer) {
        self.as_str().encode(out);
    }
}

impl Encode for Locator {
    fn encode(&self, out: &mut Writer) {
        let (key, place, tag) = match self {
            Self::Embedded { path } => ("path", path, "embedded"),
            Self::Linked { uri } => ("uri", uri, "linked"),
        };
        out.map(2);
        out.entry(key, place);
        out.entry("type", tag);
    }
}
