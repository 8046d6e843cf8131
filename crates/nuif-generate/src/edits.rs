//! A document together with a patch for it.

use std::fmt;
use std::ops::RangeBounds;

use nuif_document::fixture::Fixture;
use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use nuif_property::{Generate, Generator, Source, from_fn};

use crate::settings::{Counts, PatchSettings, patch_methods};
use crate::{draw, fixture, reduce};

/// A valid document and a patch that applies to it.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// The document before the patch.
    pub document: Document,
    /// If it was generated, the document is valid after each of its operations.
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
    Edits { entities: Counts::ENTITIES, patch: PatchSettings::DEFAULT }
}

/// See [`edits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Edits {
    entities: Counts,
    patch: PatchSettings,
}

impl Edits {
    /// How many entities the document has before the patch. The default is `0..=30`, a range
    /// without an end reaches 30 past its start, and the format allows 8,192.
    #[track_caller]
    pub fn entities(self, count: impl RangeBounds<usize>) -> Self {
        Self { entities: Counts::entities(count), ..self }
    }

    patch_methods!();
}

impl Generator for Edits {
    type Value = Edit;

    fn generate(&self, src: &mut Source) -> Edit {
        let edits = from_fn(|src| {
            let world = draw::world(src, self.entities);
            let document = world.document().clone();
            let patch = draw::patch(src, world, &document, self.patch);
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
        let Fixture { document, patch, .. } = fixture::load(files)?;
        Ok(Edit { document, patch })
    }

    fn summarize(&self, edit: &Edit) -> Option<Summary> {
        fixture::summarize(&edit.document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
