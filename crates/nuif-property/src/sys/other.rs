//! Without Unix no worker can start, and the rest of the crate works as it does there.

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicU64;

pub(crate) use std::net::TcpStream as Socket;

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "isolation needs Unix"))
}

pub(crate) fn spawn(_: Command) -> io::Result<(Child, Socket)> {
    unsupported()
}

pub(crate) fn adopt_socket() -> io::Result<Socket> {
    unsupported()
}

pub(crate) fn confine(_: u64) -> io::Result<()> {
    unsupported()
}

pub(crate) fn share_memory(_: &File, _: usize) -> io::Result<Vec<AtomicU64>> {
    unsupported()
}

pub(crate) fn kill_group(_: u32) {}

pub(crate) fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}

pub(crate) fn signal_name(_: i32) -> Option<&'static str> {
    None
}
