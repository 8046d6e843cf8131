//! A document with a patch that must be refused.

use std::fmt;

use nuif_document::fixture::{Expected, Fixture};
use nuif_document::{ApplyError, Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use nuif_property::{Generate, Generator, Source, from_fn};

use crate::base::{Base, base_methods};
use crate::documents::Documents;
use crate::fixture::Holds;
use crate::settings::{PatchSettings, patch_methods};
use crate::{draw, fixture, reduce};

/// A valid document, and a patch that [`Document::apply`] refuses.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct RefusedEdit {
    /// The document, which must be the same after the patch as before.
    pub document: Document,
    /// The patch. Operations that work may come before the one that does not.
    pub patch: Patch,
    /// Why it is refused.
    pub error: ApplyError,
}

impl RefusedEdit {
    /// A refused edit made by hand, or `None` if the patch applies.
    pub fn new(document: Document, patch: Patch) -> Option<Self> {
        let error = document.clone().apply(&patch).err()?;
        Some(Self { document, patch, error })
    }
}

/// The document's outline, the patch one operation a line, and the error.
impl fmt::Debug for RefusedEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}\nrefused: {}", self.document, self.patch, self.error)
    }
}

impl Generate for RefusedEdit {
    fn generate(src: &mut Source) -> Self {
        refused_edits().generate(src)
    }
}

/// Documents with patches that must be refused, to test rollback. They have every [`ApplyError`] but
/// the one that [`too_large`](RefusedEdits::too_large) gives.
///
/// One operation is at fault, or else the base revision. It comes before, between or after operations
/// that work, and the settings of the patch are for those.
///
/// ```
/// use nuif_generate::refused_edits;
/// use nuif_property::Runner;
///
/// Runner::new().cases(20).check_with(refused_edits(), |edit| {
///     let mut document = edit.document.clone();
///     assert_eq!(document.apply(&edit.patch), Err(edit.error));
///     assert_eq!(document, edit.document);
/// });
/// ```
pub fn refused_edits() -> RefusedEdits {
    RefusedEdits { base: Base::DEFAULT, patch: PatchSettings::DEFAULT, fault: Fault::Any }
}

/// See [`refused_edits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RefusedEdits<G = Documents> {
    base: Base<G>,
    patch: PatchSettings,
    fault: Fault,
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    Any,
    TooLarge,
}

impl RefusedEdits {
    base_methods!(RefusedEdits { patch, fault });
}

impl<G> RefusedEdits<G> {
    patch_methods!();

    /// Makes every patch end at a valid document that is too large to encode. That is the only way in
    /// which a valid document gives [`ApplyError::BaseRevisionUnavailable`]. The documents have 15 MiB,
    /// which only CBOR can hold, and shrinking cannot make them smaller.
    ///
    /// ```
    /// use nuif_generate::{nuif_document::ApplyError, refused_edits};
    /// use nuif_property::Runner;
    ///
    /// Runner::new().cases(1).check_with(refused_edits().too_large(), |edit| {
    ///     assert!(matches!(edit.error, ApplyError::BaseRevisionUnavailable { .. }));
    /// });
    /// ```
    pub fn too_large(self) -> Self {
        Self { fault: Fault::TooLarge, ..self }
    }
}

impl<G: Generator<Value = Document>> Generator for RefusedEdits<G> {
    type Value = RefusedEdit;

    fn generate(&self, src: &mut Source) -> RefusedEdit {
        let edits = from_fn(|src| {
            let mut world = self.base.world(src);
            let mut document = world.document().clone();
            if let Fault::Any = self.fault {
                let (patch, error) = draw::refused_patch(src, &mut world, &document, self.patch);
                return RefusedEdit { document, patch, error };
            }
            let mut patch = draw::patch(src, &mut world, &document, self.patch);
            draw::overload(&mut document, &mut patch, world.document());
            // A document that is near a limit to begin with may have no room for the load.
            src.assume(document.to_cbor().is_ok());
            RefusedEdit::new(document, patch).unwrap_or_else(|| src.reject())
        });
        edits.stored_as(RefusedEditFormat).generate(src)
    }
}

/// A fixture that says that its patch is refused.
struct RefusedEditFormat;

impl Format<RefusedEdit> for RefusedEditFormat {
    fn save(&self, edit: &RefusedEdit, provenance: &Provenance) -> Result<Files, FormatError> {
        let mut fixture = fixture::new(&edit.document, &edit.patch, provenance)?;
        fixture.expected = Expected::Refused;
        fixture::files_of(&fixture)
    }

    fn load(&self, files: &Files) -> Result<RefusedEdit, FormatError> {
        let Fixture { document, patch, .. } = fixture::load_as(files, Holds::RefusedEdit)?;
        RefusedEdit::new(document, patch).ok_or_else(|| "the patch is not refused".into())
    }

    fn summarize(&self, edit: &RefusedEdit) -> Option<Summary> {
        fixture::summarize(&edit.document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
