//! What a run is for.

use std::env;
use std::path::PathBuf;

use crate::worker::WORKER_VARIABLE;

/// Starts each line that an exploring test writes for `cargo nuif`. It has a version, since the
/// command and the library are installed apart.
pub const EVENT_PREFIX: &str = "nuif-explore 1 ";
/// The same, for the lines of an audit.
pub const AUDIT_PREFIX: &str = "nuif-cases 1 ";
/// The line by which a test says that an imported case fails. A test can fail for other reasons too.
pub const IMPORT_FINDING: &str = "nuif-import 1 finding";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audit {
    List,
    /// Also rewrites the cases of version 1 with names.
    Upgrade,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    /// Runs the examples, the store and fresh cases.
    #[default]
    Check,
    /// Runs the case of a token, or at a path.
    Replay(String),
    /// Runs one stored case or fixture.
    #[cfg_attr(not(feature = "harness"), expect(dead_code))]
    Stored(PathBuf),
    /// Runs the case of a fuzzer's bytes, with no report.
    Fuzz(Vec<u8>),
    /// Runs the case in a fuzzer's file.
    Import(PathBuf),
    /// Searches by coverage, with the corpora in this directory.
    Explore(PathBuf),
    /// Deletes the files of those corpora that add no coverage.
    Minimize(PathBuf),
    /// Tells `cargo nuif cases` the state of each stored case.
    Audit(Audit),
    /// Is the worker of another process, and runs the cases that it is sent.
    Serve,
}

impl Mode {
    /// The mode that the environment asks of a property, if any. `test` is the name of its test. A
    /// plain runner has none, so it can have no worker, which exploration needs.
    pub(super) fn from_environment(test: Option<&str>) -> Option<Self> {
        let set = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        let path = |name: &str| set(name).map(PathBuf::from);
        let of_test = test.and_then(|test| {
            (set(WORKER_VARIABLE).filter(|name| name == test).map(|_| Self::Serve))
                .or_else(|| {
                    set("NUIF_AUDIT").map(|it| {
                        Self::Audit(if it == "upgrade" { Audit::Upgrade } else { Audit::List })
                    })
                })
                .or_else(|| path("NUIF_EXPLORE").map(Self::Explore))
                .or_else(|| path("NUIF_MINIMIZE").map(Self::Minimize))
        });
        of_test.or_else(|| path("NUIF_IMPORT").map(Self::Import)).or_else(|| {
            let is_meant = set("NUIF_REPLAY_TEST").is_none_or(|name| name.to_str() == test);
            set("NUIF_REPLAY")
                .filter(|_| is_meant)
                .map(|token| Self::Replay(token.to_string_lossy().trim().into()))
        })
    }
}
