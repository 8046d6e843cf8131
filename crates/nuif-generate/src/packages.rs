//! Packages: documents with the bytes of their assets.

use nuif_document::fixture::Fixture;
use nuif_document::{Document, Package, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use nuif_property::{Generator, Source, from_fn};

use crate::base::{Base, base_methods};
use crate::documents::Documents;
use crate::fixture::Holds;
use crate::{draw, fixture, reduce};

/// Packages that can be saved as `.nuif`. They shrink towards `Package::default()`.
///
/// An image's resource is a real PNG of the size that its asset states. Texts and payloads reach
/// 1 MiB, each in an entity that is added to the document. Fonts are linked, never embedded.
///
/// ```
/// use nuif_generate::{Package, packages};
/// use nuif_property::Runner;
///
/// Runner::new().cases(20).check_with(packages(), |package| {
///     assert_eq!(Package::read(&package.to_bytes().unwrap()).unwrap(), package);
/// });
/// ```
pub fn packages() -> Packages {
    Packages { base: Base::DEFAULT }
}

/// See [`packages`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Packages<G = Documents> {
    base: Base<G>,
}

impl Packages {
    base_methods!(Packages {});
}

impl<G: Generator<Value = Document>> Generator for Packages<G> {
    type Value = Package;

    fn generate(&self, src: &mut Source) -> Package {
        let packages = from_fn(|src| {
            let world = self.base.world(src);
            draw::package(src, world)
        });
        packages.stored_as(PackageFormat).generate(src)
    }
}

/// The fixture of the document, with the whole package beside it.
struct PackageFormat;

impl Format<Package> for PackageFormat {
    fn save(&self, package: &Package, provenance: &Provenance) -> Result<Files, FormatError> {
        let (document, packaging) = package.clone().into_parts();
        let mut fixture = fixture::new(&document, &Patch::default(), provenance)?;
        fixture.packaging = Some(packaging);
        fixture::files_of(&fixture)
    }

    fn load(&self, files: &Files) -> Result<Package, FormatError> {
        let Fixture { document, packaging, .. } = fixture::load_as(files, Holds::Package)?;
        Ok(Package::from_parts(document, packaging.unwrap_or_default()))
    }

    fn summarize(&self, package: &Package) -> Option<Summary> {
        fixture::summarize(&package.document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
