//! Documents on their own.

use std::ops::RangeBounds;

use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use nuif_property::{Generator, Source, from_fn};

use crate::fixture::Holds;
use crate::settings::Counts;
use crate::{draw, fixture, reduce};

/// Valid documents. They shrink towards `Document::default()`.
///
/// ```
/// use nuif_generate::{Document, documents};
/// use nuif_property::Runner;
///
/// Runner::new().cases(20).check_with(documents().entities(1..=5), |document| {
///     assert_eq!(Document::read(&document.to_cbor().unwrap()).unwrap(), document);
/// });
/// ```
pub fn documents() -> Documents {
    Documents { entities: Counts::ENTITIES }
}

/// See [`documents`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Documents {
    entities: Counts,
}

impl Documents {
    /// How many entities a document has. The default is `0..=30`, a range without an end reaches
    /// 30 past its start, and the format allows 8,192.
    #[track_caller]
    pub fn entities(self, count: impl RangeBounds<usize>) -> Self {
        Self { entities: Counts::entities(count) }
    }
}

impl Generator for Documents {
    type Value = Document;

    fn generate(&self, src: &mut Source) -> Document {
        let documents = from_fn(|src| draw::world(src, self.entities).into_document());
        documents.stored_as(DocumentFormat).generate(src)
    }
}

/// A fixture without operations.
pub(crate) struct DocumentFormat;

impl Format<Document> for DocumentFormat {
    fn save(&self, document: &Document, provenance: &Provenance) -> Result<Files, FormatError> {
        fixture::save(document, &Patch::default(), provenance)
    }

    fn load(&self, files: &Files) -> Result<Document, FormatError> {
        Ok(fixture::load_as(files, Holds::Edit)?.document)
    }

    fn summarize(&self, document: &Document) -> Option<Summary> {
        fixture::summarize(document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}
