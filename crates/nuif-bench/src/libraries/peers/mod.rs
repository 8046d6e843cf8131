//! The peers, each with its default settings and no failure database.

pub(super) mod bridges;
mod challenges;
mod chaos;
mod hegeltest;
pub(crate) mod prop;
mod quick;

use std::cell::Cell;
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use rustix::io::dup;
use rustix::stdio::{dup2_stderr, dup2_stdout, stderr, stdout};

use super::Peer;
use crate::{Property, Verdict};

pub(super) fn all() -> Vec<Peer> {
    vec![hegeltest::peer(), prop::peer(), chaos::peer(), quick::peer()]
}

/// Runs a library that reports by printing and panicking. `check` gets the property as a function
/// that panics on a failure, and says whether the value was valid.
fn quietly<T>(property: &Property<T>, check: impl FnOnce(&dyn Fn(&T) -> bool)) {
    let has_failed = Cell::new(false);
    let is_valid = |value: &T| match property(value) {
        Verdict::Pass => true,
        Verdict::Reject => false,
        Verdict::Fail => {
            has_failed.set(true);
            panic!("the property failed")
        }
    };

    let outcome = muted(|| catch_unwind(AssertUnwindSafe(|| check(&is_valid))));

    // Any other panic is a mistake of ours, and must not count as a failure that was not found.
    if let (Err(panic), false) = (outcome, has_failed.get()) {
        eprintln!("a peer gave up: {}", panic.downcast_ref::<String>().map_or("", String::as_str));
        resume_unwind(panic);
    }
}

/// Keeps a library's reports out of the tables.
fn muted<T>(run: impl FnOnce() -> T) -> T {
    let send_to = |out: BorrowedFd, errors: BorrowedFd| {
        dup2_stdout(out).and_then(|()| dup2_stderr(errors)).expect("the streams can be redirected");
    };
    let [out, errors] = [stdout(), stderr()].map(|stream| dup(stream).expect("the stream is open"));
    let null = File::create("/dev/null").expect("there is a null device");
    send_to(null.as_fd(), null.as_fd());
    let result = run();
    send_to(out.as_fd(), errors.as_fd());
    result
}
