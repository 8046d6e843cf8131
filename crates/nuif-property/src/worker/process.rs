//! One worker process, as the test sees it: messages go out, and an answer or a crash comes back.

use std::io::{self, ErrorKind, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::{Message, frame};
use super::output::Output;
use super::sys::{self, Socket};
use crate::board::{Board, Slot};
use crate::case::{Crash, Fallible, WorkerError};

/// Names the test that a process is the worker of.
pub(crate) const WORKER_VARIABLE: &str = "NUIF_WORKER";
/// The path of its board. A message could not hold one that is not Unicode.
pub(super) const BOARD_VARIABLE: &str = "NUIF_WORKER_BOARD";

/// The test that a worker runs, or why that test cannot be started a second time.
pub(crate) type TestName = Result<&'static str, &'static str>;

/// How often a silent worker is looked at.
const TICK: Duration = Duration::from_millis(20);
/// The time before a case has begun is not its fault, so that has a limit of its own.
const START: Duration = Duration::from_secs(120);
/// How long a worker may take to write its coverage profile and exit.
const QUIT: Duration = Duration::from_secs(10);
/// How much of a dead worker's output is searched for its last words. A backtrace may follow them.
const LAST_LINES: usize = 400;

/// The file of this program, as it was when a property first wanted a worker.
pub(super) static PROGRAM: LazyLock<io::Result<(PathBuf, Version)>> =
    LazyLock::new(|| env::current_exe().and_then(|path| Ok((path.clone(), version(&path)?))));

/// A file's length and time of change.
type Version = (u64, SystemTime);

fn version(path: &Path) -> io::Result<Version> {
    fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?)))
}

/// A binary that has been built again may hold other code, or another property of the same name.
fn unchanged_program() -> Fallible<&'static Path> {
    match &*PROGRAM {
        Ok((path, first)) if version(path).is_ok_and(|now| now == *first) => Ok(path),
        Ok(_) => Err(not_started("the test binary has been replaced or removed during this run")),
        Err(error) => Err(not_started(format_args!("the test binary cannot be found: {error}"))),
    }
}

fn not_started(cause: impl std::fmt::Display) -> WorkerError {
    WorkerError(format!("cannot start a worker: {cause}"))
}

pub(super) fn no_temporary_file(error: io::Error) -> WorkerError {
    let directory = env::temp_dir();
    WorkerError(format!("a worker cannot write to {} (see TMPDIR): {error}", directory.display()))
}

/// How long a case may take.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub(super) timeout: Duration,
    /// How much longer its first run may take, if a second then keeps to the timeout.
    pub(super) grace: Duration,
}

pub(super) struct Process {
    /// `None` once it has been reaped, since its number may then belong to another process.
    child: Option<Child>,
    socket: Socket,
    pub(super) board: Board,
    pub(super) output: Output,
    /// See [`News::of`](super::message::News::of).
    pub(super) sent: Option<(u64, usize)>,
    /// How long the last case that passed its timeout went on.
    overdue: Duration,
}

impl Process {
    pub(super) fn start(test: TestName, memory_cap: u64) -> Fallible<Self> {
        let test = test.map_err(not_started)?;
        let (file, path) = tempfile::NamedTempFile::new().map_err(no_temporary_file)?.into_parts();
        let board = Board::create(file).map_err(no_temporary_file)?;
        let output = Output::new().map_err(no_temporary_file)?;
        output.check_room().map_err(no_temporary_file)?;

        let mut command = Command::new(unchanged_program()?);
        // With one thread, libtest would run the test on the main one, whose stack is larger.
        command.args(["--exact", test, "--nocapture", "--include-ignored", "--test-threads=2"]);
        command.env(WORKER_VARIABLE, test).env(BOARD_VARIABLE, &path);
        command.stdout(output.writer().map_err(not_started)?);
        command.stderr(output.writer().map_err(not_started)?);
        let (child, socket) = sys::spawn(command, TICK).map_err(not_started)?;
        let mut process =
            Self { child: Some(child), socket, board, output, sent: None, overdue: Duration::ZERO };
        let cause =
            match process.ask(&memory_cap, Patience { timeout: START, grace: Duration::ZERO }) {
                Ok(()) => return unchanged_program().map(|_| process),
                Err(Crash::Hang) => {
                    "it never reached the property; does it wait for a lock that this test holds?"
                        .to_owned()
                }
                Err(crash) => crash.name(),
            };
        Err(not_started(format_args!("{cause}\nit printed:\n{}", process.output.tail())))
    }

