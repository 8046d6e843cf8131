//! A run that has ended.

use std::fmt;
use std::os::unix::process::ExitStatusExt as _;
use std::process::ExitStatus;
use std::time::Duration;

use signal_hook::low_level::signal_name;

const SHOWN_LINES: usize = 10;
const SHOWN_COLUMNS: usize = 300;

pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) time: Duration,
    /// The most bytes that it was seen to hold.
    pub(crate) memory: u64,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exit(i32),
    Signal(i32),
    Timeout,
    OverMemory,
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or_else(|| Self::Signal(status.signal().unwrap_or(0)), Self::Exit)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exit(code) => write!(f, "exit status {code}"),
            Self::Signal(number) => match signal_name(number) {
                Some(name) => write!(f, "signal {name}"),
                None => write!(f, "signal {number}"),
            },
            Self::Timeout => f.write_str("killed at the timeout"),
            Self::OverMemory => f.write_str("killed at the memory cap"),
        }
    }
}

/// How it ended, and below that the last lines of each stream.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.ending)?;
        for (name, stream) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            let text = String::from_utf8_lossy(stream);
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            let skipped = lines.clone().count().saturating_sub(SHOWN_LINES);
            if skipped > 0 {
                write!(f, "\n    {name} | [...]")?;
            }
            for line in lines.skip(skipped) {
                write!(f, "\n    {name} | {line:.SHOWN_COLUMNS$}")?;
            }
        }
        Ok(())
    }
}
