//! Child processes. One is either [`run`] to its end, or watched as a [`Group`] that cannot outlive
//! its use.

mod foreground;
mod group;
mod pipe;
mod signals;
pub(crate) mod usage;
mod warden;

pub(crate) use foreground::{RunError, output_of, run};
pub(crate) use group::{Group, forbid_core_dumps};
pub(crate) use pipe::Pipe;
pub(crate) use signals::Signals;
pub(crate) use warden::Warden;
