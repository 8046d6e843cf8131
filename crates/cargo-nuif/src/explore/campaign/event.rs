//! What an exploring test says on its standard output.

use nuif_property::__command::EVENT_PREFIX;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    Progress {
        /// Since the process started.
        cases: u64,
        #[serde(flatten)]
        reach: Reach,
    },
    /// A failure that is stored, and is about to be shrunk.
    Found {
        cause: String,
        message: String,
    },
    Finding(Failure),
    Skipped {
        text: String,
    },
    Warning {
        text: String,
    },
    Error {
        text: String,
    },
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Reach {
    /// How many edges have run, of all the `edges` in the binary.
    pub(crate) covered: usize,
    pub(crate) edges: usize,
    /// The size of the corpus.
    pub(crate) files: usize,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Failure {
    /// What tells one bug from another.
    pub(crate) cause: String,
    pub(crate) message: String,
    /// Otherwise it was in the store.
    pub(crate) is_new: bool,
    pub(crate) inputs: Vec<Input>,
    /// Where it is stored.
    pub(crate) paths: Vec<String>,
    /// A shell command.
    pub(crate) replay: String,
    /// All of it, as `cargo test` would print it.
    pub(crate) report: String,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Event {
    /// None for a line that is not meant for this program.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let (protocol, own_version) = EVENT_PREFIX.trim_end().split_once(' ')?;
        let (version, json) = line.strip_prefix(protocol)?.strip_prefix(' ')?.split_once(' ')?;
        let text = if version == own_version {
            match serde_json::from_str(json) {
                Ok(event) => return Some(event),
                Err(error) => format!("the test sent an event that cannot be read: {error}"),
            }
        } else {
            format!(
                "its nuif-property speaks version {version} of the protocol, and this cargo-nuif \
                 version {own_version}; use the same release of both"
            )
        };
        Some(Self::Error { text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_output_is_no_event() {
        for line in ["", "running 1 test", "nuif-explorer 1 {}", "nuif-explore"] {
            assert!(Event::parse(line).is_none(), "{line}");
        }
    }

    #[test]
    fn another_version_or_a_broken_event_is_an_error() {
        let error_of = |line: &str| match Event::parse(line) {
            Some(Event::Error { text }) => text,
            other => panic!("{other:?}"),
        };
        assert!(error_of("nuif-explore 999 {}").contains("speaks version 999"));
        assert!(error_of(&format!("{EVENT_PREFIX}{{")).contains("cannot be read"));
    }
}
