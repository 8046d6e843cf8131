//! Finding the properties among the tests of a binary, without running any test.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::process::Command;
use std::rc::Rc;

use nuif_property::__command::markers;

use super::build::TestBinary;
use super::error::Error;
use crate::process::output_of;

/// Each of these gives a test another task, so none may be inherited.
const TASKS: [&str; 5] =
    ["NUIF_AUDIT", "NUIF_EXPLORE", "NUIF_MINIMIZE", "NUIF_IMPORT", "NUIF_REPLAY"];

pub(crate) struct Property {
    /// As `cargo test` shows it.
    pub(crate) name: String,
    /// The name of its folder in the store.
    pub(crate) folder: String,
    pub(crate) binary: Rc<TestBinary>,
    pub(crate) is_ignored: bool,
    has_namesake: bool,
}

impl Property {
    /// Runs this test alone.
    pub(crate) fn command(&self) -> Command {
        let mut command = self.binary.command();
        // With one thread, libtest would leave a line unfinished while the test runs.
        command.args([
            "--exact",
            &self.name,
            "--nocapture",
            "--include-ignored",
            "--test-threads=2",
        ]);
        for task in TASKS {
            command.env_remove(task);
        }
        command
    }
}

/// The name, and its target if the name alone is not enough.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_namesake {
            true => write!(f, "{} ({})", self.name, self.binary.target),
            false => f.write_str(&self.name),
        }
    }
}

/// In order of target and name, so that all shards agree.
pub(crate) fn find(binaries: &[Rc<TestBinary>]) -> Result<Vec<Property>, Error> {
    let mut properties = Vec::new();
    for binary in binaries {
        properties.extend(find_in(binary)?);
    }
    let names: Vec<_> = properties.iter().map(|property| property.name.clone()).collect();
    for property in &mut properties {
        property.has_namesake = names.iter().filter(|name| **name == property.name).count() > 1;
    }
    Ok(properties)
}

fn find_in(binary: &Rc<TestBinary>) -> Result<Vec<Property>, Error> {
    let file = File::open(&binary.path).map_err(Error::read(&binary.path))?;
    let marked: io::Result<BTreeMap<_, _>> =
        markers(BufReader::new(file), &binary.target.crate_name())
            .map(|marker| marker.map(|marker| (marker.name, marker.folder)))
            .collect();
    let marked = marked.map_err(Error::read(&binary.path))?;
    // A target with a `main` of its own might take `--list` as a request to do its work.
    if marked.is_empty() {
        return Ok(Vec::new());
    }
    let (tests, ignored) = (listed(binary, &[])?, listed(binary, &["--ignored"])?);
    let property = |(name, folder): (String, String)| Property {
        is_ignored: ignored.contains(&name),
        name,
        folder,
        binary: Rc::clone(binary),
        has_namesake: false,
    };
    Ok(marked.into_iter().filter(|(name, _)| tests.contains(name)).map(property).collect())
}

fn listed(binary: &TestBinary, flags: &[&str]) -> Result<BTreeSet<String>, Error> {
    let list = output_of(binary.command().args(["--list", "--format=terse"]).args(flags))?;
    Ok(list.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}
