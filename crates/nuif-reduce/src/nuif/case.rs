//! A document together with a patch for it.

use std::fmt;
use std::hash::{Hash, Hasher};

use nuif_document::{Document, Patch};

/// What is reduced. For a lone document, the patch is empty.
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// The document before the patch.
    pub document: Document,
    /// The patch.
    pub patch: Patch,
}

impl Case {
    /// A case of these two. Nothing checks yet that the patch applies.
    pub fn new(document: Document, patch: Patch) -> Self {
        Self { document, patch }
    }
}

impl From<Document> for Case {
    fn from(document: Document) -> Self {
        Self::new(document, Patch::default())
    }
}

/// The document's outline, and then the patch one operation a line.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.document, self.patch)
    }
}

/// Hashes the wire form, since the canonical hash exists only for valid documents.
impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut bytes = Vec::new();
        ciborium::into_writer(&(&self.document, &self.patch), &mut bytes)
            .expect("the model always serializes, and memory takes any bytes");
        bytes.hash(state);
    }
}
