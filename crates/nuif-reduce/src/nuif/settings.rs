//! How a case is reduced.

use nuif_document::fixture::{self, Fixture, Snapshot};
use nuif_document::{Document, Patch};

use super::Case;
use crate::{Counts, Oracle, Outcome, Reducer, Reduction, Refusal};

/// Reduces a case with the default [`Settings`].
pub fn reduce<O: Into<Outcome>>(
    case: Case,
    test: impl FnMut(&Case) -> O,
) -> Result<ReducedCase, Refusal> {
    Settings::new().reduce(case, Oracle::new(test))
}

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
    /// The case as a fixture of the test called `predicate`.
    pub fn fixture(&self, predicate: impl Into<String>) -> Fixture {
        let Case { document, patch } = self.case.clone();
        Fixture::new(predicate, document, patch, self.report.clone())
    }
}

type Pass = (&'static str, Box<dyn Fn(&mut Reduction<'_, Case>)>);

/// What a reduction may change.
#[derive(Default)]
#[must_use]
#[allow(dead_code)]
pub struct Settings {
    lifts: bool,
    keeps_refusal: bool,
    is_fixed: bool,
    base: Option<Document>,
    passes: Vec<Pass>,
}

impl Settings {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
    /// Whether a child may take its parent's place.
    pub fn lifting(self, lifts: bool) -> Self {
        Self { lifts, ..self }
    }
    /// Keeps a patch that the input already refused, with the same error.
    pub fn keep_refusal(self) -> Self {
        Self { keeps_refusal: true, ..self }
    }
    /// Isolates from this passing document first.
    pub fn base(self, base: Document) -> Self {
        Self { base: Some(base), ..self }
    }
    /// Changes only the patch.
    pub fn fixed_document(self) -> Self {
        Self { is_fixed: true, ..self }
    }
    /// Adds a pass.
    pub fn pass(
        mut self,
        name: &'static str,
        pass: impl Fn(&mut Reduction<'_, Case>) + 'static,
    ) -> Self {
        self.passes.push((name, Box::new(pass)));
        self
    }
    /// Reduces a case, or refuses it if it is invalid or does not fail.
    pub fn reduce(&self, case: Case, oracle: Oracle<'_, Case>) -> Result<ReducedCase, Refusal> {
        let snapshot = |case: &Case| {
            Snapshot::of(&case.document).map_err(|cause| Refusal::Invalid(cause.to_string()))
        };
        let mut report = fixture::Reduction::new(snapshot(&case)?);
        let oracle =
            oracle.valid_if(|case: &Case| case.document.clone().apply(&case.patch).map(drop));
        let reduced =
            Reducer::new(|a: &Case, b| a.patch.operations().count() < b.patch.operations().count())
                .pass("operations", |reduction| {
                    let best = reduction.best();
                    let all: Vec<_> = best.patch.operations().cloned().collect();
                    reduction.sweep(all.len(), |kept| {
                        Some(Case::new(best.document.clone(), Patch::new(kept.of(&all).cloned())))
                    });
                })
                .run(case, oracle)?;
        report.record("operations", "", snapshot(&reduced.value)?);
        Ok(ReducedCase {
            case: reduced.value,
            counts: reduced.counts,
            is_complete: reduced.is_complete,
            report,
        })
    }
}
