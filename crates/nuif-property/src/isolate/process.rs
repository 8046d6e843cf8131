//! One worker process, as the test sees it: requests go out, and an answer or a crash comes back.

use std::io::{self, ErrorKind, Read as _, Write as _};
use std::process::{Child, Command};
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};
use std::{env, fs};

use super::WORKER_VARIABLE;
use super::output::{Output, temporary_file};
use crate::board::{Board, Slot};
use crate::execute::Crash;
use crate::sys::{self, Socket};
use crate::wire::Wire;

/// How often a silent worker is looked at.
const TICK: Duration = Duration::from_millis(20);
/// The time to start is no case's fault, so it has a limit of its own.
const START: Duration = Duration::from_secs(120);

pub(super) struct Process {
    child: Child,
    socket: Socket,
    memory: Box<dyn AsRef<[AtomicU64]>>,
    pub(super) output: Output,
}

/// A message after its length.
pub(super) fn frame(message: &impl Wire) -> Vec<u8> {
    let mut bytes = vec![0; 8];
    message.put(&mut bytes);
    let len = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&len.to_ne_bytes());
    bytes
}

impl Process {
    pub(super) fn start(test: &str, memory_cap: u64) -> io::Result<Self> {
        let (file, path) = temporary_file()?;
        let greeted = Self::spawn(test, &file).and_then(|mut process| {
            let greeting = (path.clone(), memory_cap);
            match process.ask::<bool>(&greeting, START) {
                Ok(_) => Ok(process),
                Err(_) => Err(io::Error::other(format!("it printed:\n{}", process.output.tail()))),
            }
        });
        let _ = fs::remove_file(path);
        greeted
    }

    fn spawn(test: &str, shared: &fs::File) -> io::Result<Self> {
        let memory = Box::new(sys::share_memory(shared, Board::WORDS)?);
        let output = Output::new()?;
        let mut command = Command::new(env::current_exe()?);
        // With one thread, libtest would run the test on the main one, whose stack is larger.
        command.args(["--exact", test, "--nocapture", "--include-ignored", "--test-threads=2"]);
        command.env(WORKER_VARIABLE, test).stdout(output.writer()?).stderr(output.writer()?);
        let (child, socket) = sys::spawn(command)?;
        let process = Self { child, socket, memory, output };
        process.socket.set_read_timeout(Some(TICK))?;
        Ok(process)
    }

    pub(super) fn board(&self) -> Board<'_> {
        Board((*self.memory).as_ref())
    }

    /// Waits for the answer for as long as no one case takes `timeout`. After an error the process is
    /// dead, and its board and output can still be read.
    pub(super) fn ask<A: Wire>(
        &mut self,
        request: &impl Wire,
        timeout: Duration,
    ) -> Result<A, Crash> {
        self.board().clear();
        self.output.clear();
        // If this fails, the worker is gone, and reading will say how.
        let _ = self.socket.write_all(&frame(request));
        let mut bytes = Vec::new();
        let (mut begun, mut waited) = (0, Duration::ZERO);
        loop {
            let started = Instant::now();
            let wanted = bytes.first_chunk().map_or(8, |len| 8 + u64::from_ne_bytes(*len));
            match (&self.socket).take(wanted - bytes.len() as u64).read_to_end(&mut bytes) {
                Ok(_) if (bytes.len() as u64) < wanted => return Err(self.bury()),
                Ok(_) if wanted == 8 => continue,
                Ok(_) => return A::take(&mut &bytes[8..]).ok_or_else(|| self.bury()),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                Err(_) => return Err(self.bury()),
            }
            if !matches!(self.child.try_wait(), Ok(None)) {
                return Err(self.bury());
            }
            // Time that this process spent suspended does not count against the case.
            waited += started.elapsed().min(4 * TICK);
            if std::mem::replace(&mut begun, self.board().get(Slot::Begun)) != begun {
                waited = Duration::ZERO;
            }
            if waited >= timeout {
                self.bury();
                return Err(Crash::Hang);
            }
            self.output.bound();
        }
    }

    /// Ends the process and its children, and says what ended it.
    fn bury(&mut self) -> Crash {
        sys::kill_group(self.child.id());
        let status = self.child.wait().ok();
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

/// Enough to look past a backtrace.
const LAST_LINES: usize = 400;

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            sys::kill_group(self.child.id());
            let _ = self.child.wait();
        }
    }
}
