//! How generated values are stored as themselves.

use nuif_document::fixture::{Fixture, Reduction, Snapshot};
use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Reducer, Summary};
use serde::{Deserialize, Serialize};

use crate::{Edit, Viewport, reduce};

/// A fixture without operations.
pub(crate) struct DocumentFormat;

impl Format<Document> for DocumentFormat {
    fn save(&self, document: &Document, provenance: &Provenance) -> Result<Files, FormatError> {
        save(document, &Patch::default(), provenance)
    }

    fn load(&self, files: &Files) -> Result<Document, FormatError> {
        Ok(load(files)?.document)
    }

    fn summarize(&self, document: &Document) -> Option<Summary> {
        summarize(document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}

pub(crate) struct EditFormat;

impl Format<Edit> for EditFormat {
    fn save(&self, edit: &Edit, provenance: &Provenance) -> Result<Files, FormatError> {
        save(&edit.document, &edit.patch, provenance)
    }

    fn load(&self, files: &Files) -> Result<Edit, FormatError> {
        let Fixture { document, patch, .. } = load(files)?;
        Ok(Edit { document, patch })
    }

    fn summarize(&self, edit: &Edit) -> Option<Summary> {
        summarize(&edit.document)
    }

    fn reducer(&self) -> Option<Reducer> {
        Some(reduce::whole)
    }
}

/// A fixture of the patch and the document that it is for.
pub(crate) struct PatchFormat<'a>(pub(crate) &'a Document);

impl Format<Patch> for PatchFormat<'_> {
    fn save(&self, patch: &Patch, provenance: &Provenance) -> Result<Files, FormatError> {
        save(self.0, patch, provenance)
    }

    /// The test's document may have changed since. That is fine as long as the patch applies.
    fn load(&self, files: &Files) -> Result<Patch, FormatError> {
        let patch = load(files)?.patch;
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

fn summarize(document: &Document) -> Option<Summary> {
    let Snapshot { hash, entities, .. } = Snapshot::of(document).ok()?;
    Some(Summary::new(hash, entities))
}

pub(crate) fn load(files: &Files) -> Result<Fixture, FormatError> {
    Ok(Fixture::from_files(|name| files.get(name))?)
}

fn save(document: &Document, patch: &Patch, provenance: &Provenance) -> Result<Files, FormatError> {
    let reduction = reduction(&Snapshot::of(document)?, provenance);
    let mut fixture =
        Fixture::new(&provenance.property, document.clone(), patch.clone(), reduction);
    fixture.seed = provenance.seed;
    files_of(&fixture)
}

pub(crate) fn files_of(fixture: &Fixture) -> Result<Files, FormatError> {
    let files = fixture.to_files()?.into_iter();
    Ok(files.fold(Files::new(), |files, (name, content)| files.with(name, content)))
}

fn reduction(last: &Snapshot, provenance: &Provenance) -> Reduction {
    let snapshot = |summary: &Option<Summary>| match summary {
        Some(summary) => Snapshot::new(&summary.hash, summary.size),
        None => last.clone(),
    };
    let mut reduction = Reduction::new(snapshot(&provenance.original));
    for step in &provenance.steps {
        reduction.record(step.pass, format!("{} choices", step.choices), snapshot(&step.value));
    }
    let counts = provenance.counts;
    reduction.predicate_evaluations = counts.evaluations;
    reduction.invalid_candidates = counts.rejected;
    reduction.uninteresting_candidates = counts.uninteresting;
    reduction.duplicate_candidates = counts.duplicates;
    reduction
}

pub(crate) struct ViewportFormat;

const VIEWPORT_FILE: &str = "viewport.json";
const VIEWPORT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewportFile {
    schema_version: u32,
    width: f64,
    height: f64,
    theme: Option<String>,
}

impl Format<Viewport> for ViewportFormat {
    fn save(&self, viewport: &Viewport, _: &Provenance) -> Result<Files, FormatError> {
        let Viewport { width, height, theme } = viewport.clone();
        let file = ViewportFile { schema_version: VIEWPORT_VERSION, width, height, theme };
        Ok(Files::new().with(VIEWPORT_FILE, serde_json::to_vec_pretty(&file)?))
    }

    fn load(&self, files: &Files) -> Result<Viewport, FormatError> {
        let bytes = files.read(VIEWPORT_FILE)?;
        let ViewportFile { width, height, theme, .. } =
            nuif_document::fixture::read_record(VIEWPORT_FILE, bytes, VIEWPORT_VERSION)?;
        Ok(Viewport { width, height, theme })
    }
}
