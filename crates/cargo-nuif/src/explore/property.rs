//! Finding the properties among the tests of a binary, without running any test.

use std::collections::BTreeSet;
use std::process::Command;
use std::rc::Rc;
use std::{fmt, fs};

use memchr::{memchr, memmem};
use nuif_property::__command::MARKER;

use super::build::TestBinary;
use super::error::Error;
use crate::process::output_of;

/// Each of these gives a test another task, so none may be inherited.
const TASKS: [&str; 4] = ["NUIF_EXPLORE", "NUIF_MINIMIZE", "NUIF_IMPORT", "NUIF_REPLAY"];

pub(crate) struct Property {
    /// As `cargo test` shows it.
    pub(crate) name: String,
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
pub(crate) fn find(mut binaries: Vec<TestBinary>) -> Result<Vec<Property>, Error> {
    binaries.sort_by(|left, right| left.target.cmp(&right.target));
    let mut properties = Vec::new();
    for binary in binaries {
        properties.extend(find_in(Rc::new(binary))?);
    }
    let names: Vec<_> = properties.iter().map(|property| property.name.clone()).collect();
    for property in &mut properties {
        property.has_namesake = names.iter().filter(|name| **name == property.name).count() > 1;
    }
    Ok(properties)
}

fn find_in(binary: Rc<TestBinary>) -> Result<Vec<Property>, Error> {
    let bytes = fs::read(&binary.path).map_err(Error::read(&binary.path))?;
    let marked = marked_names(&bytes, &binary.target.crate_name());
    // A target with a `main` of its own might take `--list` as a request to do its work.
    if marked.is_empty() {
        return Ok(Vec::new());
    }
    let (tests, ignored) = (listed(&binary, &[])?, listed(&binary, &["--ignored"])?);
    let property = |name: &String| Property {
        name: name.clone(),
        binary: Rc::clone(&binary),
        is_ignored: ignored.contains(name),
        has_namesake: false,
    };
    Ok(marked.intersection(&tests).map(property).collect())
}

fn marked_names(binary: &[u8], crate_name: &str) -> BTreeSet<String> {
    let start = format!("{MARKER}{crate_name}::");
    let name_at = |position: usize| {
        let rest = &binary[position + start.len()..];
        Some(str::from_utf8(&rest[..memchr(b'\n', rest)?]).ok()?.to_owned())
    };
    memmem::find_iter(binary, &start).filter_map(name_at).collect()
}

fn listed(binary: &TestBinary, flags: &[&str]) -> Result<BTreeSet<String>, Error> {
    let list = output_of(binary.command().args(["--list", "--format=terse"]).args(flags))?;
    Ok(list.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_markers_of_the_crate_count() {
        let binary = ["own::a::b\n", "other::c\n", "\0\0", "own::d\n", "own::cut"]
            .map(|rest| format!("{MARKER}{rest}"))
            .concat();
        assert!(marked_names(binary.as_bytes(), "own").iter().eq(["a::b", "d"]));
    }
}
