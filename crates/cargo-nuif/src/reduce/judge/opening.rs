//! What is found out about the script before the first candidate.

use std::time::Duration;

use nuif_reduce::Outcome;

use super::bar::{Bar, MEASUREMENT};
use super::price::UsualRate;
use super::sample::Sample;
use super::{CHECKS, Expected, Judge, missing};
use crate::reduce::error::Error;
use crate::reduce::subject::{Contents, Subject};

/// How long a script that rejects the original is given to turn out flaky.
const PATIENCE: Duration = Duration::from_secs(5);

impl<S: Subject> Judge<'_, S> {
    pub(super) fn open(&mut self, original: &Contents<'_>) -> Result<(), Error> {
        let first = self.first_hit(original)?;
        self.check_for_missing_file(&first)?;
        self.trials.calibrate(&first);
        self.trials.progress.note(&format!("first run: {}", first.transcript));
        self.trials.progress.note(&format!("keeping: {}", self.trials.criterion));
        self.original = self.trials.repeat(original, first, CHECKS)?;
        if self.original.rate().misses() > 0 {
            self.distrust(original)?;
        }
        self.best = self.original.clone();
        Ok(())
    }

    fn first_hit(&mut self, original: &Contents<'_>) -> Result<Sample, Error> {
        let mut sample = Sample::default();
        for runs in 1..=MEASUREMENT {
            sample = self.trials.repeat(original, sample, runs)?;
            if sample.rate().hits > 0 {
                return Ok(sample);
            }
            if runs >= CHECKS && self.trials.progress.elapsed() > PATIENCE {
                break;
            }
        }
        if sample.outcomes.is_empty() {
            return Err(Error::StoppedEarly);
        }
        let path = self.subject.sources()[0].path.clone();
        let (evidence, as_written) = (self.trials.evidence(&sample), self.subject.as_written());
        if as_written != *original && self.trials.sample(&as_written, 1)?.rate().hits > 0 {
            return Err(Error::DependsOnFormatting(path, evidence));
        }
        Err(Error::NotInteresting(path, evidence))
    }

    /// A command that lacks a file fails on any input, so that failure must not be pinned by accident.
    fn check_for_missing_file(&self, first: &Sample) -> Result<(), Error> {
        let criterion = &self.trials.criterion;
        let is_loose =
            matches!(criterion.expected, Expected::Failure { .. }) && criterion.pattern.is_none();
        if !is_loose || !missing::complains(&first.transcript) {
            return Ok(());
        }
        if let Some(path) = missing::file(&first.transcript, &self.subject.sources()[0].path) {
            return Err(Error::MissingFile(path, first.transcript.clone()));
        }
        self.trials.progress.note(
            "warning: the command seems to lack a file. A run has only the input and what --with names",
        );
        Ok(())
    }

    /// Sets the bar by how often the original is interesting.
    pub(super) fn distrust(&mut self, original: &Contents<'_>) -> Result<(), Error> {
        self.original = self.trials.repeat(original, self.original.clone(), MEASUREMENT)?;
        let rate = self.original.rate();
        self.bar = Bar::suiting(rate);
        self.usual = UsualRate(rate);
        self.floor = self.bar.min(Bar::HIGH);
        self.trials.progress.note(&format!(
            "warning: the script is flaky. The original is interesting in {} of {} runs, and a \
             candidate must be {}",
            rate.hits, rate.runs, self.bar
        ));
        Ok(())
    }

    /// Warns of a script that accepts anything. The sample is kept for when a pass asks too.
    pub(super) fn try_empty(&mut self) -> Result<(), Error> {
        let empty = S::Input::default();
        let contents = self.subject.contents(&empty)?;
        self.empty = self.trials.sample(&contents, 1)?;
        if self.empty.rate().hits > 0 && self.is_no_worse(&self.empty) {
            self.empty = self.trials.repeat(&contents, self.empty.clone(), CHECKS)?;
        }
        let rate = self.empty.rate();
        if rate.hits > 0 && rate.misses() > 0 && !self.is_flaky() {
            self.distrust(&self.subject.contents(self.subject.original())?)?;
        } else if self.accepts_empty() {
            self.trials.progress.note(
                "warning: an empty input is interesting too. A likely cause is that the script \
                 reads the original by an absolute path, and not the candidate",
            );
        }
        Ok(())
    }

    pub(super) fn accepts_empty(&self) -> bool {
        self.empty.outcomes == [Outcome::Fail; CHECKS]
    }
}
