//! Runs the script on all jobs, and files each run under its input.

use std::collections::HashMap;
use std::time::Duration;

use nuif_reduce::ContentHash;

use super::criterion::Criterion;
use super::passes::Passes;
use super::sample::Sample;
use crate::process::usage;
use crate::reduce::error::{Error, Evidence};
use crate::reduce::options::Options;
use crate::reduce::progress::{Progress, Request};
use crate::reduce::script::{Limits, Runner, Script};
use crate::reduce::subject::{Contents, Source};
use crate::units::cores;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Candidate(ContentHash),
    /// The input that [`Trials::repeat`] is at.
    Repeat,
}

/// Why the work ended early.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    Interrupted,
    OutOfTime,
}

impl Stop {
    pub(crate) fn notice(self) -> String {
        let cause = match self {
            Self::Interrupted => "interrupted",
            Self::OutOfTime => "out of time",
        };
        format!("{cause}: this is the best result so far")
    }
}

pub(super) struct Trials {
    pub(super) runner: Runner<Key>,
    pub(super) criterion: Criterion,
    pub(super) samples: HashMap<Key, Sample>,
    pub(super) progress: Progress,
    pub(super) jobs: usize,
    pub(super) passes: Passes,
    /// How long all of the work may take.
    pub(super) time: Option<Duration>,
    has_quit: bool,
}

impl Trials {
    pub(super) fn new(
        script: Script,
        criterion: Criterion,
        sources: &[Source],
        options: &Options,
        progress: Progress,
    ) -> Result<Self, Error> {
        if options.memory.is_some() && usage::usable_memory().is_none() {
            return Err(Error::Usage("--memory needs the /proc file system of Linux"));
        }
        let mut runner = Runner::new(script, sources, criterion.patterns())?;
        runner.limits = Limits { time: options.timeout, memory: options.memory };
        let (jobs, time) = (options.jobs.unwrap_or_else(cores).get(), options.time);
        let (samples, passes, has_quit) = Default::default();
        Ok(Self { runner, criterion, samples, progress, jobs, passes, time, has_quit })
    }

    /// Derives from the original's runs whichever limits the user has left open.
    pub(super) fn calibrate(&mut self, original: &Sample) {
        let Limits { time, memory } = &mut self.runner.limits;
        let crowding = self.jobs.div_ceil(cores().get()).try_into().unwrap_or(u32::MAX);
        let alone = 10 * original.longest_time + Duration::from_secs(1);
        time.get_or_insert(alone.saturating_mul(crowding));
        let share = usage::usable_memory().map(|all| all / cores().get() as u64);
        *memory = memory.or(share.map(|share| share.max(2 * original.peak_memory)));
    }

    pub(super) fn stop(&self) -> Option<Stop> {
        if self.has_quit || self.runner.is_interrupted() {
            return Some(Stop::Interrupted);
        }
        self.time.filter(|&time| self.progress.elapsed() >= time).map(|_| Stop::OutOfTime)
    }

    /// How many runs of an input can start now, if `wanted` should be under way.
    pub(super) fn room(&self, key: Key, wanted: usize) -> usize {
        let started = self.runner.keys().filter(|&other| other == key).count();
        wanted.saturating_sub(started).min(self.jobs - self.runner.keys().len())
    }

    pub(super) fn wait(&mut self) -> Result<(), Error> {
        for (key, run) in self.runner.wait().map_err(Error::Processes)? {
            self.samples.entry(key).or_default().record(&run, self.criterion.observe(&run));
        }
        match self.progress.request() {
            Some(Request::Stop) => self.has_quit = true,
            Some(Request::SkipPass) if self.passes.skip() => self.progress.note_skip(),
            _ => {}
        }
        self.progress.tick(self.runner.counts.started);
        Ok(())
    }

    /// Adds runs of an input to its sample until there are `runs`, or it is time to stop.
    pub(super) fn repeat(
        &mut self,
        contents: &Contents<'_>,
        mut sample: Sample,
        runs: usize,
    ) -> Result<Sample, Error> {
        self.forget();
        while sample.outcomes.len() < runs && self.stop().is_none() {
            for _ in 0..self.room(Key::Repeat, runs - sample.outcomes.len()) {
                self.runner.start(Key::Repeat, contents)?;
            }
            self.samples.insert(Key::Repeat, sample);
            self.wait()?;
            sample = self.samples.remove(&Key::Repeat).unwrap_or_default();
        }
        Ok(sample)
    }

    /// A new sample of so many runs.
    pub(super) fn sample(&mut self, contents: &Contents<'_>, runs: usize) -> Result<Sample, Error> {
        self.repeat(contents, Sample::default(), runs)
    }

    /// Kills all runs and drops all samples.
    pub(super) fn forget(&mut self) {
        self.runner.retain(|_| false);
        self.samples.clear();
    }

    pub(super) fn evidence(&self, sample: &Sample) -> Evidence {
        let (command, wanted) = (self.runner.command(), self.criterion.to_string());
        Evidence { command, wanted, result: sample.transcript.clone() }
    }
}
