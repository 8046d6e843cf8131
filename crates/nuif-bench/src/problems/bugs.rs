//! The bugs of the example editor.

use example_editor::Bug;
use nuif_generate::edits;

use crate::Problem;

/// Each bug, to be found from the default generator of edits.
pub fn all() -> Vec<Problem> {
    let problem = |bug: Bug| {
        let name = match bug {
            Bug::Undo(defect) => format!("Undo{defect:?}"),
            Bug::Planted(fault) => format!("{fault:?}"),
        };
        Problem::new(
            name,
            edits(),
            move |edit| bug.shows_in(edit),
            move |edit| bug.is_minimal(edit),
        )
    };
    Bug::all().map(problem).collect()
}
