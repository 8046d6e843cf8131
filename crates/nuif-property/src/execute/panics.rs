//! Catching the panics of a case without printing them, and without silencing other threads.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::io::{self, Write as _};
use std::panic::{self, PanicHookInfo};
use std::sync::Once;

use super::failure::{Cause, Failure};
use crate::text::printable;

/// What the hook does with a panic on this thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capture {
    Off,
    /// As `Off`, but within a case.
    PassOn,
    Place,
    PlaceAndBacktrace,
}

thread_local! {
    static CAPTURE: Cell<Capture> = const { Cell::new(Capture::Off) };
    /// The latest panics, since a test may catch one and raise another before it resumes the first.
    static CAUGHT: RefCell<Vec<Failure>> = const { RefCell::new(Vec::new()) };
}

const REMEMBERED: usize = 8;
/// Panics that cannot unwind. The process aborts, so no report will show what led to them.
const FATAL: [&str; 3] = ["that cannot unwind", "during cleanup", "unsafe precondition"];

pub(crate) fn is_in_case() -> bool {
    CAPTURE.get() != Capture::Off
}

pub(super) fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CAPTURE.get() {
            Capture::Off | Capture::PassOn => previous(info),
            capture => remember(info, capture),
        }));
    });
}

fn remember(info: &PanicHookInfo<'_>, capture: Capture) {
    let backtrace = (capture == Capture::PlaceAndBacktrace).then(Backtrace::capture);
    let failure = Failure {
        cause: Cause::Panic(info.location().map(ToString::to_string)),
        message: message(info.payload()),
        backtrace: backtrace
            .filter(|backtrace| backtrace.status() == BacktraceStatus::Captured)
            .map(|backtrace| backtrace.to_string()),
    };
    // The thread may be running its destructors.
    let _ = CAUGHT.try_with(|caught| {
        let mut caught = caught.borrow_mut();
        if caught.len() == REMEMBERED {
            caught.remove(0);
        }
        let is_fatal = FATAL.iter().any(|words| failure.message.contains(words));
        caught.push(failure);
        if is_fatal {
            caught.iter().for_each(print_last_words);
        }
    });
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
    CAUGHT.with_borrow_mut(Vec::clear);
    let outer = CAPTURE.replace(capture);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(body));
    CAPTURE.set(outer);
    result
}

/// The failure behind a payload. A panic that the test caught itself lends it no place.
pub(super) fn failure_of(payload: &(dyn Any + Send)) -> Failure {
    let message = message(payload);
    let seen = CAUGHT.take().into_iter().rfind(|failure| failure.message == message);
    seen.unwrap_or(Failure { cause: Cause::Panic(None), message, backtrace: None })
}
