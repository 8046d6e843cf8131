//! Checks each result, and reduces again when the script's answers cannot all have been true.

use std::borrow::Cow;
use std::path::Path;

use nuif_reduce::{Oracle, Refusal};

use super::bar::{Bar, MEASUREMENT};
use super::steering::Watch;
use super::{CHECKS, Judge};
use crate::reduce::error::Error;
use crate::reduce::subject::{Contents, Subject};

#[derive(PartialEq)]
enum Review {
    Settled,
    /// A candidate may have been turned down by bad luck.
    ContinueFromResult,
    /// The result was accepted by luck, or fails far more rarely than the original.
    StartOver,
}

impl<S: Subject> Judge<'_, S> {
    /// Calls `round` until its result stands. Each round has a new oracle, which remembers nothing.
    pub(crate) fn reduce(
        &mut self,
        base: Option<&Path>,
        mut round: impl FnMut(S::Input, Oracle<'_, S::Input>) -> Result<S::Input, Refusal>,
    ) -> Result<(), Error> {
        self.try_empty()?;
        loop {
            let result = round(self.start.clone().into_owned(), Oracle::of(&mut *self));
            let result = self.conclude(result, base)?;
            self.trials.passes.end();
            self.trials.progress.begin_pass("checking the result");
            let review = if self.watch == Watch::Edited {
                Review::ContinueFromResult
            } else {
                self.review(&result)?
            };
            self.start = Cow::Owned(result);
            if review == Review::StartOver {
                self.start_over()?;
            }
            let is_adopted = self.settle_edits()?;
            if review == Review::Settled && !is_adopted {
                return Ok(());
            }
            self.empty = Default::default();
        }
    }

    fn start_over(&mut self) -> Result<(), Error> {
        self.trials.progress.note("the result does not hold up, so starting over");
        let original = || (self.subject.original().clone(), self.original.clone());
        let (input, sample) = self.given.clone().unwrap_or_else(original);
        self.continue_from(input, sample)
    }

    fn review(&mut self, result: &S::Input) -> Result<Review, Error> {
        let contents = self.subject.contents(result)?;
        let mut sample = self.trials.sample(&contents, CHECKS)?;
        let turns_flaky = !self.is_flaky() && sample.rate().misses() > 0;
        if turns_flaky || self.is_flaky() {
            sample = self.trials.repeat(&contents, sample, MEASUREMENT)?;
        }
        if self.trials.stop().is_some() {
            return Ok(Review::Settled);
        }

        let rate = sample.rate();
        let is_noisy = sample.score() != self.best.score();
        self.best = sample;
        if turns_flaky {
            return self.reconsider(&self.subject.contents(self.subject.original())?);
        }
        if rate.hits == 0 && self.bar > Bar::LOWEST {
            return Err(self.explain_loss());
        }
        self.usual.follow(rate);
        // A streak of luck may have raised the bar beyond what any candidate can clear.
        let bar = self.bar;
        self.bar = bar.min(self.floor.max(Bar::suiting(rate)));
        let may_gain_more = (self.is_flaky() || is_noisy) && *result != *self.start;
        Ok(if may_gain_more || self.bar < bar {
            Review::ContinueFromResult
        } else {
            Review::Settled
        })
    }

    /// Decides what a round was worth that trusted a script which has now contradicted itself.
    fn reconsider(&mut self, original: &Contents<'_>) -> Result<Review, Error> {
        let sample = self.trials.sample(original, MEASUREMENT)?;
        if self.trials.stop().is_some() {
            return Ok(Review::Settled);
        }
        if sample.rate().hits == 0 {
            return Err(self.explain_loss());
        }
        self.original = sample;
        self.distrust(original)?;
        // If the original often passes, single runs will have let the rate slip step by step.
        let holds_up = self.floor == Bar::HIGH && self.floor.is_borne_out(self.best.rate());
        Ok(if holds_up { Review::ContinueFromResult } else { Review::StartOver })
    }

    /// Why nothing is interesting any more. A result that took all night is kept even so.
    fn explain_loss(&mut self) -> Error {
        if !self.accepts_empty() {
            return Error::NoLongerInteresting(self.trials.evidence(&self.best));
        }
        self.save(&self.subject.as_written()).err().unwrap_or(Error::ReadsOriginal)
    }
}
