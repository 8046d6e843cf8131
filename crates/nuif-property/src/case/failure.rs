//! How a case fails, and what tells one bug from another.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::{Crash, Limits};

/// Two failures with one cause are taken for one bug. Messages are left out: they hold inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// With its place, if that is known.
    Panic(Option<String>),
    /// With the name of the error's type or variant, if it shows one.
    Error(Option<String>),
    /// The case took its worker down.
    Crash(Crash),
    /// The predicate of a search held.
    Found,
}

impl Cause {
    pub(crate) const HANG: Self = Self::Crash(Crash::Hang);

    pub(crate) fn is_crash(&self) -> bool {
        matches!(self, Self::Crash(_))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    pub(crate) message: String,
    pub(crate) backtrace: Option<String>,
}

impl Failure {
    pub(crate) fn found() -> Self {
        Self { cause: Cause::Found, message: String::new(), backtrace: None }
    }

    pub(crate) fn crash(crash: Crash, limits: Limits) -> Self {
        Self { message: crash.message(limits), cause: Cause::Crash(crash), backtrace: None }
    }

    pub(crate) fn error(message: String) -> Self {
        let end = message.find(|c: char| !c.is_alphanumeric()).unwrap_or(message.len());
        let (name, rest) = message.split_at(end);
        let is_name = name.starts_with(char::is_uppercase)
            && (rest.is_empty() || rest.starts_with('(') || rest.starts_with(" {"));
        Self { cause: Cause::Error(is_name.then(|| name.to_owned())), message, backtrace: None }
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
