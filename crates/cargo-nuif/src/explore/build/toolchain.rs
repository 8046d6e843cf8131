//! The compiler and the platforms that cargo's configuration chooses.
//!
//! Stable cargo has no command that prints its configuration, but it tells these settings to build
//! scripts. So it is given an empty package whose build script passes them on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::Message;

use crate::explore::error::Error;
use crate::process::output_of;

const PACKAGE: [(&str, &str); 3] = [
    (
        "Cargo.toml",
        "[package]\nname = 'nuif-probe'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[workspace]",
    ),
    ("lib.rs", "#![no_std]\n//! Empty.\n"),
    (
        "build.rs",
        r#"//! Passes cargo's settings on.
        fn main() {
            for name in ["RUSTC", "RUSTC_WRAPPER", "HOST", "TARGET"] {
                println!("cargo:rustc-env=NUIF_{name}={}", std::env::var(name).unwrap_or_default());
            }
        }"#,
    ),
];

#[derive(Default)]
pub(super) struct Toolchain {
    pub(super) rustc: PathBuf,
    pub(super) wrapper: Option<PathBuf>,
    pub(super) host: String,
    /// What the usual build is for.
    pub(super) targets: Vec<String>,
}

impl Toolchain {
    /// Cargo finds its configuration from the current directory, wherever the package is. `target`
    /// holds the package, since programs may not be allowed to run from the temporary directory.
    pub(super) fn ask(cargo: &mut Command, target: &Path) -> Result<Self, Error> {
        let scratch = fs::create_dir_all(target).and_then(|()| tempfile::tempdir_in(target));
        let scratch = scratch.map_err(Error::write(target))?;
        let path = |name| scratch.path().join(name);
        for (name, text) in PACKAGE {
            fs::write(path(name), text).map_err(Error::write(&path(name)))?;
        }
        cargo.args(["check", "--message-format=json-render-diagnostics"]);
        cargo.arg("--manifest-path").arg(path("Cargo.toml"));
        // Whatever paths are configured, nothing of the user's may be overwritten.
        cargo.env("CARGO_TARGET_DIR", path("target")).env("CARGO_BUILD_BUILD_DIR", path("target"));
        cargo.env("CARGO_RESOLVER_LOCKFILE_PATH", path("Cargo.lock"));

        let mut toolchain = Self::default();
        for message in Message::parse_stream(output_of(cargo)?.as_bytes()).flatten() {
            let Message::BuildScriptExecuted(script) = message else { continue };
            for (name, value) in script.env {
                match name.as_str() {
                    "NUIF_RUSTC" => toolchain.rustc = value.into(),
                    "NUIF_RUSTC_WRAPPER" if !value.is_empty() => {
                        toolchain.wrapper = Some(value.into())
                    }
                    "NUIF_HOST" => toolchain.host = value,
                    "NUIF_TARGET" => toolchain.targets.push(value),
                    _ => {}
                }
            }
        }
        Ok(toolchain)
    }
}
