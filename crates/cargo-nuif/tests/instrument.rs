//! Which crates `cargo nuif explore` compiles with coverage.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt as _;
use std::process::Command;

use tempfile::TempDir;

const USER: &str = r#"
[package]
name = "user"
edition = "2024"

[dependencies]
my-generators = { path = "../generators" }
"#;
const GENERATORS: &str = r#"
[package]
name = "my-generators"
edition = "2024"

[package.metadata.nuif]
"#;
/// The user's own compiler wrapper, which comes after ours and so sees every flag.
const WRAPPER: &str = r#"#!/bin/sh
echo "$@" >>"$0.log"
exec "$@"
"#;

/// A package, and a dependency outside of its workspace. Their path has a space in it.
struct Packages(TempDir);

impl Packages {
    fn new() -> Self {
        let packages = Self(TempDir::with_prefix("two packages ").unwrap());
        packages.write("user/Cargo.toml", USER);
        packages.write("user/src/lib.rs", "");
        packages.write("generators/src/lib.rs", "");
        packages.write("wrapper", WRAPPER);
        fs::set_permissions(packages.0.path().join("wrapper"), Permissions::from_mode(0o755))
            .unwrap();
        packages
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn set(&self, setting: &str) {
        self.write("generators/Cargo.toml", &format!("{GENERATORS}{setting}"));
    }

    /// Returns standard error. There is no property, so the command ends after the build.
    fn explore(&self) -> String {
        self.write("wrapper.log", "");
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-nuif"));
        command.arg("explore").current_dir(self.0.path().join("user"));
        command.env("CARGO_TARGET_DIR", self.0.path().join("target"));
        command.env("RUSTC_WRAPPER", self.0.path().join("wrapper"));
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    }

    /// Whether the dependency and the package got coverage, each if it was compiled at all.
    fn coverage(&self) -> [Option<bool>; 2] {
        let stderr = self.explore();
        assert!(stderr.contains("no #[nuif_property] test"), "{stderr}");
        let log = fs::read_to_string(self.0.path().join("wrapper.log")).unwrap();
        ["--crate-name my_generators ", "--crate-name user "]
            .map(|name| Some(log.lines().find(|line| line.contains(name))?.contains("sancov")))
    }
}

#[test]
fn a_manifest_decides_whether_its_own_crates_get_coverage() {
    let packages = Packages::new();
    packages.set(r#"uninstrumented = ["my-generators", "user"]"#);
    assert_eq!(packages.coverage(), [Some(false), Some(true)]);
    assert_eq!(packages.coverage(), [None, None], "nothing has changed");

    packages.set("");
    assert_eq!(packages.coverage(), [Some(true), Some(true)]);

    for (mistake, cause) in
        [("uninstrumented = true", "expected a sequence"), ("typo = []", "unknown field `typo`")]
    {
        packages.set(mistake);
        let stderr = packages.explore();
        for part in ["generators/Cargo.toml", "[package.metadata.nuif]", cause, "do not build"] {
            assert!(stderr.contains(part), "{part:?} is not in:\n{stderr}");
        }
    }
}
