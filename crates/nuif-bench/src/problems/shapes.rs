//! Problems of other shapes. Each comment derives the minimum from the fault.

mod numbers;
mod steps;
mod structures;
mod text;

use crate::Problem;

/// All of them.
pub fn all() -> Vec<Problem> {
    [numbers::all(), text::all(), structures::all(), steps::all()].into_iter().flatten().collect()
}
