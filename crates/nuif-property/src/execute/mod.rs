//! The one boundary between the engine and a test: choices in, a verdict and a tape out.

mod crash;
mod failure;
mod panics;
mod property;

pub(crate) use crash::{Confinement, Crash};
pub use failure::Outcome;
pub(crate) use failure::{Cause, Failure};
use panics::Capture;
pub(crate) use panics::is_in_case;
pub use property::{Draws, Example};
pub(crate) use property::{Property, Stages};

use crate::Source;
use crate::sample::CaseSeed;
use crate::source::{
    Detail, Fit, Journal, Observations, Recording, Rejection, Script, Stop, Watcher,
};
use crate::tape::Node;
use crate::wire::wire;

#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Pass,
    Reject(Rejection),
    Fail(Box<Failure>),
    Misuse(String),
}
wire!(
    enum Verdict {
        Pass,
        Reject(cause),
        Fail(failure),
        Misuse(message),
    }
);

impl Verdict {
    pub(crate) fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            _ => None,
        }
    }

    pub(crate) fn fails_with(&self, cause: &Cause) -> bool {
        self.failure().is_some_and(|failure| failure.cause == *cause)
    }
}

/// A recorded case. The tape is what the run did, which may not be what the script proposed.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) verdict: Verdict,
    pub(crate) tape: Vec<Node>,
    pub(crate) fit: Fit,
    pub(crate) journal: Journal,
}
wire!(struct Run { verdict, tape, fit, journal });

/// All that the shrinker sees of a test.
pub(crate) trait Execute {
    fn draws(&self) -> Draws;
    fn record(&mut self, part: Part, script: Script, journal: Journal) -> Run;

    /// Draws the inputs and leaves the body out.
    fn parse(&mut self, script: Script, journal: Journal) -> Run {
        self.record(Part::Inputs, script, journal)
    }

    fn run(&mut self, script: Script, journal: Journal) -> Run {
        self.record(Part::Whole, script, journal)
    }

    fn run_example(&mut self, index: usize, journal: Journal) -> Run {
        self.record(Part::Example(index), Script::fresh(CaseSeed::default()), journal)
    }
}

/// Runs cases on the calling thread.
pub(crate) struct Executor<'a> {
    property: &'a mut dyn Property,
    source: Source,
    watcher: Option<Watcher>,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Inputs,
    Whole,
    Example(usize),
}
wire!(
    enum Part {
        Inputs,
        Whole,
        Example(index),
    }
);

impl<'a> Executor<'a> {
    pub(crate) fn new(property: &'a mut dyn Property) -> Self {
        panics::install_hook();
        Self { property, source: Source::new(), watcher: None }
    }

    /// Runs a fresh case and records nothing.
    #[inline]
    pub(crate) fn sample(&mut self, seed: CaseSeed) -> Verdict {
        self.source.start(seed);
        self.verdict(Part::Whole, Capture::Place)
    }

    /// The labels and score of the last case.
    #[inline]
    pub(crate) fn observations(&self) -> &Observations {
        &self.source.observations
    }

    pub(crate) fn example_count(&self) -> usize {
        self.property.example_count()
    }

    /// Lets `watcher` follow the next recorded case.
    pub(crate) fn watch_next(&mut self, watcher: Watcher) {
        self.watcher = Some(watcher);
    }

    /// Runs a case and lets its panic reach the hook that was there before ours.
    pub(crate) fn run_aloud(&mut self, script: Script) {
        self.source.start_recording(script, Journal::default());
        self.verdict(Part::Whole, Capture::PassOn);
    }

    #[inline]
    fn verdict(&mut self, part: Part, capture: Capture) -> Verdict {
        let Self { property, source, .. } = self;
        // One span around everything gives each choice a parent.
        let result = panics::catch(capture, || {
            source.group(|src| match part {
                Part::Whole => property.run(src, None),
                Part::Example(index) => property.run(src, Some(index)),
                Part::Inputs => {
                    property.draw_inputs(src);
                    None
                }
            })
        });
        match (source.rejection(), result) {
            (Some(cause), _) => Verdict::Reject(cause),
            (None, Ok(None)) => Verdict::Pass,
            (None, Ok(Some(failure))) => Verdict::Fail(Box::new(failure)),
            (None, Err(payload)) => match payload.downcast::<Stop>().map(|stop| *stop) {
                Ok(Stop::Rejected(cause)) => Verdict::Reject(cause),
                Ok(Stop::Misuse(message)) => Verdict::Misuse(message),
                Err(payload) => Verdict::Fail(Box::new(panics::failure_of(&*payload))),
            },
        }
    }
}

impl Execute for Executor<'_> {
    fn draws(&self) -> Draws {
        self.property.draws()
    }

    fn record(&mut self, part: Part, script: Script, journal: Journal) -> Run {
        let capture = match journal.detail {
            Detail::Backtrace => Capture::PlaceAndBacktrace,
            _ => Capture::Place,
        };
        self.source.start_recording(script, journal);
        self.source.watch(self.watcher.take());
        let verdict = self.verdict(part, capture);
        let Recording { tape, fit, journal } = self.source.finish_recording();
        Run { verdict, tape, fit, journal }
    }
}
