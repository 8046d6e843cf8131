//! A directory to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_cargo-nuif");
pub(crate) const INPUT: &str = "one\ntwo\nthree\nbug\nfive\nsix\n";

/// Its path has a space in it. Scripts know it as `$SCRATCH`, and runs take place in its `tmp`.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    /// With `script` as the shell script `test.sh`.
    pub(crate) fn new(script: &str) -> Self {
        let scratch = Self(TempDir::with_prefix("a scratch ").unwrap());
        fs::create_dir(scratch.path("tmp")).unwrap();
        scratch.executable("test.sh", &format!("#!/bin/sh\n{script}\n"));
        scratch
    }

    /// With the file `input` too, in which one line is `bug`.
    pub(crate) fn buggy(script: &str) -> Self {
        Self::new(script).with("input", INPUT)
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Another process writes it: a file that any thread here has had open may be too busy to run.
    pub(crate) fn executable(&self, name: &str, content: &str) {
        let mut write = Command::new("sh");
        write.args(["-c", r#"printf %s "$1" >"$0" && chmod +x "$0""#]);
        assert!(write.arg(self.path(name)).arg(content).status().unwrap().success());
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The entries of a directory, in order.
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary, with exactly these arguments.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        self.after(":", arguments)
    }

    /// The binary, in place of a shell that has run `setup`.
    pub(crate) fn after(&self, setup: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!(r#"{setup}; exec "$0" "$@""#)).arg(BINARY);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env("SCRATCH", self.0.path()).env("TMPDIR", self.path("tmp")).env("LC_ALL", "C");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// `reduce`, with a timeout that no load on the machine can reach.
    pub(crate) fn reduce(&self, arguments: &str) -> Ran {
        self.run(&format!("reduce --timeout 10m {arguments}"))
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Ran {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stderr, self.stdout);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, part: &str) -> Self {
        let all = format!("{}{}", self.stderr, self.stdout);
        assert!(all.contains(part), "{part:?} is not in:\n{all}");
        self
    }
}

#[track_caller]
pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        sleep(Duration::from_millis(10));
    }
}
