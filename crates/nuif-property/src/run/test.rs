//! The identity of a `#[nuif_property]` test: where it stores, and how cargo runs it.

use std::cell::Cell;
use std::env;
use std::fmt::Debug;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};

use super::mode::Mode;
use super::settings::Settings;
use super::{Report, Runner};
use crate::source::{Source, from_fn};
use crate::text::shell_word;
use crate::worker::TestName;

/// What comes before the path of each property in a test binary, where `cargo nuif` looks for it.
pub const MARKER: &str = "\nnuif-property test ";

/// What the compiler knows about a test.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// [`MARKER`], the test's path and a line feed.
    pub marker: &'static str,
    /// Applies the attribute's settings and the environment to a runner, and runs the property.
    pub property: fn(Runner) -> Report,
    /// Whether it has `#[ignore]`.
    pub is_ignored: bool,
    /// The text that `#[should_panic]` expects, which is empty if any will do.
    pub expected_panic: Option<&'static str>,
    /// Whether it has `#[file_serial]` or `#[file_parallel]`.
    pub takes_file_lock: bool,
    /// `file!()`
    pub file: &'static str,
    /// `CARGO_PKG_NAME`
    pub package: Option<&'static str>,
    /// `CARGO_MANIFEST_DIR`
    pub manifest_dir: Option<&'static str>,
    /// `CARGO_BIN_NAME`, which binaries and examples have.
    pub binary: Option<&'static str>,
    /// `CARGO_TARGET_TMPDIR`, which integration tests and benchmarks have.
    pub scratch_dir: Option<&'static str>,
}

/// Describes the test function `$function` of the calling module.
#[doc(hidden)]
#[macro_export]
macro_rules! __test {
    ($function:ident, $property:expr, $is_ignored:expr, $expected_panic:expr, $takes_file_lock:expr) => {
        $crate::__private::Test {
            marker: {
                // The path of a module spells a raw identifier just as the name of a test does.
                #[allow(non_snake_case)]
                mod $function {
                    pub(super) const MARKER: &::core::primitive::str =
                        ::core::concat!("\nnuif-property test ", ::core::module_path!(), "\n");
                }
                $function::MARKER
            },
            takes_file_lock: $takes_file_lock,
            property: $property,
            is_ignored: $is_ignored,
            expected_panic: $expected_panic,
            file: ::core::file!(),
            package: ::core::option_env!("CARGO_PKG_NAME"),
            manifest_dir: ::core::option_env!("CARGO_MANIFEST_DIR"),
            binary: ::core::option_env!("CARGO_BIN_NAME"),
            scratch_dir: ::core::option_env!("CARGO_TARGET_TMPDIR"),
        }
    };
}

/// Without the feature `harness` there is no list to join.
#[cfg(not(feature = "harness"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($describe:ident) => {};
}

/// Shows one value of an explicit example in the report, as if it had been drawn.
pub fn example<T: Debug>(src: &mut Source, name: &'static str, value: T) -> T {
    let value = Cell::new(Some(value));
    src.draw_as(name, from_fn(|_| value.take().expect("an example is drawn once")))
}

impl Test {
    /// The body of the `#[test]` function.
    pub fn run(self) {
        match self.expected_panic {
            Some(_) => self.expect_failure(),
            None => (self.property)(self.runner()).conclude(),
        }
    }

    /// Panics only with a counterexample's own message, so that neither the rest of the report nor
    /// a mistake in the test can satisfy `#[should_panic]`.
    fn expect_failure(self) {
        if let Err(problem) = Settings::default().with_environment() {
            return eprintln!("{problem}");
        }
        let report = (self.property)(self.runner());
        eprintln!("{report}");
        if let Some(messages) = report.messages() {
            resume_unwind(Box::new(messages));
        }
    }

    /// Runs the case that a fuzzer's bytes stand for, and panics as it does.
    pub fn fuzz(self, bytes: &[u8]) {
        let _ = (self.property)(Runner(Settings {
            mode: Mode::Fuzz(bytes.to_vec()),
            ..Settings::default()
        }));
    }

    /// A runner with this test's name and default store. Miri keeps a program away from files.
    pub fn runner(self) -> Runner {
        let store = (!cfg!(miri)).then(|| self.package_dir().join("nuif-regressions"));
        Runner(Settings { test: Some(self), store, ..Settings::default() }).name(self.name())
    }

