//! What a stranger gets, by git or from packages: the command, and a crate with a failing property.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::scratch::{Run as _, files_in, repository, shell_in};

const PACKAGES: [&str; 7] = [
    "nuif-property-macros",
    "nuif-property",
    "nuif-concurrent",
    "nuif-document",
    "nuif-reduce",
    "nuif-generate",
    "cargo-nuif",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One entity is the least that fails, and the patch does not matter.
const PROPERTY: &str = r#"
use nuif_generate::Edit;
use nuif_property::prelude::*;

#[nuif_property]
fn has_no_entities(edit: Edit) {
    let count = edit.document.entities.len();
    assert!(count == 0, "it has {count} of them");
}
"#;

/// A directory outside the checkout, with a new crate in it.
struct Stranger(TempDir);

impl Stranger {
    fn new() -> Self {
        let stranger = Self(TempDir::new().unwrap());
        stranger.shell("cargo init --lib --vcs none --name editor && mkdir tests .cargo").passes();
        fs::write(stranger.0.path().join("tests/edits.rs"), PROPERTY).unwrap();
        stranger
    }

    /// Cargo fetches no git repository when it is offline, not even a local one.
    fn shell(&self, line: &str) -> Command {
        let line = format!("exec 2>&1; PATH=\"$PWD/bin:$PATH\"; {line}");
        let mut command = shell_in(self.0.path(), &line);
        command.env_remove("CARGO_NET_OFFLINE").env_remove("NUIF_STORE");
        command.env("CARGO_TARGET_DIR", scratch("target"));
        // Nothing here reads debug information, and writing it takes time.
        command.env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn assert_finds_and_replays(&self) {
        self.shell("cargo nuif --version").passes().has(VERSION);
        let found = self.shell("cargo test --test edits").fails();
        found.has("minimal case:").has("it has 1 of them").has_times(2, "stored: ");
        let replayed = self.shell("cargo test --test edits").fails();
        replayed.has("stored case:").has("it has 1 of them").has("0 cases passed, 2 replayed");

        let fixture = "nuif-regressions/editor.test.edits/has_no_entities/*.fixture";
        self.shell(&format!("cargo nuif show {fixture}"))
            .passes()
            .has("with:\n    it has 1 of them");
        self.shell(&format!("cargo nuif check {fixture}/input.nuif.json")).passes();
        let reduce =
            "seq 99 > numbers; cargo nuif reduce numbers -o out -- awk '/77/ { exit 1 }' {}";
        self.shell(reduce).passes();
        assert_eq!(fs::read_to_string(self.0.path().join("out")).unwrap(), "77");
    }
}

/// It lasts, so that dependencies are compiled once and cargo caches only one repository.
fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("install").join(name)
}

#[test]
#[ignore = "it takes minutes, and needs git and the registry"]
fn from_a_git_url() {
    let (stranger, clone) = (Stranger::new(), scratch("repository.git"));
    fs::create_dir_all(&clone).unwrap();
    // The files as they are now, committed or not.
    let commit = "git init -q && git add --all && \
        git -c user.name=test -c user.email=test commit -q --allow-empty --no-gpg-sign -m Test";
    let mut git = shell_in(repository(), commit);
    git.env("GIT_DIR", &clone).env("GIT_WORK_TREE", repository()).passes();

    let install = r#"cargo install --locked --debug --root . --git "$URL" cargo-nuif &&
        cargo add --dev --git "$URL" nuif-property nuif-generate"#;
    stranger.shell(install).env("URL", format!("file://{}", clone.display())).passes();
    stranger.assert_finds_and_replays();
}

#[test]
#[ignore = "it takes minutes, and needs the registry"]
fn from_packages() {
    let (stranger, unpacked) = (Stranger::new(), TempDir::new().unwrap());
    let pack = format!(
        r#"cargo package --no-verify --allow-dirty --manifest-path "$FROM/Cargo.toml" -p {}"#,
        PACKAGES.join(" -p ")
    );
    stranger.shell(&pack).env("FROM", repository()).passes();

    // Patches stand in for the registry.
    let mut config = "[patch.crates-io]\n".to_owned();
    for name in PACKAGES {
        let archive = scratch("target").join(format!("package/{name}-{VERSION}.crate"));
        shell_in(unpacked.path(), r#"tar -xzf "$ARCHIVE""#).env("ARCHIVE", archive).passes();
        let package = unpacked.path().join(format!("{name}-{VERSION}"));
        let files = files_in(&package);
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            assert!(files.contains(&package.join(file)), "{name} has no {file}");
        }
        config += &format!("{name}.path = {package:?}\n");
    }
    fs::write(stranger.0.path().join(".cargo/config.toml"), config).unwrap();

    let install = format!(
        r#"cargo install --debug --root . --config .cargo/config.toml --path "$COMMAND" &&
        printf '[dev-dependencies]\nnuif-property = "{VERSION}"\nnuif-generate = "{VERSION}"\n' >> Cargo.toml"#
    );
    let command = unpacked.path().join(format!("cargo-nuif-{VERSION}"));
    stranger.shell(&install).env("COMMAND", command).passes();
    stranger.assert_finds_and_replays();
}
