//! Patches for a document that the user has.

use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer};
use nuif_property::{Generator, Source, from_fn};

use crate::fixture::Holds;
use crate::settings::{PatchSettings, patch_methods};
use crate::world::{Budget, World};
use crate::{draw, fixture, reduce};

/// Patches that apply to `document`, which stays as it is while they shrink. To shrink it too, use
/// [`parts_of`](crate::parts_of).
///
/// ```
/// use nuif_generate::{Document, patches};
/// use nuif_property::Runner;
///
/// let document = Document::default();
/// Runner::new().cases(20).check_with(patches(&document).operations(1..=8), |patch| {
///     assert!(document.clone().apply(&patch).is_ok());
/// });
/// ```
///
/// An invalid document is a usage error.
#[track_caller]
pub fn patches(document: &Document) -> Patches {
    let budget = Budget::of("patches", document);
    Patches { document: document.clone(), budget, patch: PatchSettings::DEFAULT }
}

/// See [`patches`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Patches {
    document: Document,
    budget: Budget,
    patch: PatchSettings,
}

impl Patches {
    patch_methods!();
}

impl Generator for Patches {
    type Value = Patch;

    fn generate(&self, src: &mut Source) -> Patch {
        let patches = from_fn(|src| {
            let mut world = World::around(src, self.document.clone(), self.budget);
            draw::patch(src, &mut world, &self.document, self.patch)
        });
        patches.stored_as(PatchFormat(&self.document)).generate(src)
    }
}

/// A fixture of the patch and the document that it is for.
struct PatchFormat<'a>(&'a Document);

impl Format<Patch> for PatchFormat<'_> {
    fn save(&self, patch: &Patch, provenance: &Provenance) -> Result<Files, FormatError> {
        fixture::save(self.0, patch, provenance)
    }

    /// The test's document may have changed since. That is fine as long as the patch applies.
    fn load(&self, files: &Files) -> Result<Patch, FormatError> {
        let patch = fixture::load_as(files, Holds::Edit)?.patch;
        match self.0.clone().apply(&patch) {
            Ok(_) => Ok(patch),
            Err(error) => {
                Err(format!("the patch no longer applies to the test's document: {error}").into())
            }
        }
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::patch_only)
    }
}