    /// Waits for the answer for as long as no one case takes too long. After an error the process is
    /// dead, and its board and output can still be read.
    pub(super) fn ask<A: DeserializeOwned>(
        &mut self,
        message: &impl Serialize,
        Patience { timeout, grace }: Patience,
    ) -> Result<A, Crash> {
        self.board.clear();
        self.output.clear();
        // If this fails, the worker is gone, and reading will say how.
        let _ = self.socket.write_all(&frame(message));
        let mut bytes = Vec::new();
        let (mut running, mut waited) = ([0, 0], Duration::ZERO);
        loop {
            let started = Instant::now();
            let wanted = bytes.first_chunk().map_or(8, |len| 8 + u64::from_ne_bytes(*len));
            match (&self.socket).take(wanted - bytes.len() as u64).read_to_end(&mut bytes) {
                Ok(_) if (bytes.len() as u64) < wanted => return Err(self.crash()),
                Ok(_) if wanted == 8 => continue,
                Ok(_) => return ciborium::from_reader(&bytes[8..]).map_err(|_| self.crash()),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                Err(_) => return Err(self.crash()),
            }
            if self.child.as_ref().is_none_or(sys::has_exited) {
                return Err(self.crash());
            }
            // Time that this process spent suspended does not count against the case.
            waited += started.elapsed().min(4 * TICK);
            let [begun, repeated] = [Slot::Begun, Slot::Repeated].map(|slot| self.board.get(slot));
            if std::mem::replace(&mut running, [begun, repeated]) != running {
                waited = Duration::ZERO;
            }
            let is_first_run = begun > 0 && repeated != begun;
            if is_first_run && waited >= timeout && waited < timeout.saturating_add(grace) {
                self.board.set(Slot::Overdue, begun);
                self.overdue = waited;
            } else if waited >= if begun == 0 { START } else { timeout } {
                self.kill();
                return Err(Crash::Hang);
            }
            self.output.bound();
        }
    }

    /// About how long set-up took, if the last request met some that outlasted the timeout.
    pub(super) fn set_up(&self) -> Option<Duration> {
        (self.board.get(Slot::Repeated) > 0).then_some(self.overdue)
    }

    /// Ends the process and its children. They are signalled before the leader is reaped.
    fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        sys::kill_group(child.id());
        child.wait().ok()
    }

    /// Says what ended a process that no longer answers.
    fn crash(&mut self) -> Crash {
        let status = self.kill();
        let output = self.output.tail();
        // The runtime's last words are all that tells these two from other aborts.
        let says =
            |words: &str| output.lines().rev().take(LAST_LINES).any(|line| line.contains(words));
        match status.and_then(sys::signal_of) {
            Some(_) if says("has overflowed its stack") => Crash::StackOverflow,
            Some(_) if says("memory allocation of ") => Crash::Memory,
            Some(signal) => Crash::Signal(signal),
            None => Crash::Exit(status.and_then(|status| status.code()).unwrap_or(-1)),
        }
    }
}

impl Drop for Process {
    /// A worker that exits by itself writes its profile for tools such as cargo-llvm-cov.
    fn drop(&mut self) {
        if self.child.is_some() {
            // There is no answer, so this returns when the process has ended.
            let _ =
                self.ask::<()>(&Message::Quit, Patience { timeout: QUIT, grace: Duration::ZERO });
        }
    }
}
