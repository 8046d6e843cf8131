//! The identity of a `#[nuif_property]` test: its name, its target and where it stores.

use std::cell::Cell;
use std::env;
use std::fmt::Debug;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};

use super::folder::{Kind, TargetFolder, property_folder};
use super::mode::Mode;
use super::settings::Settings;
use super::{Report, Runner, command, marker, orphans, target};
use crate::source::{Source, from_fn};
use crate::worker::TestName;

/// The store of a package, beside its manifest.
pub const DEFAULT_STORE: &str = "nuif-regressions";

/// What the compiler knows about a test.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// The pinned name and the test's path, in the form by which they are found in a binary.
    pub marker: &'static str,
    /// Applies the attribute's settings and the environment to a runner, and runs the property.
    pub property: fn(Runner) -> Report,
    /// Whether it has `#[ignore]`.
    pub is_ignored: bool,
    /// The text that `#[should_panic]` expects, which is empty if any will do.
    pub expected_panic: Option<&'static str>,
    /// Whether it has `#[file_serial]` or `#[file_parallel]`.
    pub takes_file_lock: bool,
    /// The cargo features that are on.
    pub features: &'static [&'static str],
    /// Whether the package has default features, and they are off.
    pub lacks_default_features: bool,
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

/// Describes the test function `$function` of the calling module. For a property with `types(..)`,
/// `$suffix` is the rest of the test's path, such as `::u8`.
#[doc(hidden)]
#[macro_export]
macro_rules! __test {
    (
        $function:ident, $suffix:literal, $pin:literal, $property:expr, $is_ignored:expr,
        $expected_panic:expr, $takes_file_lock:expr, $features:expr, $lacks_default_features:expr
    ) => {
        $crate::__private::Test {
            marker: {
                // The path of a module spells a raw identifier just as the name of a test does.
                #[allow(non_snake_case)]
                mod $function {
                    pub(super) const MARKER: &::core::primitive::str = ::core::concat!(
                        "\nnuif-property name ",
                        $pin,
                        "\nnuif-property test ",
                        ::core::module_path!(),
                        $suffix,
                        "\n"
                    );
                }
                $function::MARKER
            },
            takes_file_lock: $takes_file_lock,
            property: $property,
            is_ignored: $is_ignored,
            expected_panic: $expected_panic,
            features: $features,
            lacks_default_features: $lacks_default_features,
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
        self.warn_of_orphans();
        match self.expected_panic {
            Some(_) => self.expect_failure(),
            None => (self.property)(self.runner()).conclude(),
        }
    }

    /// A doctest is a program of its own, so it cannot tell which folders the library's tests own.
    pub(crate) fn warn_of_orphans(self) {
        if !cfg!(miri)
            && !self.is_doctest()
            && let Ok(Settings { mode: Mode::Check, store: Some(store), .. }) =
                self.runner().0.with_environment()
        {
            orphans::warn_once(&self, &store);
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
        let store = (!cfg!(miri)).then(|| self.package_dir().join(DEFAULT_STORE));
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
        let path = marker::parts(std::hint::black_box(self.marker)).1;
        path.split_once("::").unwrap_or(("", path))
    }

    /// A binary that was built elsewhere, as in a nextest archive, is told where its package is now.
    pub(super) fn package_dir(&self) -> PathBuf {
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

    pub(super) fn crate_name(&self) -> &'static str {
        self.path().0
    }

    /// Rustdoc compiles every doctest as a crate of this name.
    pub(super) fn is_doctest(&self) -> bool {
        self.crate_name() == "rust_out"
    }

    /// A doctest counts as part of the library.
    pub(super) fn target_kind(&self) -> Kind {
        if target::is_example(self) { Kind::Example } else { target::apparent_kind(self) }
    }

    pub(super) fn target_folder(&self) -> TargetFolder {
        let package = self.package.unwrap_or(self.crate_name());
        TargetFolder::new(package, self.target_kind(), self.crate_name())
    }

    /// The target's folder in earlier releases, which took an example that is a library for the
    /// package's own library, and under cargo's new layout any other example for a binary.
    pub(super) fn old_target_folder(&self) -> TargetFolder {
        let folder = self.target_folder();
        match (folder.kind, self.binary) {
            (Kind::Example, None) => TargetFolder::new(&folder.package, Kind::Lib, ""),
            (Kind::Example, Some(_)) if !target::is_built_in("examples") => {
                TargetFolder { kind: Kind::Bin, ..folder }
            }
            _ => folder,
        }
    }

    /// The name of its own folder, within that of its target.
    pub(super) fn folder(&self) -> String {
        property_folder(marker::parts(self.marker).0.unwrap_or(self.name()))
    }

    pub(super) fn command(&self) -> String {
        command::cargo_test(self)
    }
}
