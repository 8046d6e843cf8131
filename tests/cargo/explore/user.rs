//! Someone who runs `cargo nuif` in the shared workspace, with a store and a corpus of their own.

use std::fs::{self, File};
use std::os::unix::process::CommandExt as _;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::scratch::{Output, Run as _, copy_of, files_in, repository, shell_in};

pub(super) static ROOT: LazyLock<PathBuf> = LazyLock::new(|| copy_of("explored"));

/// Cargo gives a test only the binaries of its own package, so this asks it for the command.
///
/// Naming the whole workspace and a test selects the same features as `cargo test --workspace`. The
/// binary which that has built is then reused, where `-p cargo-nuif` would compile everything again.
static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let line = "cargo build --workspace --bin cargo-nuif --test cargo \
        --message-format json-render-diagnostics";
    let messages = shell_in(repository(), line).env("CARGO_TARGET_DIR", target).passes().0;
    let executable = |line| Some(PathBuf::from(json_of(line)["executable"].as_str()?));
    messages.lines().filter_map(executable).find(|path| path.ends_with("cargo-nuif")).unwrap()
});

/// The workspace builds only with these flags, and with the wrapper in its configuration.
pub(crate) fn shell(line: &str) -> Command {
    let mut command = shell_in(&ROOT, line);
    command.env("RUSTFLAGS", "--cfg users_flag").env_remove("CARGO_ENCODED_RUSTFLAGS");
    command.env_remove("RUSTC_WRAPPER").env_remove("CARGO_BUILD_RUSTC_WRAPPER");
    command
}

pub(super) struct User(TempDir);

impl User {
    pub(super) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A path in the user's own directory, which commands know as `$TRACES`.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn files(&self, directory: &str) -> Vec<PathBuf> {
        files_in(&self.path(directory))
    }

    pub(super) fn shell(&self, line: &str) -> Command {
        let mut command = shell(line);
        command.env("NUIF_STORE", self.path("store")).env("TRACES", self.0.path());
        command
    }

    /// Plain `cargo test`, on one property of the target `properties`.
    pub(super) fn test(&self, name: &str) -> Command {
        self.shell(&format!(
            "cargo test --test properties -- --include-ignored --exact {name} 2>&1"
        ))
    }

    pub(super) fn nuif(&self, arguments: &str) -> Running {
        self.start(&mut self.shell(&format!(r#"exec "$BINARY" nuif {arguments}"#)))
    }

    /// The limit only keeps a test that fails from waiting forever.
    pub(super) fn explore(&self, arguments: &str) -> Running {
        let limit = if arguments.contains("--time ") { "" } else { "--time 5m" };
        self.nuif(&format!(r#"explore --corpus "$TRACES/corpus" {limit} {arguments}"#))
    }

    pub(super) fn start(&self, command: &mut Command) -> Running {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.path(name));
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        let child = command.env("BINARY", &*BINARY).process_group(0).spawn().unwrap();
        Running { child, stdout, stderr }
    }
}

pub(super) struct Running {
    child: Child,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Running {
    #[track_caller]
    pub(super) fn until(mut self, is_ready: impl Fn() -> bool) -> Self {
        while !is_ready() {
            assert!(self.child.try_wait().unwrap().is_none(), "{}", read(&self.stderr));
            thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    pub(super) fn until_it_logs(self, text: &str) -> Self {
        let log = self.stderr.clone();
        self.until(|| read(&log).contains(text))
    }

    /// Until it has run some cases of the property.
    #[track_caller]
    pub(super) fn until_it_counts(self, property: &str) -> Self {
        self.until_it_logs(&format!("{property}  cases "))
    }

    /// A terminal signals the whole foreground group.
    pub(super) fn ctrl_c(self) -> Self {
        shell_in(&ROOT, &format!("kill -s INT -- -{}", self.child.id())).passes();
        self
    }

    #[track_caller]
    pub(super) fn exits(mut self, code: i32) -> Ended {
        let status = self.child.wait().unwrap();
        let (stdout, log) = (read(&self.stdout), read(&self.stderr));
        assert_eq!(status.code(), Some(code), "{log}\n{stdout}");
        Ended { stdout: Output(stdout), log: Output(log) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(super) struct Ended {
    pub(super) stdout: Output,
    pub(super) log: Output,
}

impl Ended {
    #[track_caller]
    pub(super) fn json(&self) -> Value {
        json_of(&self.stdout.0)
    }

    #[track_caller]
    pub(super) fn property(&self) -> Value {
        only(&self.json()["properties"])
    }

    #[track_caller]
    pub(super) fn finding(&self) -> Value {
        only(&self.property()["findings"])
    }

    #[track_caller]
    pub(super) fn names(&self) -> Vec<String> {
        let name = |property: &Value| property["name"].as_str().unwrap().to_owned();
        self.json()["properties"].as_array().unwrap().iter().map(name).collect()
    }
}

#[track_caller]
fn only(list: &Value) -> Value {
    let [item] = &list.as_array().unwrap()[..] else { panic!("expected one in {list:#}") };
    item.clone()
}

#[track_caller]
fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Empty if there is no such file yet.
pub(super) fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
