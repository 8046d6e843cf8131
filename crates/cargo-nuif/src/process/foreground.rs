//! Commands that are waited for. They share our process group, so Ctrl-C reaches them.

use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Output};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("cannot run {0}: {1}")]
    Start(PathBuf, io::Error),
    #[error("{program} failed ({status})\n{output}")]
    Failed { program: PathBuf, status: ExitStatus, output: String },
}

/// Captures each stream that the command does not send elsewhere.
pub(crate) fn run(command: &mut Command) -> Result<Output, RunError> {
    command.output().map_err(|cause| RunError::Start(command.get_program().into(), cause))
}

/// The standard output of a command that has to succeed.
pub(crate) fn output_of(command: &mut Command) -> Result<String, RunError> {
    let Output { status, stdout, stderr } = run(command)?;
    if status.success() {
        return Ok(String::from_utf8_lossy(&stdout).into_owned());
    }
    let output = String::from_utf8_lossy(&stderr).trim_end().to_owned();
    Err(RunError::Failed { program: command.get_program().into(), status, output })
}
