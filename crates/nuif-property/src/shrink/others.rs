//! The failures that turn up while another one is worked on.

use crate::case::{Cause, Failure, Run};
use crate::tape::{Node, shortlex};

/// Each with the simplest tape that has shown it.
#[derive(Debug, Default)]
pub(crate) struct Others(pub(crate) Vec<(Failure, Vec<Node>)>);

impl Others {
    /// A cause that covers `own` and many of these, if they are one error that shows other values.
    pub(crate) fn generalise(&self, own: &Cause) -> Option<Cause> {
        let errors = self.0.iter().filter_map(|(failure, _)| failure.cause.wording());
        own.wording()?.with_blank(errors).map(Cause::Error)
    }

    /// Keeps the failures of a run that are not like `own`.
    pub(crate) fn note(&mut self, Run { verdict, tape, .. }: &Run, own: &Cause) {
        let failures = verdict.failure().into_iter().flat_map(Failure::all);
        for failure in failures.filter(|failure| !failure.cause.is_like(own)) {
            match self.0.iter_mut().find(|(known, _)| known.cause.is_like(&failure.cause)) {
                Some((_, best)) if shortlex(tape, best).is_lt() => best.clone_from(tape),
                Some(_) => {}
                None => self.0.push((failure.clone(), tape.clone())),
            }
        }
    }
}
