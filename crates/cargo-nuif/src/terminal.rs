//! Standard error as a place for progress.

use console::{Term, truncate_str};
use indicatif::{ProgressBar, ProgressStyle};
use nuif_property::__command::printable;

use crate::print;

/// Lines that are drawn over as work goes on, and erased when this is dropped.
pub(crate) struct LiveLines(ProgressBar);

impl LiveLines {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        Self(ProgressBar::no_length().with_style(style))
    }

    /// They are not shown in a log, or on a terminal that cannot move its cursor.
    pub(crate) fn are_shown(&self) -> bool {
        !self.0.is_hidden()
    }

    /// Each line is cut to the terminal's width, so that a table keeps its shape.
    pub(crate) fn draw(&self, lines: &[String]) {
        let width = columns().saturating_sub(1);
        let cut = |line: &String| truncate_str(&printable(line), width, "").into_owned();
        self.0.set_message(Vec::from_iter(lines.iter().map(cut)).join("\n"));
    }

    /// Prints text that stays, above the live lines. A log gets it too.
    pub(crate) fn note(&self, text: &str) {
        self.0.suspend(|| print::remark(text));
    }
}

pub(crate) fn columns() -> usize {
    Term::stderr().size().1.into()
}

pub(crate) fn rows() -> usize {
    Term::stderr().size().0.into()
}
