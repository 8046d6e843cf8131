//! Without Unix no worker can start, and the rest of the crate works as it does there.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub(crate) use std::net::TcpStream as Socket;

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "isolation needs Unix"))
}

pub(crate) fn spawn(_: Command, _: Duration) -> io::Result<(Child, Socket)> {
    unsupported()
}

pub(crate) fn adopt_socket() -> io::Result<Socket> {
    unsupported()
}

pub(crate) fn limit_resources(_: u64) -> io::Result<()> {
    unsupported()
}

pub(crate) fn has_exited(_: &Child) -> bool {
    true
}

pub(crate) fn kill_group(_: u32) {}

pub(crate) fn signal_of(_: ExitStatus) -> Option<String> {
    None
}
