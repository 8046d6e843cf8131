//! Turning a build into one that reports coverage, while the usual build stays as it is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::{Workspace, wrapper};
use crate::explore::error::Error;
use crate::process::output_of;

const PROFILE: &str = "nuif-explore";
/// Assertions and overflow checks are inherited, so a finding fails under `cargo test` too.
const SETTINGS: [&str; 6] = [
    "inherits='test'",
    "opt-level=3",
    "debug='line-tables-only'",
    "incremental=false",
    "lto=false",
    // Less optimised, as by an override for all dependencies, the engine would share instances of
    // generic functions with instrumented crates, and its callbacks would call themselves.
    "package.nuif-property.opt-level=3",
];

impl Workspace<'_> {
    pub(super) fn instrument(&self, cargo: &mut Command) -> Result<(), Error> {
        // Cargo cannot see that another version's wrapper adds other flags.
        let target = self.target().join(concat!("nuif-explore-", env!("CARGO_PKG_VERSION")));
        cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
        // Only with a named target does cargo compile build scripts and proc macros apart.
        let host = &self.toolchain.host;
        cargo.args(["--target", host, "--profile", PROFILE]);
        cargo.args(SETTINGS.map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
        let stub = self.stub_in(&target.join(host))?;
        wrapper::install(cargo, self.toolchain.wrapper.as_deref(), &stub)
    }

    /// The archive of `stub.rs`, which is compiled on first use.
    fn stub_in(&self, directory: &Path) -> Result<PathBuf, Error> {
        let archive = directory.join("libnuif_stub.a");
        if !archive.exists() {
            self.compile_stub(directory, &archive).map_err(Error::write(&archive))?;
        }
        Ok(archive)
    }

    /// The archive appears by a rename, so a build that runs meanwhile never links half of it.
    fn compile_stub(&self, directory: &Path, archive: &Path) -> io::Result<()> {
        fs::create_dir_all(directory)?;
        let scratch = tempfile::tempdir_in(directory)?;
        let (source, built) = (scratch.path().join("nuif_stub.rs"), scratch.path().join("built"));
        fs::write(&source, include_str!("stub.rs"))?;
        let flags = ["--edition=2024", "--crate-type=rlib", "-O", "-Cpanic=abort"];
        output_of(
            Command::new(&self.toolchain.rustc).args(flags).arg(&source).arg("-o").arg(&built),
        )
        .map_err(io::Error::other)?;
        fs::rename(built, archive)
    }
}
