//! This program as the runner of `cargo test`. Cargo starts a runner just as it would start the test
//! binary. This one runs nothing, and only tells which directory and environment it was given.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write as _;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::toolchain::Toolchain;
use crate::explore::error::Error;
use crate::print;

/// Started by this name, the program is a runner.
const NAME: &str = "nuif-runner";
/// Sets a runner's line apart from cargo's messages.
const PREFIX: &str = "nuif-runner ";

/// How cargo starts one test binary. Serde would refuse a `PathBuf` that is not UTF-8.
#[derive(Deserialize, Serialize)]
pub(super) struct Launch {
    pub(super) program: OsString,
    pub(super) directory: OsString,
    variables: Vec<(OsString, OsString)>,
}

impl Launch {
    pub(super) fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line.strip_prefix(PREFIX)?).ok()
    }

    /// The variables, without those that we set for `cargo` itself. A test that runs cargo must not
    /// meet our runner or our wrapper.
    pub(super) fn environment(&self, cargo: &Command) -> BTreeMap<OsString, OsString> {
        let mut environment: BTreeMap<_, _> = self.variables.iter().cloned().collect();
        for (name, ours) in cargo.get_envs() {
            if environment.get(name).map(OsString::as_os_str) == ours {
                environment.remove(name);
                environment.extend(env::var_os(name).map(|users| (name.to_owned(), users)));
            }
        }
        environment
    }
}

/// The runner exists for as long as the returned directory does.
///
/// It is named in variables, since cargo refuses a `--config` whose type differs from that of the
/// user's own runner. Cargo splits those variables at spaces, so the path must have none.
pub(super) fn install(cargo: &mut Command, toolchain: &Toolchain) -> Result<TempDir, Error> {
    let is_one_word =
        |path: &PathBuf| path.to_str().is_some_and(|it| !it.contains(char::is_whitespace));
    let parent = Some(env::temp_dir()).filter(is_one_word).unwrap_or_else(|| "/tmp".into());
    let directory = tempfile::tempdir_in(&parent).map_err(Error::write(&parent))?;
    let link = directory.path().join(NAME);
    env::current_exe().and_then(|own| symlink(own, &link)).map_err(Error::write(&link))?;
    for triple in toolchain.targets.iter().chain([&toolchain.host]) {
        let key = triple.to_uppercase().replace(['-', '.'], "_");
        cargo.env(format!("CARGO_TARGET_{key}_RUNNER"), &link);
    }
    Ok(directory)
}

/// Does not return if cargo has started this program as its runner.
pub(super) fn become_runner_if_asked() {
    let mut words = env::args_os();
    if words.next().is_some_and(|own| Path::new(&own).ends_with(NAME))
        && let Some(program) = words.next()
    {
        process::exit(tell(program).map_or_else(|error| print::error(error) as i32, |()| 0));
    }
}

fn tell(program: OsString) -> io::Result<()> {
    let directory = env::current_dir()?.into();
    let launch = Launch { program, directory, variables: env::vars_os().collect() };
    writeln!(io::stdout(), "{PREFIX}{}", serde_json::to_string(&launch)?)
}
