//! Requests to stop, and sleeping until something happens.

use std::io::{self, Read as _};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{mem, ptr};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

use super::Pipe;

/// Turns the signals that would end this process into a flag, so that it can clean up first.
pub(crate) struct Signals {
    is_interrupted: Arc<AtomicBool>,
    /// Gets a byte for each signal, so that none is missed between a check and a sleep.
    alarm: UnixStream,
}

impl Signals {
    /// The handlers stay for the life of the process.
    pub(crate) fn listen() -> io::Result<Self> {
        let is_interrupted = Arc::default();
        let (alarm, bell) = UnixStream::pair()?;
        alarm.set_nonblocking(true)?;
        let hangup = (!is_under_nohup()).then_some(SIGHUP);
        for signal in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup) {
            flag::register(signal, Arc::clone(&is_interrupted))?;
            low_level::pipe::register(signal, bell.try_clone()?)?;
        }
        low_level::pipe::register(SIGCHLD, bell)?;
        Ok(Self { is_interrupted, alarm })
    }

    /// Whether Ctrl-C, SIGTERM or the like has arrived.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// Sleeps until a child ends, an interruption arrives, a pipe can be read or `limit` is up.
    pub(crate) fn sleep<'a>(
        &'a self,
        pipes: impl Iterator<Item = &'a Pipe>,
        limit: Duration,
    ) -> io::Result<()> {
        let mut sources = vec![PollFd::new(&self.alarm, PollFlags::IN)];
        sources.extend(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        match poll(&mut sources, Timespec::try_from(limit).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {
                _ = (&self.alarm).read(&mut [0; 256]);
                Ok(())
            }
            Err(error) => Err(error.into()),
        }
    }
}

#[expect(unsafe_code, reason = "no safe wrapper reads a signal's action without setting it")]
fn is_under_nohup() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
