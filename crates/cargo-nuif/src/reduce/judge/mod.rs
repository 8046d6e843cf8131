//! The script as a test for the algorithms.

mod bar;
mod candidates;
mod criterion;
mod opening;
mod price;
mod rounds;
mod sample;
mod summary;
mod trials;

use std::borrow::Cow;
use std::path::Path;

use nuif_reduce::Refusal;

use bar::Bar;
pub(super) use criterion::{Criterion, Expected};
use price::UsualRate;
use sample::Sample;
pub(super) use summary::Summary;
use trials::Trials;

use super::error::Error;
use super::options::Options;
use super::output::Output;
use super::progress::Progress;
use super::script::Script;
use super::subject::{Contents, Subject, size};

/// The runs of the original, and again of the result, that may show a script to be flaky.
const CHECKS: usize = 3;

pub(super) struct Judge<'a, S: Subject> {
    subject: &'a S,
    trials: Trials,
    /// Where each accepted candidate goes. An isolation has none.
    output: Option<Box<dyn Output>>,
    /// What this round starts from, which is known to be interesting.
    start: Cow<'a, S::Input>,
    original: Sample,
    empty: Sample,
    best: Sample,
    /// Of the last candidate that an algorithm asked about.
    latest: Sample,
    bar: Bar,
    /// The bar never falls below this, or the failure could grow ever rarer.
    floor: Bar,
    usual: UsualRate,
    /// An algorithm cannot return it, so it waits here while the algorithm stops.
    error: Option<Error>,
}

impl<'a, S: Subject> Judge<'a, S> {
    /// Refuses a subject that is not interesting.
    pub(super) fn new(
        subject: &'a S,
        script: Script,
        criterion: Criterion,
        options: &Options,
        output: Option<Box<dyn Output>>,
    ) -> Result<Self, Error> {
        let contents = subject.contents(subject.original())?;
        let progress = Progress::new(size(&contents));
        let trials = Trials::new(script, criterion, subject.sources(), options, progress)?;
        let (original, empty, best, latest, usual, error) = Default::default();
        let (start, bar, floor) = (Cow::Borrowed(subject.original()), Bar::TRUSTING, Bar::TRUSTING);
        let mut judge = Self {
            subject,
            trials,
            output,
            start,
            original,
            empty,
            best,
            latest,
            bar,
            floor,
            usual,
            error,
        };
        judge.open(&contents)?;
        Ok(judge)
    }

    /// The result of an algorithm that asked this judge, unless something went wrong on the way.
    /// `passing` is the file that the algorithm took to pass.
    pub(super) fn conclude<T>(
        &mut self,
        result: Result<T, Refusal>,
        passing: Option<&Path>,
    ) -> Result<T, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        result.map_err(|refusal| match (refusal, passing) {
            _ if self.trials.stop().is_some() => Error::StoppedEarly,
            (Refusal::DoesNotPass, Some(path)) => {
                Error::NotPassing(path.into(), self.trials.evidence(&self.latest))
            }
            (refusal, _) => refusal.into(),
        })
    }

    fn save(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let known = output.backups().len();
        let saved = output.save(contents);
        for backup in &output.backups()[known..] {
            self.trials.progress.note(&format!("the original is kept as {}", backup.display()));
        }
        saved.inspect(|()| self.trials.progress.resize(size(contents)))
    }

    fn is_flaky(&self) -> bool {
        self.bar != Bar::TRUSTING
    }

    pub(super) fn finish(self) -> Summary {
        let Trials { runner, progress, jobs, .. } = &self.trials;
        Summary {
            stop: self.trials.stop(),
            original_size: progress.original_size(),
            final_size: progress.size(),
            counts: runner.counts,
            limits: runner.limits,
            jobs: *jobs,
            wall_time: progress.elapsed(),
            scores: self.original.score().zip(self.best.score()),
            rate: self.best.rate(),
            is_flaky: self.is_flaky(),
            outputs: self.output.iter().flat_map(|output| output.paths()).collect(),
            backups: self.output.iter().flat_map(|output| output.backups()).cloned().collect(),
            transcript: self.best.transcript,
        }
    }
}
