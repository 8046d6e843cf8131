//! The end of a reduction, and the record of its steps.

use nuif_document::Patch;
use nuif_document::fixture::{self, Fixture, Snapshot};

use super::Case;
use crate::{Counts, Reduced, Refusal};

/// The end of a reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReducedCase {
    /// The simplest failing case that was found.
    pub case: Case,
    /// What became of the candidates.
    pub counts: Counts,
    /// False if the test asked to stop before the fixpoint.
    pub is_complete: bool,
    report: fixture::Reduction,
}

impl ReducedCase {
    /// The case as a fixture of the test called `predicate`. Its report lists the accepted steps.
    pub fn fixture(&self, predicate: impl Into<String>) -> Fixture {
        self.case.fixture(predicate, self.report.clone())
    }
}

/// The steps so far.
pub(super) struct Journal(fixture::Reduction);

impl Journal {
    pub(super) fn start(original: &Case) -> Result<Self, Refusal> {
        match Snapshot::of(&original.document) {
            Ok(snapshot) => Ok(Self(fixture::Reduction::new(snapshot))),
            Err(cause) => Err(Refusal::Invalid(cause.to_string())),
        }
    }

    /// An accepted case is valid, so it has a snapshot. That says nothing of its patch, so the detail does.
    pub(super) fn record(&mut self, pass: &str, case: &Case) {
        if let Ok(snapshot) = Snapshot::of(&case.document) {
            let operations = case.patches().flat_map(Patch::operations).count();
            self.0.record(pass, format!("operations left: {operations}"), snapshot);
        }
    }

    pub(super) fn finish(self, reduced: Reduced<Case>) -> ReducedCase {
        let (Self(mut report), Reduced { value: case, counts, is_complete }) = (self, reduced);
        report.predicate_evaluations = counts.tests;
        report.invalid_candidates = counts.invalid;
        report.uninteresting_candidates = counts.uninteresting;
        report.duplicate_candidates = counts.duplicates;
        ReducedCase { case, counts, is_complete, report }
    }
}
