//! A document together with its patches and its packaging.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::once;
use std::sync::Arc;

use nuif_document::fixture::{Expected, Fixture, Reduction};
use nuif_document::package::Packaging;
use nuif_document::{ApplyError, Document, Package, Patch};
use serde::Serialize;

/// What is reduced. For a lone document, the patch is empty.
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// The document before the patch.
    pub document: Document,
    /// The patch.
    pub patch: Patch,
    /// A second patch, concurrent with the first, that applies to the document.
    pub theirs: Option<Patch>,
    /// The rest of the package, if the document is in one. Candidates share it, since it can be large.
    pub packaging: Option<Arc<Packaging>>,
}

/// Which of a case's patches.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Ours,
    Theirs,
}

impl Case {
    /// A case of these two. Nothing checks yet that the patch applies.
    pub fn new(document: Document, patch: Patch) -> Self {
        Self { document, patch, theirs: None, packaging: None }
    }

    /// The document with its packaging, if it has any.
    ///
    /// ```
    /// use nuif_document::Package;
    /// use nuif_reduce::nuif::{Case, reduce};
    ///
    /// let mut package = Package::default();
    /// package.embed("text/plain", b"licence".to_vec());
    /// package.embed("text/plain", Vec::new());
    ///
    /// let has_empty = |case: &Case| case.package().unwrap().blobs.values().any(Vec::is_empty);
    /// assert_eq!(reduce(package.into(), has_empty)?.case.package().unwrap().resources.len(), 1);
    /// # Ok::<(), nuif_reduce::Refusal>(())
    /// ```
    pub fn package(&self) -> Option<Package> {
        let packaging = self.packaging.as_deref()?.clone();
        Some(Package::from_parts(self.document.clone(), packaging))
    }

    /// The case as a fixture of the test called `predicate`, which expects a refusal if the patch
    /// does not apply.
    pub fn fixture(&self, predicate: impl Into<String>, reduction: Reduction) -> Fixture {
        let Self { document, patch, theirs, packaging } = self.clone();
        let mut fixture = Fixture::new(predicate, document, patch, reduction);
        fixture.theirs = theirs;
        fixture.packaging = packaging.map(Arc::unwrap_or_clone);
        if self.refusal().is_some() {
            fixture.expected = Expected::Refused;
        }
        fixture
    }

    /// The case with the base revision of each patch, if it has one, set to that of its document. A pass
    /// that changes the document should end with this.
    #[must_use]
    pub fn rebased(mut self) -> Self {
        for patch in once(&mut self.patch).chain(&mut self.theirs) {
            if let Some(revision) = &mut patch.base_revision
                && let Ok(current) = self.document.canonical_hash()
            {
                *revision = current;
            }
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

    pub(super) fn patches(&self) -> impl Iterator<Item = &Patch> + Clone {
        once(&self.patch).chain(&self.theirs)
    }

    pub(super) fn patches_mut(&mut self) -> impl Iterator<Item = &mut Patch> {
        once(&mut self.patch).chain(&mut self.theirs)
    }

    /// The sides that have a patch. No pass takes one away.
    pub(super) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        once(Side::Ours).chain(self.theirs.is_some().then_some(Side::Theirs))
    }

    pub(super) fn side(&self, side: Side) -> &Patch {
        self.patches().nth(side as usize).expect("the side is one of `sides`")
    }

    pub(super) fn side_mut(&mut self, side: Side) -> &mut Patch {
        self.patches_mut().nth(side as usize).expect("the side is one of `sides`")
    }
}

impl From<Document> for Case {
    fn from(document: Document) -> Self {
        Self::new(document, Patch::default())
    }
}

impl From<Package> for Case {
    fn from(package: Package) -> Self {
        let (document, packaging) = package.into_parts();
        Self { packaging: Some(packaging.into()), ..document.into() }
    }
}

/// Reduce it with [`keep_refusal`](super::Settings::keep_refusal), since its patch may be refused.
impl From<Fixture> for Case {
    fn from(Fixture { document, patch, theirs, packaging, .. }: Fixture) -> Self {
        Self { document, patch, theirs, packaging: packaging.map(Arc::new) }
    }
}

/// The document's outline, then each patch one operation a line, and then the resources.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.document, self.patch)?;
        if let Some(theirs) = &self.theirs {
            write!(f, "\ntheir {theirs}")?;
        }
        let mut resources = self.packaging.iter().flat_map(|it| it.resources.values());
        resources.try_for_each(|it| write!(f, "\nresource {} {:?}", it.digest, it.media_type))
    }
}

/// Hashes the wire form, since the canonical hash exists only for valid documents. A resource's digest
/// stands for its bytes.
impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let packaging = self.packaging.as_ref();
        let packaging = packaging.map(|it| (it.mode, &it.required_capabilities, &it.resources));
        wire_form(&(&self.document, &self.patch, &self.theirs, packaging)).hash(state);
    }
}

/// Bytes that tell apart any two values of the model, which has reals and so is not `Hash` or `Ord`.
pub(super) fn wire_form(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("the model always serializes to memory");
    bytes
}
