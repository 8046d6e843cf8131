//! What a package has besides its document.

use std::collections::{BTreeMap, BTreeSet};

use super::{Descriptor, Mode, Package};
use crate::Document;

/// What a [`Package`] has besides its document, for code that holds the document elsewhere.
///
/// ```
/// use nuif_document::{Document, Package};
///
/// let mut package = Package::new(Document::default());
/// package.embed("text/plain", b"licence".to_vec());
///
/// let (document, packaging) = package.clone().into_parts();
/// assert_eq!(Package::from_parts(document, packaging), package);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packaging {
    /// Whether the package must stand on its own.
    pub mode: Mode,
    /// What a tool has to support before it may change the document.
    pub required_capabilities: BTreeSet<String>,
    /// Every resource, by digest.
    pub resources: BTreeMap<String, Descriptor>,
    /// The bytes of the embedded resources, by digest.
    pub blobs: BTreeMap<String, Vec<u8>>,
}

impl Package {
    /// The package of these two. Nothing checks that they fit until it is written.
    pub fn from_parts(document: Document, packaging: Packaging) -> Self {
        let Packaging { mode, required_capabilities, resources, blobs } = packaging;
        Self { document, mode, required_capabilities, resources, blobs }
    }

    /// The document, and all the rest.
    pub fn into_parts(self) -> (Document, Packaging) {
        let Self { document, mode, required_capabilities, resources, blobs } = self;
        (document, Packaging { mode, required_capabilities, resources, blobs })
    }
}
