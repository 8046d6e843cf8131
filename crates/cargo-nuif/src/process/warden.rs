//! A second process that cleans up after this one, should it be killed too abruptly to do so itself.
//!
//! The kernel's signal for the death of a parent would reach only a script, and not what the script
//! has started. Asking for it would also take a `fork` for each run, which is slow.

use std::io::{self, PipeWriter, Write as _};
use std::os::unix::process::CommandExt as _;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::{env, fs};

use rustix::process::Pid;

use super::group::{Group, kill_family};

/// What the warden is called in a list of processes. Killing `cargo-nuif` by name spares it.
const NAME: &str = "nuif-warden";

/// It reads a pipe, which ends when this process does, however that comes about.
pub(crate) struct Warden {
    // An orderly end kills it before its pipe closes, so that it does nothing.
    _process: Group,
    pipe: PipeWriter,
}

impl Warden {
    /// The warden will remove `directory`. It needs the /proc file system of Linux.
    pub(crate) fn start(directory: &Path) -> io::Result<Self> {
        let (reader, pipe) = io::pipe()?;
        let mut command = Command::new("/proc/self/exe");
        command.arg0(NAME).arg(directory).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { _process: Group::spawn(&mut command)?, pipe })
    }

    /// From now on the warden will kill these groups, and no others.
    pub(crate) fn guard<'a>(&self, groups: impl Iterator<Item = &'a Group>) {
        let ids: String = groups.map(|group| format!("{} ", group.id().as_raw_nonzero())).collect();
        // The work can go on without a warden.
        _ = (&self.pipe).write_all((ids + "\n").as_bytes());
    }

    /// If this process was started as a warden, it does that job and exits.
    pub(crate) fn serve_if_asked() {
        let mut arguments = env::args_os();
        if arguments.next().is_some_and(|name| name == NAME)
            && let Some(directory) = arguments.next()
        {
            let ids = io::stdin().lines().map_while(Result::ok).last().unwrap_or_default();
            let leaders = ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
            leaders.for_each(kill_family);
            _ = fs::remove_dir_all(directory);
            process::exit(0);
        }
    }
}
