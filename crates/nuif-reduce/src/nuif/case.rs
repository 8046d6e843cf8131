//! A document together with a patch for it.

use std::fmt;
use std::hash::{Hash, Hasher};

use nuif_document::{ApplyError, Document, Patch};
use serde::Serialize;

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

    /// The case with the base revision of its patch, if it has one, set to that of its document. A pass
    /// that changes the document should end with this.
    #[must_use]
    pub fn rebased(mut self) -> Self {
        if let Some(revision) = &mut self.patch.base_revision
            && let Ok(current) = self.document.canonical_hash()
        {
            *revision = current;
        }
        self
    }

    /// Why the patch does not apply to the document, which is taken to be valid.
    pub(super) fn refusal(&self) -> Option<ApplyError> {
        if self.patch == Patch::default() {
            return None;
        }
        self.document.clone().apply(&self.patch).err()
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
        wire_form(&(&self.document, &self.patch)).hash(state);
    }
}

/// Bytes that tell apart any two values of the model, which has reals and so is not `Hash` or `Ord`.
pub(super) fn wire_form(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("the model always serializes to memory");
    bytes
}
