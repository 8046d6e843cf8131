//! The cases that a search has run, whether it has one thread or several.
//!
//! Threads add their cases in the order of the search. One that was steered before an earlier case was
//! added may prove to have entered a spent node. It is then stale, and is run again. Any other is
//! just the case that one thread would have run, since a node that was spent stays so.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::seen::{Domain, Seen, Trail};

#[derive(Debug)]
pub(crate) enum History {
    Own(Seen),
    Shared(Arc<SharedHistory>),
}

impl Default for History {
    fn default() -> Self {
        Self::Own(Seen::default())
    }
}

impl History {
    #[inline]
    pub(super) fn read<T>(&self, read: impl FnOnce(&Seen) -> T) -> T {
        match self {
            Self::Own(seen) => read(seen),
            Self::Shared(shared) => read(&shared.lock().seen),
        }
    }

    /// Whether a case before the one with this index has yet to be added.
    #[inline]
    pub(super) fn is_behind(&self, index: u64) -> bool {
        matches!(self, Self::Shared(shared) if shared.lock().turn < index)
    }
}

#[derive(Debug, Default)]
pub(crate) struct SharedHistory {
    state: Mutex<State>,
    has_moved: Condvar,
}

#[derive(Debug, Default)]
struct State {
    seen: Seen,
    /// The index of the case to be added next.
    turn: u64,
    is_closed: bool,
}

impl SharedHistory {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the case with this index once it is its turn. Gives `None` if the case is stale.
    pub(crate) fn add(&self, index: u64, trail: &Trail) -> Option<Domain> {
        let state = self.has_moved.wait_while(self.lock(), |it| it.turn < index && !it.is_closed);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.is_closed || (trail.may_be_stale && state.seen.has_spent(trail)) {
            return None;
        }
        state.seen.add(trail);
        state.turn += 1;
        self.has_moved.notify_all();
        Some(state.seen.domain())
    }

    /// Ends the wait of the cases whose turn will never come.
    pub(crate) fn close(&self) {
        self.lock().is_closed = true;
        self.has_moved.notify_all();
    }
}
