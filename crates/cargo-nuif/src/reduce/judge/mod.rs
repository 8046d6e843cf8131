//! The script as a test for the algorithms.

mod bar;
mod candidates;
mod criterion;
mod missing;
mod opening;
mod passes;
mod price;
mod rounds;
mod sample;
mod steering;
mod summary;
mod trials;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nuif_reduce::Refusal;

use bar::Bar;
pub(super) use criterion::{Criterion, Expected};
use price::UsualRate;
use sample::Sample;
use steering::Watch;
pub(super) use summary::Summary;
use trials::Trials;

use super::error::Error;
use super::options::Options;
use super::output::{Output, Stamp};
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
    /// The output as we last left it.
    stamp: Stamp,
    next_glance: Duration,
    watch: Watch,
    /// What the user last gave us, if not the original: an edit, or a result to resume from.
    given: Option<(S::Input, Sample)>,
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
        let stamp = Stamp::of(&output.as_ref().map(|it| it.paths()).unwrap_or_default());
        let (next_glance, watch, given) = Default::default();
        let (start, bar, floor) = (Cow::Borrowed(subject.original()), Bar::TRUSTING, Bar::TRUSTING);
        let mut judge = Self {
            subject,
            trials,
            output,
            stamp,
            next_glance,
            watch,
            given,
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
        self.look_at_output();
        let Some(output) = self.output.as_mut().filter(|_| self.watch != Watch::Edited) else {
            return Ok(());
        };
        let known = output.backups().len();
        let saved = output.save(contents);
        self.stamp = Stamp::of(&output.paths());
        let what = if output.is_in_place() { "the original" } else { "what was there" };
        for backup in &output.backups()[known..] {
            self.trials.progress.note(&format!("{what} is kept as {}", backup.display()));
        }
        saved.inspect(|()| self.trials.progress.show_best(contents))
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.output.iter().flat_map(|output| output.paths()).collect()
    }

    /// The best input, once [`reduce`](Self::reduce) has returned.
    pub(super) fn result(&self) -> &S::Input {
        &self.start
    }

    fn is_flaky(&self) -> bool {
        self.bar != Bar::TRUSTING
    }

    pub(super) fn finish(self) -> Summary {
        let Trials { runner, progress, jobs, .. } = &self.trials;
        self.trials.passes.warning().inspect(|warning| progress.note(warning));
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
            is_cramped: false,
            outputs: self.paths(),
            backups: self.output.iter().flat_map(|output| output.backups()).cloned().collect(),
            transcript: self.best.transcript,
        }
    }
}
