//! Running one rule of a state machine.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Rejection, Source, Stop};

impl Source {
    /// Runs `action` and shows it in the report as one call. Returns false if it rejected itself.
    pub(crate) fn run_rule(
        &mut self,
        number: usize,
        name: &str,
        action: impl FnOnce(&mut Self),
    ) -> bool {
        let (entries, nodes) = self.position();
        let outer = self.sampler.outer();
        let result = catch_unwind(AssertUnwindSafe(|| {
            // A rule that crashes before it draws is then cut short in here, and is still shown.
            self.tell_watcher();
            action(self);
        }));
        // Also after a panic: the failing step is the one that the reader most wants to see.
        if let Some(journal) = self.text_journal() {
            journal.add_step(entries, number, name, nodes - 1);
        }
        let Err(payload) = result else {
            self.tell_watcher();
            return true;
        };
        let Some(Stop::Rejected(Rejection::Assumption(_) | Rejection::Filter(_))) =
            payload.downcast_ref()
        else {
            resume_unwind(payload);
        };
        self.rejection = None;
        self.sampler.restore(outer);
        false
    }
}
