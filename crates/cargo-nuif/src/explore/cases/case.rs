//! One stored case or fixture, and how it stands.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(super) struct Case {
    pub(super) path: PathBuf,
    pub(super) state: State,
    /// Why it is in that state, if there is more to say.
    #[serde(default)]
    pub(super) detail: String,
    /// Of its format. It is known only for a case that a test has read.
    pub(super) version: Option<u32>,
    #[serde(default)]
    pub(super) upgraded: bool,
    /// The test that replayed it.
    #[serde(skip)]
    pub(super) property: Option<String>,
    /// The store that it lies in.
    #[serde(skip)]
    pub(super) store: PathBuf,
    #[serde(skip)]
    pub(super) removed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    Fails,
    Fixed,
    Drifted,
    Unshrunk,
    Damaged,
    Orphaned,
    NotRun,
}

impl State {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Fails => "fails",
            Self::Fixed => "fixed",
            Self::Drifted => "drifted",
            Self::Unshrunk => "unshrunk",
            Self::Damaged => "damaged",
            Self::Orphaned => "orphaned",
            Self::NotRun => "not run",
        }
    }
}
