//! All that isolation needs from the operating system.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod platform;

pub(crate) use platform::{
    Socket, adopt_socket, has_exited, kill_group, limit_resources, signal_of, spawn,
};
