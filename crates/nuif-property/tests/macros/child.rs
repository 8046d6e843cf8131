//! Running a property of this binary in a child process, to read its report.

use std::env;
use std::process::Command;

const MARK: &str = "IS_CHILD_OF_A_TEST";

/// The command that runs the ignored test of this name.
pub(crate) fn command(test: &str) -> Command {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--ignored", "--exact", "--nocapture", test]);
    child.env(MARK, "1").env("RUST_BACKTRACE", "0");
    child
}

/// Properties that fail on purpose do so only in a child, so that `--include-ignored` passes.
pub(crate) fn may_fail() -> bool {
    env::var_os(MARK).is_some()
}