    /// The stored cases and fixtures, unless a token is replayed. The property's own test reports a
    /// malformed setting or a store that cannot be read.
    #[cfg(feature = "harness")]
    pub(crate) fn stored_paths(self) -> Vec<PathBuf> {
        let settings = self.runner().0.with_environment().ok().filter(|it| it.mode == Mode::Check);
        settings.and_then(|settings| settings.open_store()?.list().ok()).unwrap_or_default()
    }

    #[cfg(feature = "harness")]
    pub(crate) fn run_stored(self, path: PathBuf) -> Report {
        (self.property)(Runner(Settings { mode: Mode::Stored(path), ..self.runner().0 }))
    }

    /// The name by which the test harness knows it.
    pub(crate) fn name(&self) -> &'static str {
        self.path().1
    }

    pub(super) fn worker_name(&self) -> TestName {
        const LOCKED: &str = "it is this test again, so it would wait for the lock of `#[file_serial]` that \
                              this test holds; put that attribute above `#[nuif_property]`, to lock each case";
        if self.takes_file_lock { Err(LOCKED) } else { Ok(self.name()) }
    }

    /// The crate, and the path within it.
    fn path(&self) -> (&'static str, &'static str) {
        // An optimiser must leave the marker whole.
        let path = std::hint::black_box(self.marker).trim_start_matches(MARKER).trim_end();
        path.split_once("::").unwrap_or(("", path))
    }

    /// A binary that was built elsewhere, as in a nextest archive, is told where its package is now.
    fn package_dir(&self) -> PathBuf {
        let is_own_package = env::var("CARGO_PKG_NAME").ok().as_deref() == self.package;
        let at_run_time = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_own_package);
        at_run_time.map_or_else(|| self.manifest_dir.unwrap_or(".").into(), PathBuf::from)
    }

    /// The directory that `file!()` starts from.
    pub(super) fn workspace_dir(&self) -> Option<PathBuf> {
        self.package_dir()
            .ancestors()
            .find(|path| !cfg!(miri) && path.join(self.file).exists())
            .map(Path::to_owned)
    }

    fn crate_name(&self) -> &'static str {
        self.path().0
    }

    /// The word for this kind of target on cargo's command line.
    fn target_kind(&self) -> &'static str {
        let in_examples =
            |exe: PathBuf| exe.parent().is_some_and(|parent| parent.ends_with("examples"));
        match (self.binary, self.scratch_dir) {
            (Some(_), _) if !cfg!(miri) && env::current_exe().is_ok_and(in_examples) => "example",
            (Some(_), _) => "bin",
            (None, Some(_)) if Path::new(self.file).iter().any(|part| part == "benches") => "bench",
            (None, Some(_)) => "test",
            (None, None) => "lib",
        }
    }

    /// Keeps tests of one name apart, even if a whole workspace shares one store.
    pub(super) fn target_directory(&self) -> String {
        let package = self.package.unwrap_or(self.crate_name());
        match self.target_kind() {
            "lib" => format!("{package}.lib"),
            kind => format!("{package}.{kind}.{}", self.crate_name()),
        }
    }

    /// The compiler has turned any hyphens into underscores. The path may show them, and otherwise
    /// a pattern matches both.
    fn target_name(&self) -> String {
        let mut stems =
            Path::new(self.file).ancestors().filter_map(|path| path.file_stem()?.to_str());
        let known =
            self.binary.or_else(|| stems.find(|stem| stem.replace('-', "_") == self.crate_name()));
        known.map_or_else(|| self.crate_name().replace('_', "?"), str::to_owned)
    }

    pub(super) fn command(&self) -> String {
        let mut words = vec!["cargo".to_owned(), "test".to_owned()];
        words.extend(
            self.package.into_iter().flat_map(|package| ["-p".to_owned(), package.to_owned()]),
        );
        words.extend((!cfg!(debug_assertions)).then(|| "--release".to_owned()));
        words.push(format!("--{}", self.target_kind()));
        words.extend((self.target_kind() != "lib").then(|| self.target_name()));
        words.extend(["--".to_owned(), "--exact".to_owned(), self.name().to_owned()]);
        words.extend(self.is_ignored.then(|| "--include-ignored".to_owned()));
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}
