//! Headings in what a test prints. Every attempt prints, and only the reported case is of interest.

use std::env;

use super::session::Session;
use crate::execute::{Execute as _, Run};
use crate::source::{Journal, Script};

impl Session<'_> {
    /// Runs the reported case once more, under a heading.
    pub(super) fn final_run(&mut self, script: Script, journal: Journal) -> Run {
        self.head_reported_output();
        self.executor.run(script, journal)
    }

    pub(super) fn head_reported_output(&mut self) {
        match self.report.failures.len() + 1 {
            1 => self.print_heading("the reported case"),
            number => self.print_heading(&format!("reported case {number}")),
        }
        self.is_under_heading = true;
    }

    /// Keeps what the next runs print from passing for the output of a reported case.
    pub(super) fn head_other_output(&mut self) {
        if std::mem::take(&mut self.is_under_heading) {
            self.print_heading("other cases");
        }
    }

    fn print_heading(&self, subject: &str) {
        let prints = self.executor.worker.is_none();
        if prints && self.runner.test.is_some_and(|test| test.expected_panic.is_none()) {
            let heading = format!("---- output of {subject}, if any ----");
            println!("{heading}");
            // libtest shows both streams as one, and nextest each by itself.
            if env::var_os("NEXTEST").is_some() {
                eprintln!("{heading}");
            }
        }
    }
}
