//! Running a problem and counting what it costs.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::{Duration, Instant};

use nuif_property::prelude::*;

use crate::cpu_seconds;

/// The most cases that a run may take to find its failure.
pub const CASES: u64 = 10_000;

/// What one run of one problem came to.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The `Debug` text of the reported value.
    pub result: String,
    /// Whether that is the known minimum.
    pub is_minimal: bool,
    /// Runs of the property after its first failure, those for the report among them.
    pub evaluations: u64,
    /// The time from the first failure to the end of the run.
    pub elapsed: Duration,
    /// The CPU time that the process used meanwhile.
    pub cpu_seconds: f64,
}

/// Watches a property from inside, in the same way for every library.
#[derive(Debug, Default)]
pub struct Probe {
    evaluations: Cell<u64>,
    /// The time and the CPU time of the first failure.
    first_failure: OnceCell<(Instant, f64)>,
    last_failure: RefCell<Option<(String, bool)>>,
}

impl Probe {
    /// Counts one run of the property, and notes the value if it fails.
    pub fn fails<T: Debug>(
        &self,
        value: &T,
        fails: impl FnOnce(&T) -> bool,
        is_minimal: impl FnOnce(&T) -> bool,
    ) -> bool {
        let has_failed = self.last_failure.borrow().is_some();
        self.evaluations.set(self.evaluations.get() + u64::from(has_failed));
        let fails = fails(value);
        if fails {
            self.first_failure.get_or_init(|| (Instant::now(), cpu_seconds()));
            self.last_failure.replace(Some((format!("{value:?}"), is_minimal(value))));
        }
        fails
    }

    /// The last failing value, which is the one reported. `None` if nothing failed.
    pub fn finish(&self) -> Option<Trial> {
        let (result, is_minimal) = self.last_failure.take()?;
        let (start, cpu_start) = self.first_failure.get()?;
        Some(Trial {
            result,
            is_minimal,
            evaluations: self.evaluations.get(),
            elapsed: start.elapsed(),
            cpu_seconds: cpu_seconds() - cpu_start,
        })
    }
}

type Run = dyn Fn(&Runner, &Probe);

/// A failing property and its minimum.
pub struct Problem {
    /// Its name in tables.
    pub name: String,
    run: Box<Run>,
}

impl Problem {
    /// A property whose input is a parameter.
    pub fn new<G: Generator<Value: Debug> + 'static>(
        name: impl Into<String>,
        generator: G,
        fails: impl Fn(&G::Value) -> bool + 'static,
        is_minimal: impl Fn(&G::Value) -> bool + 'static,
    ) -> Self {
        let run = move |runner: &Runner, probe: &Probe| {
            let _ = runner
                .run_with(&generator, |value| assert!(!probe.fails(&value, &fails, &is_minimal)));
        };
        Self { name: name.into(), run: Box::new(run) }
    }

    /// A property that draws in its body.
    pub fn drawing<T: Debug>(
        name: impl Into<String>,
        draw: impl Fn(&mut Source) -> T + 'static,
        fails: impl Fn(&T) -> bool + 'static,
        is_minimal: impl Fn(&T) -> bool + 'static,
    ) -> Self {
        let run = move |runner: &Runner, probe: &Probe| {
            let _ = runner.run(|src| assert!(!probe.fails(&draw(src), &fails, &is_minimal)));
        };
        Self { name: name.into(), run: Box::new(run) }
    }

    /// One run with the settings of `runner`, but for its seed and [`CASES`].
    pub fn trial(&self, runner: &Runner, seed: u64) -> Option<Trial> {
        let probe = Probe::default();
        (self.run)(&runner.clone().seed(seed).cases(CASES), &probe);
        probe.finish()
    }

    /// The runs with default settings and the seeds below `seeds`.
    pub fn tally(&self, seeds: u64) -> Tally {
        (0..seeds).map(|seed| self.trial(&Runner::new(), seed)).collect()
    }
}

/// The trials of one problem, summed up.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// All runs.
    pub runs: u64,
    /// Runs that found a failure.
    pub found: u64,
    /// Runs that ended at the minimum.
    pub minimal: u64,
    /// How often each result came.
    pub results: BTreeMap<String, u64>,
    /// The results that are not the minimum, each with the index of the first run that gave it.
    pub wrong: BTreeMap<String, u64>,
    evaluations: u64,
}

impl Tally {
    /// The mean over the runs that found a failure.
    pub fn mean_evaluations(&self) -> f64 {
        self.evaluations as f64 / self.found.max(1) as f64
    }
}

impl FromIterator<Option<Trial>> for Tally {
    fn from_iter<I: IntoIterator<Item = Option<Trial>>>(trials: I) -> Self {
        let mut tally = Self::default();
        for trial in trials {
            tally.runs += 1;
            let Some(Trial { result, is_minimal, evaluations, .. }) = trial else { continue };
            tally.found += 1;
            tally.minimal += u64::from(is_minimal);
            tally.evaluations += evaluations;
            if !is_minimal {
                tally.wrong.entry(result.clone()).or_insert(tally.runs - 1);
            }
            *tally.results.entry(result).or_default() += 1;
        }
        tally
    }
}
