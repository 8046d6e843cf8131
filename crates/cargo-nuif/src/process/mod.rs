//! Child processes that cannot outlive their use, and the signals that concern them.

mod group;
mod signals;
pub(crate) mod usage;

pub(crate) use group::{Group, forbid_core_dumps};
pub(crate) use signals::Signals;
