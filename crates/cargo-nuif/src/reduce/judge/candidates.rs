//! Answers an algorithm about one candidate, while spare jobs start on those that may follow.

use std::iter::once;

use nuif_reduce::{Candidate, Outcome, Test};

use super::Judge;
use super::bar::Ruling;
use super::price::Gain;
use super::sample::Sample;
use super::steering::Watch;
use super::trials::Key;
use crate::reduce::error::Error;
use crate::reduce::subject::{Subject, size};

/// The bytes of candidates that may always wait in memory.
const WAITING_BYTES: usize = 32 << 20;

impl<S: Subject> Judge<'_, S> {
    fn decide(
        &mut self,
        input: &Candidate<S::Input>,
        next: &[Candidate<S::Input>],
    ) -> Result<Outcome, Error> {
        let queue = once(input).chain(next);
        self.trials.runner.retain(|running| queue.clone().any(|it| key(it) == running));
        while self.trials.stop().is_none() && !self.should_skip() {
            match self.rule(input) {
                Ruling::Needs(_) => {}
                ruling => return Ok(self.outcome(input, &ruling)),
            }
            if !self.start_runs(input)? {
                break;
            }
            for candidate in next {
                self.start_runs(candidate)?;
            }
            self.trials.wait()?;
        }
        Ok(Outcome::Unresolved)
    }

    /// Starts as many of the runs that a candidate needs as there is room for. It returns false for
    /// a candidate that cannot be written, such as one that breaks the rules of its package.
    fn start_runs(&mut self, candidate: &Candidate<S::Input>) -> Result<bool, Error> {
        if let Ruling::Needs(runs) = self.rule(candidate)
            && let room @ 1.. = self.trials.room(key(candidate), runs)
        {
            let Ok(contents) = self.subject.encode(candidate) else { return Ok(false) };
            (0..room).try_for_each(|_| self.trials.runner.start(key(candidate), &contents))?;
        }
        Ok(true)
    }

    /// A candidate must clear the bar, and the less it gains, the surer we must be of its rate.
    fn rule(&mut self, candidate: &Candidate<S::Input>) -> Ruling {
        let (bar, usual) = (self.bar, self.usual);
        let sample = self.sample(candidate).outcomes.clone();
        let ruling = bar.rule(&sample);
        let is_by_size = self.output.is_some() && !self.trials.criterion.is_scored;
        if !(is_by_size && bar.allows_misses() && sample.contains(&Outcome::Fail)) {
            return ruling;
        }
        let new_size = self.subject.encode(candidate).map_or(usize::MAX, |it| size(&it));
        match (Gain::between(self.trials.progress.size(), new_size), ruling) {
            // No number of runs that we can afford tells a loop of 99 turns from one of 80.
            (Gain::None, _) => Ruling::FallsShort,
            (Gain::Small, Ruling::Clears) => usual.rule(&sample),
            (_, ruling) => ruling,
        }
    }

    fn sample(&mut self, candidate: &Candidate<S::Input>) -> &Sample {
        self.trials.samples.entry(key(candidate)).or_insert_with(|| {
            let is_empty = **candidate == S::Input::default();
            if is_empty { self.empty.clone() } else { Sample::default() }
        })
    }

    /// Scores are compared here, in the algorithm's order, so parallel runs cannot race on them.
    fn outcome(&mut self, candidate: &Candidate<S::Input>, ruling: &Ruling) -> Outcome {
        self.latest = self.trials.samples.remove(&key(candidate)).unwrap_or_default();
        match ruling {
            Ruling::Clears if self.is_no_worse(&self.latest) => Outcome::Fail,
            Ruling::FallsShort if self.latest.outcomes.contains(&Outcome::Pass) => Outcome::Pass,
            _ => Outcome::Unresolved,
        }
    }

    pub(super) fn is_no_worse(&self, sample: &Sample) -> bool {
        sample.score() <= self.best.score()
    }

    fn adopt(&mut self, best: &S::Input) -> Result<(), Error> {
        self.trials.forget();
        self.best = self.latest.clone();
        self.usual.follow(self.best.rate());
        let bar = self.bar.raised(&self.best.outcomes);
        if bar != self.bar {
            self.bar = bar;
            self.trials.progress.note(&format!("a candidate must now be interesting {bar}"));
        }
        self.save(&self.subject.contents(best)?)
    }
}

impl<S: Subject> Test<S::Input> for Judge<'_, S> {
    fn run(&mut self, input: &Candidate<S::Input>, next: &[Candidate<S::Input>]) -> Outcome {
        if **input == *self.start {
            self.latest = self.best.clone();
            return Outcome::Fail;
        }
        self.glance_at_output();
        self.decide(input, next).unwrap_or_else(|error| {
            self.error = Some(error);
            Outcome::Unresolved
        })
    }

    /// Enough to refill a job that ends before its turn, and for a huge input no more than half of
    /// its size.
    fn lookahead(&self) -> usize {
        let (jobs, progress) = (self.trials.jobs, &self.trials.progress);
        let bytes = WAITING_BYTES.max(progress.original_size() / 2);
        (jobs - 1).saturating_add(jobs / 2).min(bytes / progress.size().max(1))
    }

    fn should_stop(&self) -> bool {
        self.error.is_some() || self.watch == Watch::Edited || self.trials.stop().is_some()
    }

    fn begin_pass(&mut self, name: &str) {
        self.trials.passes.begin(name);
        self.trials.progress.begin_pass(name);
    }

    fn should_skip(&self) -> bool {
        self.trials.passes.is_skipped()
    }

    fn accept(&mut self, best: &Candidate<S::Input>) {
        if let Err(error) = self.adopt(best) {
            self.error = Some(error);
        }
    }
}

fn key<T>(candidate: &Candidate<T>) -> Key {
    Key::Candidate(candidate.content_hash())
}
