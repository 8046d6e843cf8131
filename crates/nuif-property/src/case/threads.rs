//! Finding the panic behind a failure that only says that another thread has panicked.
//!
//! Nothing tells which thread started which. So the panics of all other threads are noted, and a
//! case that fails in this way is blamed on those that happen each time that it runs. Such cases
//! take turns, or two properties that shrink at once would each be blamed for the other's threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use super::{Cause, Failure};

/// What the standard library and tokio say of another thread's panic. They add nothing to it.
const ECHOES: [&str; 3] = ["a scoped thread panicked", "Any { .. }", "JoinError::Panic"];
/// Words of failures that often follow from such a panic, but may have a cause of their own.
const HINTS: [&str; 9] = [
    "panicked",
    ".join()",
    "PoisonError",
    "poisoned lock",
    "RecvError",
    "SendError",
    "Disconnected",
    "closed channel",
    "channel closed",
];
const REMEMBERED: usize = 64;
/// How many milliseconds a case waits for its turn. The case before it may be waiting for this one.
const PATIENCE: u32 = 1000;

struct Log {
    latest: VecDeque<Failure>,
    /// Panics with these causes are not printed, since the case whose turn it is will report them.
    expected: Vec<Cause>,
}

static LOG: Mutex<Log> = Mutex::new(Log { latest: VecDeque::new(), expected: Vec::new() });
/// How many panics there have been. It only changes while the log is locked.
static COUNT: AtomicU64 = AtomicU64::new(0);
static TURN: Mutex<()> = Mutex::new(());

fn log() -> MutexGuard<'static, Log> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes the panic of a thread that runs no case, and says whether it should be printed. That of
/// another test always is, and the harness names the threads of tests.
pub(super) fn note(panic: Failure) -> bool {
    let mut log = log();
    let is_expected = log.expected.contains(&panic.cause) && thread::current().name().is_none();
    if log.latest.len() == REMEMBERED {
        log.latest.pop_front();
    }
    log.latest.push_back(panic);
    COUNT.fetch_add(1, Relaxed);
    !is_expected
}

/// Whether a failure only repeats the panic of another thread. One that was resumed has no place.
pub(super) fn is_echo(failure: &Failure) -> bool {
    failure.cause == Cause::Panic(None) || ECHOES.iter().any(|echo| failure.message.contains(echo))
}

fn may_follow_a_panic(failure: &Failure) -> bool {
    is_echo(failure) || HINTS.iter().any(|hint| failure.message.contains(hint))
}

/// The panics of other threads, as one property sees them.
pub(super) struct Watch {
    /// How many there had been when the case began.
    before: u64,
    /// Those that came again when their case was repeated, and so are not from another test.
    pub(super) known: Vec<Cause>,
    turn: Option<MutexGuard<'static, ()>>,
}

impl Watch {
    pub(super) fn new() -> Self {
        Self { before: COUNT.load(Relaxed), known: Vec::new(), turn: None }
    }

    /// Starts a case, which `takes_turns` once its property has failed on a thread.
    pub(super) fn begin(&mut self, takes_turns: bool) {
        if takes_turns {
            self.take_turn();
        }
        self.before = COUNT.load(Relaxed);
    }

    fn take_turn(&mut self) {
        self.turn = (0..PATIENCE).find_map(|_| match TURN.try_lock() {
            Ok(turn) => Some(turn),
            Err(TryLockError::Poisoned(turn)) => Some(turn.into_inner()),
            Err(TryLockError::WouldBlock) => {
                thread::sleep(Duration::from_millis(1));
                None
            }
        });
        log().expected.clone_from(&self.known);
    }

    pub(super) fn end_turn(&mut self) {
        if let Some(_turn) = self.turn.take() {
            log().expected.clear();
        }
    }

    /// The distinct panics since the case began that `failure` may be an echo of.
    pub(super) fn suspects(&self, failure: &Failure) -> Vec<Failure> {
        if !may_follow_a_panic(failure) {
            return Vec::new();
        }
        let log = log();
        let recent = log.latest.iter().rev().take((COUNT.load(Relaxed) - self.before) as usize);
        let mut suspects: Vec<Failure> = recent.cloned().collect();
        if !suspects.iter().all(may_follow_a_panic) {
            suspects.retain(|panic| !may_follow_a_panic(panic));
        }
        if failure.cause == Cause::Panic(None) {
            suspects.retain(|panic| panic.message == failure.message);
        }
        // Threads panic in any order, and a report should not.
        suspects.sort_by_cached_key(|panic| format!("{:?} {}", panic.cause, panic.message));
        suspects.dedup_by(|one, other| one.cause == other.cause);
        suspects
    }
}
