#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd as _, AsRawFd as _, OwnedFd};
use std::os::unix::process::{CommandExt as _, ExitStatusExt as _};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::Duration;

pub(crate) use std::os::unix::net::UnixStream as Socket;

/// Starts a process in a group of its own, with a socket as its standard input. A read of our end
/// waits for at most `tick`.
pub(crate) fn spawn(mut command: Command, tick: Duration) -> io::Result<(Child, Socket)> {
    // Darwin marks a new socket close-on-exec in a second step. A worker that another test started
    // in between would inherit it, and keep it open.
    static SPAWNING: Mutex<()> = Mutex::new(());
    let _guard = SPAWNING.lock();
    let (ours, theirs) = Socket::pair()?;
    // Darwin refuses this once the other end is closed.
    ours.set_read_timeout(Some(tick))?;
    Ok((command.stdin(OwnedFd::from(theirs)).process_group(0).spawn()?, ours))
}

/// Takes the socket of [`spawn`], so that neither a test nor its children can read from it.
pub(crate) fn adopt_socket() -> io::Result<Socket> {
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    // SAFETY: both descriptors are open, and standard input stays so.
    checked(unsafe { libc::dup2(nothing.as_raw_fd(), libc::STDIN_FILENO) })?;
    Ok(socket.into())
}

/// Turns the core dumps of this process off, and caps how much more memory it may ask for.
pub(crate) fn limit_resources(memory: u64) -> io::Result<()> {
    let memory = memory.saturating_add(reserved_memory().unwrap_or(0));
    // Darwin counts all the address space in use against the cap, which is hundreds of gigabytes.
    let cap = cfg!(not(target_vendor = "apple")).then_some((libc::RLIMIT_DATA, memory));
    for (resource, wanted) in [(libc::RLIMIT_CORE, 0)].into_iter().chain(cap) {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` outlives the call.
        checked(unsafe { libc::getrlimit(resource, &mut limit) })?;
        limit.rlim_cur = limit.rlim_cur.min(wanted as libc::rlim_t);
        // SAFETY: as above.
        checked(unsafe { libc::setrlimit(resource, &limit) })?;
    }
    Ok(())
}

/// A sanitizer has reserved terabytes before any case runs.
fn reserved_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmData:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// Kills the group that this process leads.
pub(crate) fn kill_group(leader: u32) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

/// Unlike `try_wait`, this does not reap the child, so its group can still be signalled safely.
pub(crate) fn has_exited(child: &Child) -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: zeros are a valid `siginfo_t`.
    let mut info: libc::siginfo_t = unsafe { std::mem::zeroed() };
    // SAFETY: `info` outlives the call.
    let status = unsafe { libc::waitid(libc::P_PID, child.id() as libc::id_t, &mut info, options) };
    // Darwin also reports a child that is only stopped.
    status < 0 || matches!(info.si_code, libc::CLD_EXITED | libc::CLD_KILLED | libc::CLD_DUMPED)
}

/// The name of the signal that ended a process, if one did.
pub(crate) fn signal_of(status: ExitStatus) -> Option<String> {
    let name = match status.signal()? {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        number => return Some(format!("signal {number}")),
    };
    Some(name.to_owned())
}

fn checked(status: libc::c_int) -> io::Result<()> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
