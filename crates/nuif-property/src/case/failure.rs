//! How a case fails, and what tells one bug from another.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::wording::Wording;
use super::{Crash, Limits};

/// Two failures with like causes are taken for one bug.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// With its place, if that is known.
    Panic(Option<String>),
    Error(Wording),
    /// The case took its worker down.
    Crash(Crash),
    /// The predicate of a search held.
    Found,
}

impl Cause {
    pub(crate) const HANG: Self = Self::Crash(Crash::Hang);

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Error(ours), Self::Error(theirs)) => ours.is_like(theirs),
            _ => self == other,
        }
    }

    pub(crate) fn wording(&self) -> Option<&Wording> {
        if let Self::Error(wording) = self { Some(wording) } else { None }
    }

    pub(crate) fn is_crash(&self) -> bool {
        matches!(self, Self::Crash(_))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    pub(crate) message: String,
    pub(crate) backtrace: Option<String>,
    /// The panics of further threads in the same case.
    pub(crate) alongside: Vec<Failure>,
    /// How the case itself then failed, if this is the panic of a thread and that may say more.
    pub(crate) sequel: Option<Box<Failure>>,
}

impl Failure {
    pub(super) fn new(cause: Cause, message: String) -> Self {
        Self { cause, message, backtrace: None, alongside: Vec::new(), sequel: None }
    }

    /// This one and those alongside it.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.alongside)
    }

    /// The start of the message's first line.
    pub(crate) fn headline(&self) -> String {
        self.message.lines().next().unwrap_or_default().chars().take(200).collect()
    }

    pub(crate) fn found() -> Self {
        Self::new(Cause::Found, String::new())
    }

    pub(crate) fn crash(crash: Crash, limits: Limits) -> Self {
        Self::new(Cause::Crash(crash.clone()), crash.message(limits))
    }

    pub(crate) fn error(message: String) -> Self {
        // anyhow adds this under `RUST_BACKTRACE`, and it differs with the path to the error.
        let said = message.split("\n\nStack backtrace:").next().unwrap_or_default();
        Self::new(Cause::Error(Wording::of(said)), message)
    }
}

/// What the body of a property may return: `()`, or a `Result` whose error fails the case.
#[diagnostic::on_unimplemented(
    message = "a property cannot return `{Self}`",
    label = "expected `()` or `Result<(), E>`",
    note = "to fail on a condition, pass it to `assert!`"
)]
pub trait Outcome {
    /// The text of the error, if the case failed.
    fn into_error(self) -> Option<String>;
}

impl Outcome for () {
    #[inline]
    fn into_error(self) -> Option<String> {
        None
    }
}

impl<T: Outcome, E: Debug> Outcome for Result<T, E> {
    #[inline]
    fn into_error(self) -> Option<String> {
        self.map_or_else(|error| Some(format!("{error:?}")), T::into_error)
    }
}

/// Stable Rust can name `!` only as what a function returns.
mod never {
    pub trait Function {
        type Output;
    }

    impl<T> Function for fn() -> T {
        type Output = T;
    }
}

/// For a closure that always panics.
impl Outcome for <fn() -> ! as never::Function>::Output {
    fn into_error(self) -> Option<String> {
        self
    }
}
