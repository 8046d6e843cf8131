//! Finding what turns a passing case into a failing one.

use std::fmt;

use nuif_document::{Operation, Patch};

use super::Case;
use crate::{Counts, Oracle, Refusal};

/// One difference between two cases. It displays as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Change(&'static str);

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A passing and a failing case that differ as little as possible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IsolatedCase {
    /// The passing case, with the changes that turned out to be harmless.
    pub passing: Case,
    /// That case with `changes` too.
    pub failing: Case,
    /// All that tells the two apart, including what no operation can express. Show these.
    pub changes: Vec<Change>,
    /// Those of the changes that are operations.
    pub operations: Vec<Operation>,
    /// What became of the candidates.
    pub counts: Counts,
    /// False if the test asked to stop.
    pub is_complete: bool,
}

/// Finds the changes that turn a passing case into a failing one.
pub fn isolate(
    passing: &Case,
    failing: &Case,
    oracle: Oracle<'_, Case>,
) -> Result<IsolatedCase, Refusal> {
    let changes = [Change("the document"), Change("the patch")];
    let apply = |chosen: &crate::Selection| {
        let side = |change| if chosen.contains(change) { failing } else { passing };
        Case::new(side(0).document.clone(), Patch::clone(&side(1).patch))
    };
    let oracle = oracle.valid_if(|case: &Case| case.document.clone().apply(&case.patch).map(drop));
    let crate::Isolated { passing, failing, difference, counts, is_complete } =
        crate::isolate(2, apply, oracle)?;
    let changes = difference.of(&changes).cloned().collect();
    Ok(IsolatedCase { passing, failing, changes, operations: Vec::new(), counts, is_complete })
}
