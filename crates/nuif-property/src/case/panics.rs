//! Catching the panics of a case without printing them, and without silencing other threads.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::io::{self, Write as _};
use std::panic::{self, PanicHookInfo};
use std::sync::Once;

use super::failure::{Cause, Failure};
use super::threads;
use crate::source::{CAPTURE, Capture};
use crate::text::printable;

thread_local! {
    /// The latest panics, since a test may catch one and raise another before it resumes the first.
    static CAUGHT: RefCell<Vec<Failure>> = const { RefCell::new(Vec::new()) };
    /// Whether there are any. A value with no destructor is much quicker to reach in every case.
    static HAS_CAUGHT: Cell<bool> = const { Cell::new(false) };
}

const REMEMBERED: usize = 8;

pub(super) fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CAPTURE.get() {
            Capture::NoCase if !threads::note(failure(info, Capture::Place)) => {}
            Capture::NoCase | Capture::PassOn => previous(info),
            capture => remember(info, failure(info, capture)),
        }));
    });
}

fn failure(info: &PanicHookInfo<'_>, capture: Capture) -> Failure {
    let backtrace = (capture == Capture::PlaceAndBacktrace).then(Backtrace::capture);
    Failure {
        backtrace: backtrace
            .filter(|backtrace| backtrace.status() == BacktraceStatus::Captured)
            .map(|backtrace| backtrace.to_string()),
        ..Failure::new(
            Cause::Panic(info.location().map(ToString::to_string)),
            message(info.payload()),
        )
    }
}

fn remember(info: &PanicHookInfo<'_>, failure: Failure) {
    // The thread may be running its destructors.
    let _ = CAUGHT.try_with(|caught| {
        let mut caught = caught.borrow_mut();
        if caught.len() == REMEMBERED {
            caught.remove(0);
        }
        caught.push(failure);
        HAS_CAUGHT.set(true);
        if is_fatal(info) {
            caught.iter().for_each(print_last_words);
        }
    });
}

/// Whether the process is about to abort, so that no report will show what led to it. Stable Rust
/// tells this only in the `Debug` text.
fn is_fatal(info: &PanicHookInfo<'_>) -> bool {
    format!("{info:?}").contains("can_unwind: false")
}

/// Written directly, since the harness shows what it captures only if the process lives.
fn print_last_words(Failure { cause, message, .. }: &Failure) {
    let place = if let Cause::Panic(Some(place)) = cause { place } else { "an unknown place" };
    let _ = writeln!(io::stderr(), "panicked at {place}:\n{}", printable(message));
}

fn message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("(a panic whose payload is not text)").to_owned()
}

#[inline]
pub(super) fn catch<T>(
    capture: Capture,
    body: impl FnOnce() -> T,
) -> Result<T, Box<dyn Any + Send>> {
    if HAS_CAUGHT.replace(false) {
        CAUGHT.take();
    }
    let outer = CAPTURE.replace(capture);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(body));
    CAPTURE.set(outer);
    result
}

/// The failure behind a payload. A panic that the test caught itself lends it no place.
pub(super) fn failure_of(payload: &(dyn Any + Send)) -> Failure {
    let message = message(payload);
    let seen = CAUGHT.with_borrow(|all| all.iter().rfind(|it| it.message == message).cloned());
    seen.unwrap_or(Failure::new(Cause::Panic(None), message))
}

/// The panics that a runtime on the case's own thread has caught, if `failure` is its word of one.
pub(super) fn of_tasks(failure: &Failure) -> Vec<Failure> {
    let tells_of_one =
        ["JoinError::Panic", " panicked"].iter().any(|it| failure.message.contains(it));
    let is_earlier = |it: &&Failure| tells_of_one && it.cause != failure.cause;
    CAUGHT.with_borrow(|all| all.iter().rfind(is_earlier).into_iter().cloned().collect())
}
