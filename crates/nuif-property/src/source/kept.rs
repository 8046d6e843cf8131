//! Values that are stored as themselves, and read back in place of generated ones.

use super::Source;
use super::journal::{Detail, Journal, Kept};
use super::stop::Rejection;
use crate::fixture::Format;
use crate::tape::Kind;

impl Source {
    pub(crate) fn keep<T>(
        &mut self,
        format: &dyn Format<T>,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.open(Kind::Kept);
        let value = if self.journal().is_some_and(|journal| !journal.is_keeping) {
            let value = self.load(format).unwrap_or_else(|| self.generate_whole(generate));
            if let Some(journal) = self.journal() {
                journal.add_kept(format, &value);
            }
            value
        } else {
            generate(self)
        };
        self.depth = outer;
        value
    }

    fn generate_whole<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        self.set_keeping(true);
        let value = generate(self);
        self.set_keeping(false);
        value
    }

    fn set_keeping(&mut self, is_keeping: bool) {
        if let Some(journal) = self.journal() {
            journal.is_keeping = is_keeping;
        }
    }

    fn load<T>(&mut self, format: &dyn Format<T>) -> Option<T> {
        let recorder = self.recorder.as_mut()?;
        let files = recorder.journal.fixtures.pop_front()?;
        recorder.plan.skip_children(self.depth);
        match format.load(&files) {
            Ok(value) => Some(value),
            Err(error) => {
                recorder.journal.load_error = Some(error.to_string());
                self.abandon(Rejection::Misfit)
            }
        }
    }
}

impl Journal {
    fn add_kept<T>(&mut self, format: &dyn Format<T>, value: &T) {
        if self.detail < Detail::Summaries {
            return;
        }
        let files = (self.detail >= Detail::Text).then(|| {
            let provenance = self.origin.provenance(self.kept.len());
            format.save(value, &provenance).map_err(|error| error.to_string())
        });
        self.kept.push(Kept { summary: format.summarize(value), files, reducer: format.reducer() });
    }
}
