//! Running cases on the calling thread.

use super::threads::{Watch, is_echo};
use super::{Cause, Draws, Failure, Part, Property, Request, Run, Verdict, panics};
use crate::source::{Capture, Cutoff, Detail, Journal, Observations, Source, Stop};
use crate::supply::{CaseSeed, Script};

pub(crate) struct Executor<'a> {
    property: &'a mut dyn Property,
    source: Source,
    /// Called once the inputs are drawn. Exploration starts to count coverage here.
    pub(crate) before_body: Option<fn()>,
    threads: Watch,
    /// Some failures take more than their message to tell apart. That has a cost, so it is only
    /// paid from the first such failure on.
    reads_inputs: bool,
    watches_threads: bool,
}

impl<'a> Executor<'a> {
    pub(crate) fn new(property: &'a mut dyn Property) -> Self {
        panics::install_hook();
        Self {
            property,
            source: Source::new(),
            before_body: None,
            threads: Watch::new(),
            reads_inputs: false,
            watches_threads: false,
        }
    }

    pub(crate) fn draws(&self) -> Draws {
        self.property.draws()
    }

    /// Runs a fresh case and records nothing.
    #[inline]
    pub(crate) fn sample(&mut self, seed: CaseSeed) -> Verdict {
        self.source.start(seed);
        let mut verdict = self.verdict(Part::Whole, Capture::Place);
        if let Verdict::Fail(failure) = &mut verdict {
            self.look_again(failure, || Script::fresh(seed));
        }
        verdict
    }

    /// The labels and score of the last case.
    #[inline]
    pub(crate) fn observations(&self) -> &Observations {
        &self.source.observations
    }

    pub(crate) fn example_count(&self) -> usize {
        self.property.example_count()
    }

    pub(crate) fn record(&mut self, request: Request) -> Run {
        // The tape of a fixture or an example does not hold its values.
        let can_repeat = matches!(request.part, Part::Whole) && request.journal.fixtures.is_empty();
        let mut run = self.record_once(request);
        if let Verdict::Fail(failure) = &mut run.verdict {
            if can_repeat {
                self.look_again(failure, || Script::replay(&run.tape));
            }
            self.identify(failure, &run.journal);
        }
        self.end_turn();
        run
    }

    fn record_once(&mut self, Request { part, script, mut journal, cutoff }: Request) -> Run {
        let capture = match journal.detail {
            Detail::Backtrace => Capture::PlaceAndBacktrace,
            _ => Capture::Place,
        };
        journal.has_text |= self.reads_inputs;
        if self.watches_threads {
            self.threads.take_turn();
        }
        self.source.start_recording(script, journal, cutoff);
        let verdict = self.verdict(part, capture);
        let (tape, fit, journal) = self.source.finish_recording();
        Run { verdict, tape, fit, journal }
    }

    fn end_turn(&mut self) {
        if self.watches_threads {
            self.threads.end_turn();
        }
    }

    /// Replaces an echo by the panic behind it, and finds the values in the message of an error.
    fn identify(&mut self, failure: &mut Failure, journal: &Journal) {
        if let Some(panic) = is_echo(failure).then(|| self.threads.blame(failure)).flatten() {
            *failure = panic;
        } else if let Cause::Error(wording) = &mut failure.cause {
            wording.allow_for(journal.inputs().map(|input| input.text.as_str()));
        }
    }

    /// Runs the case again if this is the first failure that needs more than was recorded.
    fn look_again(&mut self, failure: &mut Failure, script: impl FnOnce() -> Script) {
        let needs_threads = !self.watches_threads && is_echo(failure);
        let needs_inputs =
            !self.reads_inputs && matches!(&failure.cause, Cause::Error(it) if it.has_prose());
        if !needs_threads && !needs_inputs {
            return;
        }
        let suspect = needs_threads.then(|| self.threads.blame(failure)).flatten();
        self.watches_threads |= needs_threads;
        self.reads_inputs |= needs_inputs;
        let part = if needs_threads || self.draws() == Draws::Throughout {
            Part::Whole
        } else {
            Part::Inputs
        };
        let again = self.record_once(Request::of(part, script(), Journal::default()));
        match suspect {
            // If the failure does not recur, the first look is all there is.
            Some(panic) if !again.verdict.fails_with(&failure.cause) => *failure = panic,
            _ => self.identify(failure, &again.journal),
        }
        self.end_turn();
    }

    /// Runs a case and lets its panic reach the hook that was there before ours.
    pub(crate) fn run_aloud(&mut self, script: Script) {
        self.source.start_recording(script, Journal::default(), Cutoff::default());
        self.verdict(Part::Whole, Capture::PassOn);
    }

    #[inline]
    fn verdict(&mut self, part: Part, capture: Capture) -> Verdict {
        let Self { property, source, before_body, .. } = self;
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
