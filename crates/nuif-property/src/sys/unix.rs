#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd as _, AsRawFd as _, OwnedFd};
use std::os::unix::process::{CommandExt as _, ExitStatusExt as _};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicU64;

pub(crate) use std::os::unix::net::UnixStream as Socket;

/// Starts a process in a group of its own, with a socket as its standard input.
pub(crate) fn spawn(mut command: Command) -> io::Result<(Child, Socket)> {
    let (ours, theirs) = Socket::pair()?;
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

/// Caps how much more memory this process may ask for, and turns its core dumps off.
pub(crate) fn confine(memory: u64) -> io::Result<()> {
    let memory = memory.saturating_add(reserved_memory().unwrap_or(0));
    for (resource, wanted) in [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_DATA, memory)] {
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

pub(crate) fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal()
}

pub(crate) fn signal_name(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        _ => return None,
    })
}

/// The words of a file, as all processes that map it see them.
pub(crate) fn share_memory(
    file: &File,
    words: usize,
) -> io::Result<impl AsRef<[AtomicU64]> + use<>> {
    let len = words * size_of::<u64>();
    file.set_len(len as u64)?;
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: a new mapping at an address of the kernel's choice overlaps nothing.
    match unsafe {
        libc::mmap(std::ptr::null_mut(), len, access, libc::MAP_SHARED, file.as_raw_fd(), 0)
    } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        start => Ok(Mapping { start: start.cast(), words }),
    }
}

struct Mapping {
    start: *mut AtomicU64,
    words: usize,
}

impl AsRef<[AtomicU64]> for Mapping {
    fn as_ref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is this long, starts on a page and is only ever used through atomics.
        unsafe { std::slice::from_raw_parts(self.start, self.words) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: every slice of the mapping borrowed `self`.
        unsafe { libc::munmap(self.start.cast(), self.words * size_of::<u64>()) };
    }
}

fn checked(status: libc::c_int) -> io::Result<()> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
