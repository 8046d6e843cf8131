//! Running cases on the calling thread.

use super::{Draws, Part, Property, Request, Run, Verdict, panics};
use crate::source::{Capture, Cutoff, Detail, Journal, Observations, Source, Stop};
use crate::supply::{CaseSeed, Script};

pub(crate) struct Executor<'a> {
    property: &'a mut dyn Property,
    source: Source,
    /// Called once the inputs are drawn. Exploration starts to count coverage here.
    pub(crate) before_body: Option<fn()>,
}

impl<'a> Executor<'a> {
    pub(crate) fn new(property: &'a mut dyn Property) -> Self {
        panics::install_hook();
        Self { property, source: Source::new(), before_body: None }
    }

    pub(crate) fn draws(&self) -> Draws {
        self.property.draws()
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

    pub(crate) fn record(&mut self, Request { part, script, journal, cutoff }: Request) -> Run {
        let capture = match journal.detail {
            Detail::Backtrace => Capture::PlaceAndBacktrace,
            _ => Capture::Place,
        };
        self.source.start_recording(script, journal, cutoff);
        let verdict = self.verdict(part, capture);
        let (tape, fit, journal) = self.source.finish_recording();
        Run { verdict, tape, fit, journal }
    }

    /// Runs a case and lets its panic reach the hook that was there before ours.
    pub(crate) fn run_aloud(&mut self, script: Script) {
        self.source.start_recording(script, Journal::default(), Cutoff::default());
        self.verdict(Part::Whole, Capture::PassOn);
    }

    #[inline]
    fn verdict(&mut self, part: Part, capture: Capture) -> Verdict {
        let Self { property, source, before_body } = self;
        // One span around everything gives each choice a parent.
        let result = panics::catch(capture, || {
            source.group(|src| match part {
                Part::Whole => property.run(src, None, *before_body),
                Part::Example(index) => property.run(src, Some(index), *before_body),
                Part::Inputs => {
                    property.draw_inputs(src);
                    None
                }
            })
        });
        match (&source.rejection, result) {
            (Some(cause), _) => Verdict::Reject(cause.clone()),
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
