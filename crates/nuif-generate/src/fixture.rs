//! Converts between NUIF's fixtures and the files that the engine stores for a failing value.

use nuif_document::fixture::{Expected, Fixture, Reduction, Snapshot};
use nuif_document::{Document, Patch};
use nuif_property::fixture::{Files, FormatError, Provenance, Summary};

/// What a fixture is the fixture of. A document is an edit without operations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Edit,
    Merge,
    RefusedEdit,
    Package,
}

impl Holds {
    fn of(fixture: &Fixture) -> Self {
        match fixture {
            Fixture { expected: Expected::Refused, .. } => Self::RefusedEdit,
            Fixture { theirs: Some(_), .. } => Self::Merge,
            Fixture { packaging: Some(_), .. } => Self::Package,
            _ => Self::Edit,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Edit => "a document or an edit",
            Self::Merge => "a merge",
            Self::RefusedEdit => "a refused edit",
            Self::Package => "a package",
        }
    }
}

pub(crate) fn summarize(document: &Document) -> Option<Summary> {
    let Snapshot { hash, entities, .. } = Snapshot::of(document).ok()?;
    Some(Summary::new(hash, entities))
}

pub(crate) fn load(files: &Files) -> Result<Fixture, FormatError> {
    Ok(Fixture::from_files(|name| files.get(name))?)
}

/// Refuses another sort of fixture, since a part of one would no longer be the stored failure.
pub(crate) fn load_as(files: &Files, wanted: Holds) -> Result<Fixture, FormatError> {
    let fixture = load(files)?;
    match Holds::of(&fixture) {
        held if held == wanted => Ok(fixture),
        held => {
            Err(format!("it holds {}, but the test takes {}", held.noun(), wanted.noun()).into())
        }
    }
}

pub(crate) fn save(
    document: &Document,
    patch: &Patch,
    provenance: &Provenance,
) -> Result<Files, FormatError> {
    files_of(&new(document, patch, provenance)?)
}

pub(crate) fn new(
    document: &Document,
    patch: &Patch,
    provenance: &Provenance,
) -> Result<Fixture, FormatError> {
    let reduction = reduction(&Snapshot::of(document)?, provenance);
    let mut fixture =
        Fixture::new(&provenance.property, document.clone(), patch.clone(), reduction);
    fixture.seed = provenance.seed;
    Ok(fixture)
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
