//! A property as the target of a fuzzer, and the fuzzer's crash files as cases.

use std::io::{self, Write as _};
use std::path::Path;

use super::IMPORT_FINDING;
use super::counterexample::Found;
use super::session::Session;
use super::triage::investigate;
use crate::case::{Execute as _, Executor, Fallible, Property, Request, Verdict};
use crate::source::Journal;
use crate::store::files;
use crate::supply::Script;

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
        #[cfg(not(any(test, panic = "unwind")))]
        ::core::compile_error!(
            "a property cannot be a fuzz target under `panic = \"abort\"`: a false `assume` ends its \
             case by unwinding, so the fuzzer would take it for a crash; remove that setting from \
             the fuzz crate's profile or from RUSTFLAGS"
        );

        /// Runs the property on the case that a fuzzer's bytes stand for.
        #[cfg(not(test))]
        #[allow(dead_code, unreachable_pub)]
        pub fn $name(bytes: &[u8]) {
            $describe().fuzz(bytes);
        }
    };
}

pub(super) fn run_bytes(property: &mut dyn Property, bytes: &[u8]) {
    let mut executor = Executor::new(property);
    let script = || Script::parsing(bytes.to_vec());
    match executor.record(Request::new(script(), Journal::default())).verdict {
        Verdict::Pass | Verdict::Reject(_) => {}
        Verdict::Misuse(message) => panic!("{message}"),
        Verdict::Fail(failure) => {
            // Fuzzers tell crashes apart by their stacks, so their hook must see the test's own panic.
            executor.run_aloud(script());
            panic!("{}", failure.message);
        }
    }
}

pub(super) fn import(session: &mut Session, path: &Path) -> Fallible {
    let shown = session.shown(path);
    let script = match files::read(path) {
        Ok(bytes) => Script::parsing(bytes),
        Err(error) => return session.fail(format!("cannot read {shown}: {error}")),
    };
    session.report.replayed += 1;
    let unstored = |why: &str| format!("the case in {shown} {why}, so nothing is stored");
    match session.host.run(script.clone(), Journal::default())?.verdict {
        Verdict::Fail(failure) => investigate(session, script, *failure, Found::Explored)?,
        Verdict::Misuse(message) => session.report.problems.push(message),
        Verdict::Pass => session.warn(unstored("passes")),
        Verdict::Reject(cause) => session.warn(unstored(&format!("is rejected by {cause}"))),
    }
    if !session.report.failures.is_empty() {
        // Written directly, since a harness may hide what a test prints.
        let _ = writeln!(io::stdout(), "{IMPORT_FINDING}");
    }
    Ok(())
}
