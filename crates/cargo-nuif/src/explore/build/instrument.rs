//! Turning a build into one that reports coverage, while the usual build stays as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{ask_rustc, output_of, rustc, wrapper};
use crate::explore::error::Error;

const PROFILE: &str = "nuif-explore";
/// Assertions and overflow checks are inherited, so a finding fails under `cargo test` too.
const SETTINGS: [&str; 5] = [
    "inherits='test'",
    "opt-level=3",
    "debug='line-tables-only'",
    "incremental=false",
    // It would merge the engine into instrumented code.
    "lto=false",
];

pub(super) fn instrument(cargo: &mut Command, usual_target: &Path) -> Result<(), Error> {
    // Cargo cannot see that another version's wrapper adds other flags.
    let target = usual_target.join(concat!("nuif-explore-", env!("CARGO_PKG_VERSION")));
    cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
    // Only with a named target does cargo compile build scripts and proc macros apart.
    let host = ask_rustc("host-tuple")?;
    cargo.args(["--target", &host, "--profile", PROFILE]);
    cargo.args(SETTINGS.map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
    wrapper::install(cargo, &stub_in(&target.join(host))?)
}

/// The archive of `stub.rs`, which is compiled on first use.
fn stub_in(directory: &Path) -> Result<PathBuf, Error> {
    let archive = directory.join("libnuif_stub.a");
    if !archive.exists() {
        fs::create_dir_all(directory).map_err(Error::write(directory))?;
        let scratch = tempfile::tempdir_in(directory).map_err(Error::write(directory))?;
        let (source, built) = (scratch.path().join("nuif_stub.rs"), scratch.path().join("built"));
        fs::write(&source, include_str!("stub.rs")).map_err(Error::write(&source))?;
        let flags = ["--edition=2024", "--crate-type=rlib", "-O", "-Cpanic=abort"];
        output_of(rustc().args(flags).arg(&source).arg("-o").arg(&built))?;
        fs::rename(built, &archive).map_err(Error::write(&archive))?;
    }
    Ok(archive)
}
