//! One search on several threads.
//!
//! Cases are planned and judged in their order, under a lock, and only run side by side. So the
//! search is the one that a single thread would make.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem};

use super::attempt::{Outcome, attempt};
use super::planner::Case;
use super::referee::Referee;
use super::{Ending, Interest, Search, Statistics};
use crate::case::{Draws, Executor};
use crate::source::Observations;
use crate::supply::{Domain, History, SharedHistory, Trail};

pub(crate) struct Crew {
    state: Mutex<State>,
    has_changed: Condvar,
    history: Arc<SharedHistory>,
    interest: Option<Interest>,
}

struct State {
    referee: Referee,
    /// By their index. They wait for the cases before them.
    finished: BTreeMap<u64, Finished>,
    judged: u64,
    ending: Option<Ending>,
}

struct Finished {
    case: Case,
    outcome: Outcome,
    observations: Observations,
    trail: Trail,
    /// What was left of the domain, if the case is in the history already.
    added: Option<Domain>,
}

impl fmt::Debug for Crew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crew").finish_non_exhaustive()
    }
}

/// Ends the search when a thread leaves it, so that none waits for a thread that has panicked.
struct Leaving<'a>(&'a Crew);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.lock().ending.get_or_insert(Ending::Budget);
        self.0.history.close();
        self.0.has_changed.notify_all();
    }
}

impl Crew {
    pub(crate) fn new(search: Search, draws: Draws) -> Self {
        let state = State {
            referee: Referee::new(&search, draws),
            finished: BTreeMap::new(),
            judged: 0,
            ending: None,
        };
        Self {
            state: Mutex::new(state),
            has_changed: Condvar::new(),
            history: Arc::default(),
            interest: search.interest,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs cases on the calling thread until the search has ended.
    pub(crate) fn work(&self, executor: &mut Executor) {
        let _leaving = Leaving(self);
        executor.source().guide().history = History::Shared(Arc::clone(&self.history));
        let mut finished = None;
        while let Some(case) = self.exchange(finished.take()) {
            let (mut trail, mut added) = Default::default();
            let outcome = attempt(executor, &case, self.interest.as_ref(), |guide| {
                (trail, added) = (guide.take_trail(), guide.added)
            });
            let observations = mem::take(&mut executor.source().observations);
            finished = Some(Finished { case, outcome, observations, trail, added });
        }
        executor.source().guide().history = History::default();
    }

    /// Hands in a case and waits for the next.
    fn exchange(&self, finished: Option<Finished>) -> Option<Case> {
        let mut state = self.lock();
        state.finished.extend(finished.map(|it| (it.case.seed.index, it)));
        let stale = self.judge_finished(&mut state);
        self.has_changed.notify_all();
        if stale.is_some() {
            return stale;
        }
        while state.ending.is_none() {
            match state.referee.next_case() {
                None if state.referee.under_way() > 0 => {
                    state = self.has_changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                }
                next => return next,
            }
        }
        None
    }

    /// Judges the cases whose turn it is. Stops at one that is stale, and gives it to be run again.
    fn judge_finished(&self, state: &mut State) -> Option<Case> {
        while state.ending.is_none() {
            let Finished { case, outcome, observations, trail, added } =
                state.finished.remove(&state.judged)?;
            let Some(domain) = added.or_else(|| self.history.add(state.judged, &trail)) else {
                return Some(case);
            };
            state.ending = state.referee.judge(&case, outcome, &observations, domain).break_value();
            state.judged += 1;
        }
        None
    }

    /// The result, once every thread has left.
    pub(crate) fn finish(&self) -> (Statistics, Ending) {
        let mut state = self.lock();
        (state.referee.finish(), state.ending.take().unwrap_or(Ending::Budget))
    }
}
