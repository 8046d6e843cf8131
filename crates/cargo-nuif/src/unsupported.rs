//! Stands in for the subcommands that need Unix's process groups.

use std::ffi::OsString;

use crate::{Status, print};

pub(crate) type Reduce = Unsupported;
pub(crate) type Isolate = Unsupported;
pub(crate) type List = Unsupported;
pub(crate) type Cases = Unsupported;
pub(crate) type Explore = Unsupported;
pub(crate) type Import = Unsupported;

/// Available on Unix only
#[derive(clap::Args)]
pub(crate) struct Unsupported {
    #[arg(hide = true, allow_hyphen_values = true)]
    _arguments: Vec<OsString>,
}

impl Unsupported {
    pub(crate) fn run(&self) -> Status {
        print::error("this subcommand runs on Unix only; on Windows, use WSL")
    }
}
