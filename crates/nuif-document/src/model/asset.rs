//! Descriptions of images and fonts. Their bytes live outside the document.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{unique_keys, words};
use crate::{AssetId, SCHEMA_VERSION, Unknown};

/// An image, font or other file that entities can use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Asset {
    /// At most [`SCHEMA_VERSION`], unless the kind is unknown.
    pub schema_version: u32,
    /// Equal to the asset's key in the document.
    pub id: AssetId,
    /// A label for people.
    pub name: Option<String>,
    /// The digest of the bytes: `sha256:` and 64 lowercase hex digits.
    pub resource: Option<String>,
    /// Whether the bytes may travel with the document.
    pub portability: Portability,
    /// What the bytes are.
    pub kind: AssetKind,
}

impl Asset {
    /// An unavailable asset, which is valid without a resource.
    pub fn new(id: AssetId, kind: AssetKind) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            id,
            name: None,
            resource: None,
            portability: Portability::default(),
            kind,
        }
    }
}

words! {
    /// Whether an asset's bytes may travel with the document.
    ///
    /// `Portable` and `Substituted` need a resource, and `Unavailable` forbids one.
    #[derive(Default)]
    Portability {
        Portable = "portable",
        PrivateAuthoring = "private_authoring",
        Linked = "linked",
        Substituted = "substituted",
        #[default]
        Unavailable = "unavailable",
    }
}

/// What an asset's bytes are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "data", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum AssetKind {
    /// A picture.
    Image(ImageAsset),
    /// A typeface.
    Font(FontAsset),
    /// A kind from an extension, kept as it is.
    Unknown(Unknown),
}

/// The facts about a picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ImageAsset {
    /// In pixels, above zero.
    pub width: u32,
    /// In pixels, above zero.
    pub height: u32,
    /// An identifier for the way it is decoded.
    pub decoder_profile: String,
}

impl ImageAsset {
    /// A picture of this size.
    pub fn new(width: u32, height: u32, decoder_profile: impl Into<String>) -> Self {
        Self { width, height, decoder_profile: decoder_profile.into() }
    }
}

/// The facts about a typeface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FontAsset {
    /// Which face of the file.
    pub face_index: u32,
    /// An identifier for the way it is decoded.
    #[serde(default)]
    pub decoder_profile: String,
    /// The names that it goes by.
    #[serde(default)]
    pub names: Vec<String>,
    /// Variation settings by tag.
    #[serde(default, deserialize_with = "unique_keys")]
    pub axes: BTreeMap<String, f64>,
    /// Feature settings by tag.
    #[serde(default, deserialize_with = "unique_keys")]
    pub features: BTreeMap<String, u32>,
    /// The code points that it can draw.
    #[serde(default)]
    pub coverage: Vec<CoverageRange>,
    /// Notes on the right to embed it.
    #[serde(default, deserialize_with = "unique_keys")]
    pub policy_evidence: BTreeMap<String, String>,
}

impl FontAsset {
    /// The first face of a file, with nothing else known about it.
    pub fn new(decoder_profile: impl Into<String>) -> Self {
        Self {
            face_index: 0,
            decoder_profile: decoder_profile.into(),
            names: Vec::new(),
            axes: BTreeMap::new(),
            features: BTreeMap::new(),
            coverage: Vec::new(),
            policy_evidence: BTreeMap::new(),
        }
    }
}

/// An inclusive range of code points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CoverageRange {
    /// The first.
    pub start: u32,
    /// The last, from `start` to `0x10FFFF`.
    pub end: u32,
}

impl CoverageRange {
    /// The range from `start` to `end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }
}
