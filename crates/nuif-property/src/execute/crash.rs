//! The ways in which a case can take its process down, and the limits behind two of them.

use std::time::Duration;

use super::{Cause, Failure};
use crate::sys::signal_name;
use crate::units::{size_text, time_text};
use crate::wire::wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    Hang,
    Memory,
    StackOverflow,
    Signal(i32),
    Exit(i32),
}
wire!(
    enum Crash {
        Hang,
        Memory,
        StackOverflow,
        Signal(signal),
        Exit(code),
    }
);

/// What one case may use in a worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Confinement {
    pub(crate) timeout: Duration,
    /// In bytes.
    pub(crate) memory: u64,
}

impl Default for Confinement {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), memory: 2 << 30 }
    }
}

impl Crash {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Hang => "hang".to_owned(),
            Self::Memory => "out of memory".to_owned(),
            Self::StackOverflow => "stack overflow".to_owned(),
            Self::Exit(code) => format!("exit with code {code}"),
            Self::Signal(signal) => match signal_name(signal) {
                Some("SIGABRT") => "abort (SIGABRT)".to_owned(),
                Some(name) => format!("killed by {name}"),
                None => format!("killed by signal {signal}"),
            },
        }
    }
}

impl Failure {
    pub(crate) fn crash(crash: Crash, Confinement { timeout, memory }: Confinement) -> Self {
        let limit = match crash {
            Crash::Hang => {
                format!(": the case did not end within the timeout of {}", time_text(timeout))
            }
            Crash::Memory => format!(": the case passed the memory cap of {}", size_text(memory)),
            _ => String::new(),
        };
        Self { cause: Cause::Crash(crash), message: crash.name() + &limit, backtrace: None }
    }
}
