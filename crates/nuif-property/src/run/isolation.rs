//! Which cases run in a worker, and within what limits.

use std::time::Duration;

use super::Runner;
use super::runner::Task;
use super::session::Session;
use crate::execute::Confinement;
use crate::isolate::Worker;
use crate::units::{size_text, time_text};

/// What is unset is left to a stored crash, and then to the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Isolation {
    pub(super) is_wanted: Option<bool>,
    pub(super) timeout: Option<Duration>,
    pub(super) memory: Option<u64>,
}

/// Only the attribute can isolate, since a worker must be able to start the property again by name.
#[doc(hidden)]
impl Runner {
    pub fn isolate(mut self) -> Self {
        self.isolation.is_wanted = Some(true);
        self
    }

    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.isolation.timeout = Some(timeout);
        self.isolate()
    }

    pub fn memory(mut self, bytes: u64) -> Self {
        self.isolation.memory = Some(bytes);
        self.isolate()
    }
}

impl Runner {
    fn worker(&self, fallback: Confinement) -> Option<Worker> {
        let Isolation { timeout, memory, .. } = self.isolation;
        let (timeout, memory) =
            (timeout.unwrap_or(fallback.timeout), memory.unwrap_or(fallback.memory));
        Some(Worker::new(self.test?.name(), Confinement { timeout, memory }))
    }

    pub(super) fn own_worker(&self) -> Option<Worker> {
        let is_wanted = match self.task {
            Task::Explore(..) => true,
            // A fuzzer's crash may well be an abort.
            Task::Import(_) => self.isolation.is_wanted.unwrap_or(cfg!(unix)),
            _ => self.isolation.is_wanted == Some(true),
        };
        self.worker(Confinement::default()).filter(|_| is_wanted)
    }
}

impl Session<'_> {
    /// Gives a stored crash a worker to itself, unless isolation is turned off.
    pub(super) fn confined(&mut self, stored: Option<Confinement>, replay: impl FnOnce(&mut Self)) {
        let stored =
            stored.filter(|_| cfg!(unix) && self.runner.isolation.is_wanted != Some(false));
        let Some(worker) = stored.and_then(|limits| self.runner.worker(limits)) else {
            return replay(self);
        };
        let outer = self.executor.worker.replace(worker);
        replay(self);
        self.executor.worker = outer;
    }

    pub(super) fn confinement(&self) -> Option<Confinement> {
        self.executor.worker.as_ref().map(|worker| worker.confinement)
    }

    /// The variables that put a replay under the same limits, each with a space after it.
    pub(super) fn isolation_settings(&self) -> String {
        let Some(Confinement { timeout, memory }) = self.confinement() else {
            return String::new();
        };
        let mut settings = "NUIF_ISOLATE=1 ".to_owned();
        if timeout != Confinement::default().timeout {
            settings += &format!("NUIF_TIMEOUT={} ", time_text(timeout));
        }
        if memory != Confinement::default().memory {
            settings += &format!("NUIF_MEMORY={} ", size_text(memory));
        }
        settings
    }
}
