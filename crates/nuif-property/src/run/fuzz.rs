//! A property as the target of a fuzzer, and the fuzzer's crash files as cases.

use std::path::Path;

use super::counterexample::Found;
use super::runner::Task;
use super::session::Session;
use super::{Runner, Test};
use crate::execute::{Execute as _, Executor, Property, Verdict};
use crate::source::{Journal, Script};
use crate::store::files;

/// Keeps an item for `cargo test`, and for a fuzzer's build.
#[cfg(not(fuzzing))]
#[doc(hidden)]
#[macro_export]
macro_rules! __for_runs {
    ($($item:tt)*) => { #[cfg(test)] $($item)* };
}

#[cfg(fuzzing)]
#[doc(hidden)]
#[macro_export]
macro_rules! __for_runs {
    ($($item:tt)*) => { $($item)* };
}

/// In a fuzzer's build, a function of bytes takes the place of the test.
#[cfg(not(fuzzing))]
#[doc(hidden)]
#[macro_export]
macro_rules! __fuzz_target {
    ($name:ident, $describe:ident) => {};
}

#[cfg(fuzzing)]
#[doc(hidden)]
#[macro_export]
macro_rules! __fuzz_target {
    ($name:ident, $describe:ident) => {
        /// Runs the property on the case that a fuzzer's bytes stand for.
        #[cfg(not(test))]
        #[allow(dead_code, unreachable_pub)]
        pub fn $name(bytes: &[u8]) {
            $describe().fuzz(bytes);
        }
    };
}

impl Test {
    /// Runs the case that `bytes` stand for, and panics as it does.
    pub fn fuzz(self, bytes: &[u8]) {
        let _ = (self.property)(Runner { task: Task::Fuzz(bytes.to_vec()), ..Runner::new() });
    }
}

pub(super) fn run_bytes(property: &mut dyn Property, bytes: &[u8]) {
    let mut executor = Executor::new(property);
    let script = || Script::fed(bytes.to_vec());
    match executor.run(script(), Journal::default()).verdict {
        Verdict::Pass | Verdict::Reject(_) => {}
        Verdict::Misuse(message) => panic!("{message}"),
        Verdict::Fail(failure) => {
            // Fuzzers tell crashes apart by their stacks, so their hook must see the test's own panic.
            executor.run_aloud(script());
            panic!("{}", failure.message);
        }
    }
}

impl Session<'_> {
    pub(super) fn import(&mut self, path: &Path) {
        let shown = self.shown(path);
        let script = match files::read(path) {
            Ok(bytes) => Script::fed(bytes),
            Err(error) => {
                return self.report.problems.push(format!("cannot read {shown}: {error}"));
            }
        };
        self.report.replayed += 1;
        let problem = match self.executor.run(script.clone(), Journal::default()).verdict {
            Verdict::Fail(failure) => return self.investigate(script, *failure, Found::Explored),
            Verdict::Misuse(message) => return self.report.problems.push(message),
            Verdict::Pass => "passes".to_owned(),
            Verdict::Reject(cause) => format!("is rejected by {cause}"),
        };
        self.report.warnings.push(format!("the case in {shown} {problem}, so nothing is stored"));
    }
}
