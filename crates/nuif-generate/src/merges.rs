//! A document with two patches that were made side by side.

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

/// A valid document, and two patches that each apply to it. Together they may conflict.
#[derive(Clone, PartialEq)]
pub struct Merge {
    /// The document before either patch.
    pub base: Document,
    /// One editor's patch.
    pub ours: Patch,
    /// The other's.
    pub theirs: Patch,
}

/// The document's outline, and then each patch under its name.
impl fmt::Debug for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nour {}\ntheir {}", self.base, self.ours, self.theirs)
    }
}

impl Generate for Merge {
    fn generate(src: &mut Source) -> Self {
        merges().generate(src)
    }
}

/// Documents with two concurrent patches, which often touch the same entities. What they add mostly
/// has different ids. All three shrink together, and the settings of a patch hold for both.
///
/// ```
/// use nuif_generate::{Merge, merges};
/// use nuif_property::Runner;
///
/// let conflicts = |Merge { base, ours, theirs }: &Merge| {
///     let mut merged = base.clone();
///     merged.apply(ours).unwrap();
///     theirs.base_revision.is_none() && merged.apply(theirs).is_err()
/// };
/// let smallest = Runner::new().seed(1).find(merges(), conflicts).unwrap();
/// assert_eq!((smallest.ours.operations().count(), smallest.theirs.operations().count()), (1, 1));
/// ```
pub fn merges() -> Merges {
    Merges { base: Base::DEFAULT, patch: PatchSettings::DEFAULT }
}

/// See [`merges`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Merges<G = Documents> {
    base: Base<G>,
    patch: PatchSettings,
}

impl Merges {
    base_methods!(Merges { patch });
}

impl<G> Merges<G> {
    patch_methods!();
}

impl<G: Generator<Value = Document>> Generator for Merges<G> {
    type Value = Merge;

    fn generate(&self, src: &mut Source) -> Merge {
        let merges = from_fn(|src| {
            let world = self.base.world(src);
            let base = world.document().clone();
            let (ours, theirs) = draw::concurrent_patches(src, world, &base, self.patch);
            Merge { base, ours, theirs }
        });
        merges.stored_as(MergeFormat).generate(src)
    }
}

/// The fixture of our edit, with their patch beside it.
struct MergeFormat;

impl Format<Merge> for MergeFormat {
    fn save(&self, merge: &Merge, provenance: &Provenance) -> Result<Files, FormatError> {
        let mut fixture = fixture::new(&merge.base, &merge.ours, provenance)?;
        fixture.theirs = Some(merge.theirs.clone());
        fixture::files_of(&fixture)
    }

    fn load(&self, files: &Files) -> Result<Merge, FormatError> {
        let Fixture { document, patch, theirs, .. } = fixture::load_as(files, Holds::Merge)?;
        Ok(Merge { base: document, ours: patch, theirs: theirs.unwrap_or_default() })
    }

    fn summarize(&self, merge: &Merge) -> Option<Summary> {
        fixture::summarize(&merge.base)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
