//! Finding the panic behind a failure that only says that another thread has panicked.
//!
//! Nothing tells which thread started which. So the panics of all other threads are noted, and a
//! case that fails in this way is blamed on one that happened while it ran. Such cases take turns,
//! or two properties that shrink at once would each be blamed for the other's threads.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use super::{Cause, Failure};

/// What the standard library and tokio say when another thread has panicked, or has vanished.
const ECHOES: [&str; 7] = [
    "a scoped thread panicked",
    "Any { .. }",
    "JoinError::Panic",
    "PoisonError",
    "RecvError",
    "SendError",
    "Disconnected",
];
const REMEMBERED: usize = 64;
/// How many milliseconds a case waits for its turn. The case before it may be waiting for this one.
const PATIENCE: u32 = 1000;

struct Log {
    count: u64,
    latest: VecDeque<Failure>,
    /// Panics with these causes are not printed, since the case whose turn it is will report them.
    expected: Vec<Cause>,
}

static LOG: Mutex<Log> =
    Mutex::new(Log { count: 0, latest: VecDeque::new(), expected: Vec::new() });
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
    log.count += 1;
    !is_expected
}

/// Whether a failure may only echo the panic of another thread. One that was resumed has no place.
pub(super) fn is_echo(failure: &Failure) -> bool {
    failure.cause == Cause::Panic(None) || ECHOES.iter().any(|echo| failure.message.contains(echo))
}

/// The panics of other threads, as one property sees them.
pub(super) struct Watch {
    /// How many there had been when the case began.
    before: u64,
    /// Those that have been blamed. If several threads panic, the first of these wins every time.
    known: Vec<Cause>,
    turn: Option<MutexGuard<'static, ()>>,
}

impl Watch {
    pub(super) fn new() -> Self {
        Self { before: log().count, known: Vec::new(), turn: None }
    }

    pub(super) fn take_turn(&mut self) {
        self.turn = (0..PATIENCE).find_map(|_| match TURN.try_lock() {
            Ok(turn) => Some(turn),
            Err(TryLockError::Poisoned(turn)) => Some(turn.into_inner()),
            Err(TryLockError::WouldBlock) => {
                thread::sleep(Duration::from_millis(1));
                None
            }
        });
        let mut log = log();
        self.before = log.count;
        log.expected.clone_from(&self.known);
    }

    pub(super) fn end_turn(&mut self) {
        log().expected.clear();
        self.turn = None;
    }

    /// The panic that `echo` stands for, if one has happened since the case began.
    pub(super) fn blame(&mut self, echo: &Failure) -> Option<Failure> {
        let log = log();
        let recent = log.latest.iter().rev().take((log.count - self.before) as usize);
        let is_quoted = |panic: &Failure| echo.message.contains(&panic.message);
        let suspects = recent.filter(|panic| echo.cause != Cause::Panic(None) || is_quoted(panic));
        let blamed = suspects.min_by_key(|panic| {
            let rank = self.known.iter().position(|known| *known == panic.cause);
            (
                is_echo(panic),
                !is_quoted(panic),
                rank.unwrap_or(usize::MAX),
                format!("{:?}", panic.cause),
            )
        })?;
        if self.turn.is_some() && !self.known.contains(&blamed.cause) {
            self.known.push(blamed.cause.clone());
        }
        Some(blamed.clone())
    }
}
