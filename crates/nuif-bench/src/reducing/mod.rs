//! Large failing NUIF cases, and the ways to reduce them.

mod baselines;

use example_editor::Bug;
use nuif_generate::{Edit, edits};
use nuif_property::Runner;
use nuif_reduce::nuif::{self, Case};
use nuif_reduce::{Counts, Refusal};

/// How many edits are generated before a bug is given up.
const ATTEMPTS: u64 = 1000;

/// The size of a case.
#[derive(Clone, Copy)]
pub struct Size {
    /// The entities of its document.
    pub entities: usize,
    /// The operations of its patch.
    pub operations: usize,
}

/// For each bug, the first edit of this size that the seed generates and that shows it. Nothing is shrunk.
pub fn bury(bugs: &[Bug], size: Size, seed: u64) -> Vec<Option<Case>> {
    let Size { entities, operations } = size;
    let edits = edits().entities(entities..=entities).operations(operations..=operations);
    let mut found = vec![None; bugs.len()];
    for attempt in 0..ATTEMPTS {
        Runner::new().seed(seed * ATTEMPTS + attempt).cases(2).check_with(edits, |edit| {
            for (bug, found) in bugs.iter().zip(&mut found) {
                if found.is_none() && bug.shows_in(&edit) {
                    *found = Some(Case::new(edit.document.clone(), edit.patch.clone()));
                }
            }
        });
        if found.iter().all(Option::is_some) {
            break;
        }
    }
    found
}

/// A way to reduce a case.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// ddmin over one list of all operations, entities, tokens and assets.
    Ddmin,
    /// ddmin over those, level by level, until no single one can go.
    Hierarchical,
    /// The NUIF reducer with its defaults.
    Full,
}

/// Where a reduction ended, and at what cost.
pub struct Ending {
    /// The result.
    pub edit: Edit,
    /// What became of the candidates.
    pub counts: Counts,
}

impl Method {
    /// Reduces a case that shows `bug`.
    pub fn reduce(self, case: Case, bug: Bug) -> Result<Ending, Refusal> {
        let edit = |case: Case| Edit::new(case.document, case.patch);
        let test = |case: &Case| bug.shows_in(&edit(case.clone()));
        let (case, counts) = match self {
            Self::Ddmin => baselines::ddmin(case, test).map(|it| (it.value, it.counts)),
            Self::Hierarchical => baselines::hdd(case, test).map(|it| (it.value, it.counts)),
            Self::Full => nuif::reduce(case, test).map(|it| (it.case, it.counts)),
        }?;
        Ok(Ending { edit: edit(case), counts })
    }
}
