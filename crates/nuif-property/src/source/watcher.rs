//! Following a case as it is recorded, so that one which crashes can be cut short the next time.

use std::fmt;

use super::{Entry, Rejection, Source};
use crate::tape::Node;

/// Is shown the case so far after each node, input and note, and says whether the case may go on.
pub(crate) struct Watcher(Box<MayGoOn>);

type MayGoOn = dyn FnMut(&[Node], &[Entry]) -> bool + Send + Sync;

impl Watcher {
    pub(crate) fn new(
        may_go_on: impl FnMut(&[Node], &[Entry]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(may_go_on))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

impl Source {
    pub(crate) fn watch(&mut self, watcher: Option<Watcher>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.watcher = watcher;
        }
    }

    #[inline]
    pub(super) fn tell_watcher(&mut self) {
        if let Some(recorder) = &mut self.recorder
            && let Some(Watcher(may_go_on)) = &mut recorder.watcher
            && !may_go_on(&recorder.tape, &recorder.journal.entries)
        {
            self.abandon(Rejection::Misfit);
        }
    }
}
