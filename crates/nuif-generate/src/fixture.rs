//! Converts between NUIF's fixtures and the files that the engine stores for a failing value.

use nuif_document::fixture::{Fixture, Reduction, Snapshot};
use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, FormatError, Provenance, Summary};

pub(crate) fn summarize(document: &Document) -> Option<Summary> {
    let Snapshot { hash, entities, .. } = Snapshot::of(document).ok()?;
    Some(Summary::new(hash, entities))
}

pub(crate) fn load(files: &Files) -> Result<Fixture, FormatError> {
    Ok(Fixture::from_files(|name| files.get(name))?)
}

pub(crate) fn save(
    document: &Document,
    patch: &Patch,
    provenance: &Provenance,
) -> Result<Files, FormatError> {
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
