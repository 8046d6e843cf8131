//! The ways in which a case can take its process down, and the limits behind two of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::units::{size_text, time_text};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Crash {
    Hang,
    Memory,
    StackOverflow,
    /// With its name, or else its number.
    Signal(String),
    Exit(i32),
}

/// What one case may use in a worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) timeout: Duration,
    /// In bytes.
    pub(crate) memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), memory: 2 << 30 }
    }
}

impl Crash {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Hang => "hang".to_owned(),
            Self::Memory => "out of memory".to_owned(),
            Self::StackOverflow => "stack overflow".to_owned(),
            Self::Exit(code) => format!("exit with code {code}"),
            Self::Signal(signal) if signal == "SIGABRT" => "abort (SIGABRT)".to_owned(),
            Self::Signal(signal) => format!("killed by {signal}"),
        }
    }

    pub(super) fn message(&self, Limits { timeout, memory }: Limits) -> String {
        let limit = match self {
            Self::Hang => {
                format!(": the case did not end within the timeout of {}", time_text(timeout))
            }
            Self::Memory => format!(": the case passed the memory cap of {}", size_text(memory)),
            _ => String::new(),
        };
        self.name() + &limit
    }
}
