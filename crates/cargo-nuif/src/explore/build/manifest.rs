//! The table `[package.metadata.nuif]` of a package that is being compiled.

use std::path::Path;
use std::{fs, io};

use serde::Deserialize;
use toml::{Table, Value};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    /// The crates of the package that report no coverage, such as a library of generators.
    uninstrumented: Vec<String>,
}

impl Settings {
    pub(super) fn read(manifest: &Path) -> io::Result<Self> {
        let root: Table = fs::read_to_string(manifest)?.parse().map_err(io::Error::other)?;
        let table = root.get("package").and_then(|package| package.get("metadata")?.get("nuif"));
        table.cloned().map_or(Ok(Self::default()), Value::try_into).map_err(|cause| {
            io::Error::other(format!("in [package.metadata.nuif]: {}", cause.message()))
        })
    }

    pub(super) fn instruments(&self, crate_name: &str) -> bool {
        !self.uninstrumented.iter().any(|name| name.replace('-', "_") == crate_name)
    }
}
