//! A test binary, and how `cargo test` would start it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use cargo_metadata::{Package, TargetKind};
use nuif_property::__command::{Kind, TargetFolder};
use serde::Serialize;

pub(crate) struct TestBinary {
    pub(crate) target: Target,
    pub(crate) path: PathBuf,
    /// The first file of its crate.
    pub(crate) source: PathBuf,
    pub(crate) features: Vec<String>,
    /// That of its package, in which it runs.
    pub(crate) directory: PathBuf,
    pub(super) environment: BTreeMap<OsString, OsString>,
}

impl TestBinary {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.directory).env_clear().envs(&self.environment);
        command
    }

    /// A variable of the environment, as the tests will see it. An empty one counts as unset.
    pub(crate) fn variable(&self, name: &str) -> Option<OsString> {
        self.environment.get(OsStr::new(name)).filter(|it| !it.is_empty()).cloned()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Target {
    package: String,
    kind: Kind,
    name: String,
}

impl Target {
    pub(super) fn new(package: &Package, target: &cargo_metadata::Target) -> Self {
        let kind = match target.kind.first() {
            Some(TargetKind::Bin) => Kind::Bin,
            Some(TargetKind::Test) => Kind::Test,
            Some(TargetKind::Example) => Kind::Example,
            Some(TargetKind::Bench) => Kind::Bench,
            _ => Kind::Lib,
        };
        Self { package: package.name.to_string(), kind, name: target.name.clone() }
    }

    pub(crate) fn folder(&self) -> TargetFolder {
        TargetFolder::new(&self.package, self.kind, &self.name)
    }

    pub(crate) fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// The flags that choose it on cargo's command line.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { package, kind, name } = self;
        match kind {
            Kind::Lib => write!(f, "-p {package} --lib"),
            _ => write!(f, "-p {package} --{kind} {name}"),
        }
    }
}
