//! A document together with a patch for it.

use std::fmt;

use nuif_document::fixture::Fixture;
use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use nuif_property::{Generate, Generator, Source, from_fn};

use crate::base::{Base, base_methods};
use crate::documents::Documents;
use crate::fixture::Holds;
use crate::settings::{PatchSettings, patch_methods};
use crate::{draw, fixture, reduce};

/// A valid document and a patch that applies to it.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// The document before the patch.
    pub document: Document,
    /// If it was generated, the document is valid after each of its operations, unless
    /// [`invalid_halfway`](Edits::invalid_halfway) was asked for.
    pub patch: Patch,
}

impl Edit {
    /// An edit made by hand. Nothing checks that the patch applies.
    pub fn new(document: Document, patch: Patch) -> Self {
        Self { document, patch }
    }
}

/// The document's outline, and then the patch one operation a line.
impl fmt::Debug for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.document, self.patch)
    }
}

impl Generate for Edit {
    fn generate(src: &mut Source) -> Self {
        edits().generate(src)
    }
}

/// Documents with patches. The two shrink together, so what a patch only prepares moves into the
/// document.
///
/// ```
/// use nuif_generate::{OperationKind, edits};
/// use nuif_property::Runner;
///
/// let moves = edits().entities(2..=10).operations(1..=4).only([OperationKind::Move]);
/// Runner::new().cases(20).check_with(moves, |mut edit| {
///     let before = edit.document.entities.len();
///     edit.document.apply(&edit.patch).unwrap();
///     assert_eq!(edit.document.entities.len(), before);
/// });
/// ```
pub fn edits() -> Edits {
    Edits { base: Base::DEFAULT, patch: PatchSettings::DEFAULT, halfway: Halfway::Valid }
}

/// See [`edits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Edits<G = Documents> {
    base: Base<G>,
    patch: PatchSettings,
    halfway: Halfway,
}

#[derive(Clone, Copy, Debug)]
enum Halfway {
    Valid,
    Invalid,
}

impl Edits {
    base_methods!(Edits { patch, halfway });
}

impl<G> Edits<G> {
    patch_methods!();

    /// Gives each patch two more operations, of any kind: one leaves the document invalid, and the
    /// next mends it. An instance may come before its component, say. The patch still applies, since
    /// NUIF checks only the result.
    ///
    /// ```
    /// use nuif_generate::{edits, nuif_document::Stepper};
    /// use nuif_property::Runner;
    ///
    /// Runner::new().cases(20).check_with(edits().invalid_halfway(), |mut edit| {
    ///     assert!(edit.document.clone().apply(&edit.patch).is_ok());
    ///     let mut stepper = Stepper::new();
    ///     assert!(edit.patch.operations().any(|operation| {
    ///         stepper.apply(&mut edit.document, operation).is_ok() && !edit.document.is_valid()
    ///     }));
    /// });
    /// ```
    pub fn invalid_halfway(self) -> Self {
        Self { halfway: Halfway::Invalid, ..self }
    }
}

impl<G: Generator<Value = Document>> Generator for Edits<G> {
    type Value = Edit;

    fn generate(&self, src: &mut Source) -> Edit {
        let draw_patch = match self.halfway {
            Halfway::Valid => draw::patch,
            Halfway::Invalid => draw::patch_invalid_halfway,
        };
        let edits = from_fn(|src| {
            let mut world = self.base.world(src);
            let document = world.document().clone();
            let patch = draw_patch(src, &mut world, &document, self.patch);
            Edit { document, patch }
        });
        edits.stored_as(EditFormat).generate(src)
    }
}

/// A fixture of the document and its patch.
struct EditFormat;

impl Format<Edit> for EditFormat {
    fn save(&self, edit: &Edit, provenance: &Provenance) -> Result<Files, FormatError> {
        fixture::save(&edit.document, &edit.patch, provenance)
    }

    fn load(&self, files: &Files) -> Result<Edit, FormatError> {
        let Fixture { document, patch, .. } = fixture::load_as(files, Holds::Edit)?;
        Ok(Edit { document, patch })
    }

    fn summarize(&self, edit: &Edit) -> Option<Summary> {
        fixture::summarize(&edit.document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
