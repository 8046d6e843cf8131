//! A copy of `tests/workspace`, and commands that run in it.

use std::env;
use std::fs::{self, Permissions};
use std::io::Write as _;
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::NamedTempFile;

/// All tests share it, so that it is compiled once.
pub(crate) static ROOT: LazyLock<PathBuf> = LazyLock::new(|| copy_of("workspace"));

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Copies the workspace of this name from `tests`, with the engine's path filled in.
pub(crate) fn copy_of(name: &str) -> PathBuf {
    let template = repository().join("tests").join(name);
    let engine = repository().join("crates/nuif-property");
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for file in files_in(&template) {
        let text = fs::read_to_string(&file).unwrap().replace("ENGINE", engine.to_str().unwrap());
        update(&root.join(file.strip_prefix(&template).unwrap()), &text);
    }
    // Cargo prunes its lock file, so only an untouched copy can tell whether that is out of date.
    let lock = fs::read_to_string(repository().join("Cargo.lock")).unwrap();
    if update(&root.join("original.lock"), &lock) {
        update(&root.join("Cargo.lock"), &lock);
    }
    root
}

/// Writes only what has changed, and atomically: under nextest each test is a process.
pub(crate) fn update(path: &Path, text: &str) -> bool {
    let is_stale = !fs::read_to_string(path).is_ok_and(|old| old == text);
    if is_stale {
        let directory = path.parent().unwrap();
        fs::create_dir_all(directory).unwrap();
        let mut file = NamedTempFile::new_in(directory).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        if text.starts_with("#!/") {
            file.as_file().set_permissions(Permissions::from_mode(0o755)).unwrap();
        }
        file.persist(path).unwrap();
    }
    is_stale
}

/// The files at any depth, in order of name.
pub(crate) fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(path.exists().then(|| path.to_owned()));
    };
    let mut files: Vec<_> = entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect();
    files.sort();
    files
}

/// A shell command in the workspace.
pub(crate) fn shell(line: &str) -> Command {
    shell_in(&ROOT, &format!("exec 2>&1; {line}"))
}

/// A shell command with no store and none of the settings of this test run.
pub(crate) fn shell_in(root: &Path, line: &str) -> Command {
    const SETTINGS: [&str; 8] = [
        "NUIF_",
        "NEXTEST",
        "RUST_BACKTRACE",
        "RUST_LIB_BACKTRACE",
        "RUST_TEST_",
        "CARGO_PKG_",
        "CARGO_MANIFEST_",
        "CARGO_TARGET_TMPDIR",
    ];
    let mut command = Command::new("sh");
    command.arg("-c").arg(line).current_dir(root);
    for (name, _) in env::vars_os() {
        if SETTINGS.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command.env("CARGO_TARGET_DIR", root.join("target")).env("CARGO_NET_OFFLINE", "true");
    command.env_remove("CI");
    command.env("CARGO_TERM_COLOR", "never").env("NUIF_STORE", "off");
    command
}

/// Runs one test of the library.
pub(crate) fn test(name: &str) -> Command {
    shell(&format!("cargo test -p member --lib -- --exact {name}"))
}

/// The library's test binary.
pub(crate) fn binary() -> String {
    let built = shell("cargo test -p member --lib --no-run").passes();
    built.after("Executable unittests src/lib.rs (").trim_end_matches(')').to_owned()
}

pub(crate) trait Run {
    fn passes(&mut self) -> Output;
    fn fails(&mut self) -> Output;
}

impl Run for Command {
    #[track_caller]
    fn passes(&mut self) -> Output {
        Output::of(self, true)
    }

    #[track_caller]
    fn fails(&mut self) -> Output {
        Output::of(self, false)
    }
}

/// Both streams of a command.
pub(crate) struct Output(pub(crate) String);

impl Output {
    #[track_caller]
    fn of(command: &mut Command, should_pass: bool) -> Self {
        let output = command.output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        // Whether a shrink lasts long enough to tell of its progress depends on the machine.
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("shrinking "));
        let text: String = lines.collect();
        assert_eq!(output.status.success(), should_pass, "{command:?}\n{text}");
        Self(text)
    }

    #[track_caller]
    pub(crate) fn has_times(&self, times: usize, part: &str) -> &Self {
        assert_eq!(self.0.matches(part).count(), times, "{part:?} in:\n{}", self.0);
        self
    }

    /// Exactly once.
    #[track_caller]
    pub(crate) fn has(&self, part: &str) -> &Self {
        self.has_times(1, part)
    }

    #[track_caller]
    pub(crate) fn lacks(&self, part: &str) -> &Self {
        self.has_times(0, part)
    }

    /// The rest of the one line that holds `start`.
    #[track_caller]
    pub(crate) fn after(&self, start: &str) -> &str {
        self.has(start).0.split_once(start).unwrap().1.lines().next().unwrap()
    }
}
