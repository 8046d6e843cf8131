//! Running cases on the calling thread.

use std::any::Any;

use super::aside::listen;
use super::threads::{Watch, is_echo};
use super::{Cause, Draws, Failure, Part, Property, Request, Run, Verdict, panics};
use crate::source::{Capture, Cut, Cutoff, Detail, Entry, Journal, Rejection, Source, Stop};
use crate::supply::{CaseSeed, Course, Script};

pub(crate) struct Executor<'a> {
    property: &'a mut dyn Property,
    source: Source,
    /// Called once the inputs are drawn. Exploration starts to count coverage here.
    pub(crate) before_body: Option<fn()>,
    threads: Watch,
    /// Some failures take more than their message to tell apart. That has a cost, so it is only
    /// paid from the first such failure on, which is run a second time.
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

    /// Runs a fresh case of a search, steered away from those before it, and records nothing. A
    /// failure has yet to be [identified](Executor::identify_found).
    #[inline]
    pub(crate) fn sample(&mut self, seed: CaseSeed, course: Course) -> Verdict {
        self.source.start(seed, course);
        self.steered_verdict(seed, course)
    }

    /// The same for a case that is recorded, which may be a variation.
    pub(crate) fn sample_recording(&mut self, script: Script, journal: Journal) -> Run {
        let (seed, course) = (script.seed, script.course);
        self.source.start_recording(script, journal, Cutoff::default());
        let verdict = self.steered_verdict(seed, course);
        let (tape, fit, journal) = self.source.finish_recording();
        Run { verdict, tape, fit, journal }
    }

    #[inline(always)]
    fn steered_verdict(&mut self, seed: CaseSeed, course: Course) -> Verdict {
        if self.source.guide().start(seed.index, course.recall) {
            self.verdict(Part::Whole, Capture::Place)
        } else {
            Verdict::Reject(Rejection::Cut(Cut::Repeated))
        }
    }

    /// Completes the failure of the last case, which `script` gives again.
    pub(crate) fn identify_found(&mut self, failure: &mut Failure, script: &Script) {
        self.identify(failure, &Journal::default(), Some(&|| script.clone()));
        self.threads.end_turn();
    }

    /// What is left of the last case.
    #[inline(always)]
    pub(crate) fn source(&mut self) -> &mut Source {
        &mut self.source
    }

    pub(crate) fn example_count(&self) -> usize {
        self.property.example_count()
    }

    pub(crate) fn record(&mut self, request: Request) -> Run {
        // The tape of a fixture or an example does not hold its values.
        let can_repeat = matches!(request.part, Part::Whole) && request.journal.fixtures.is_empty();
        let mut run = self.record_once(request);
        if let Verdict::Fail(failure) = &mut run.verdict {
            let script: &dyn Fn() -> Script = &|| Script::replay(&run.tape);
            self.identify(failure, &run.journal, can_repeat.then_some(script));
        }
        self.threads.end_turn();
        run
    }

    fn record_once(&mut self, Request { part, script, mut journal, cutoff }: Request) -> Run {
        let capture = match journal.detail {
            Detail::Backtrace => Capture::PlaceAndBacktrace,
            _ => Capture::Place,
        };
        journal.has_text |= self.reads_inputs;
        self.threads.begin(self.watches_threads);
        let wants_notes = journal.has_text;
        self.source.start_recording(script, journal, cutoff);
        let (verdict, aside) = listen(wants_notes, || self.verdict(part, capture));
        let (tape, fit, mut journal) = self.source.finish_recording();
        journal.entries.extend(aside.notes.into_iter().map(Entry::Note));
        journal.is_noisy = aside.is_noisy;
        Run { verdict, tape, fit, journal }
    }

    /// Finds what tells a failure from others: the panics of threads that it only echoes, or the
    /// values in its message. `script` gives the case again, if anything can.
    #[cold]
    fn identify(
        &mut self,
        failure: &mut Failure,
        journal: &Journal,
        script: Option<&dyn Fn() -> Script>,
    ) {
        let (mut panics, of_tasks) = (self.threads.suspects(failure), panics::of_tasks(failure));
        if let Some(script) = script.filter(|_| !panics.is_empty()) {
            self.confirm(&mut panics, failure, script);
        }
        if panics.is_empty() {
            panics = of_tasks;
        }
        if !panics.is_empty() {
            let sequel = (!is_echo(failure)).then(|| failure.clone().into());
            panics.iter_mut().for_each(|panic| panic.sequel.clone_from(&sequel));
            *failure = Failure { alongside: panics.split_off(1), ..panics.remove(0) };
        } else if let Cause::Error(wording) = &mut failure.cause {
            let script = script.filter(|_| !journal.has_text && wording.has_prose());
            self.reads_inputs |= script.is_some();
            let part = if self.draws() == Draws::First { Part::Inputs } else { Part::Whole };
            let again = script.map(|script| self.repeat(part, script()).journal);
            wording
                .allow_for(again.as_ref().unwrap_or(journal).inputs().map(|it| it.text.as_str()));
        }
    }

    /// Leaves out the panics that do not come again with the case, since they were another test's.
    fn confirm(&mut self, panics: &mut Vec<Failure>, echo: &Failure, script: &dyn Fn() -> Script) {
        if panics.iter().all(|panic| self.threads.known.contains(&panic.cause)) {
            return;
        }
        self.watches_threads = true;
        // If the failure does not recur, or does so for another reason such as a lock that it has
        // poisoned, the first look is all there is.
        if self.repeat(Part::Whole, script()).verdict.fails_with(&echo.cause) {
            let again = self.threads.suspects(echo);
            let recurs = |panic: &Failure| again.iter().any(|it| it.cause == panic.cause);
            if again.is_empty() || panics.iter().any(recurs) {
                panics.retain(recurs);
                self.threads.known.extend(panics.iter().map(|panic| panic.cause.clone()));
            }
        }
    }

    fn repeat(&mut self, part: Part, script: Script) -> Run {
        self.threads.end_turn();
        self.record_once(Request::of(part, script, Journal::default()))
    }

    /// Runs a case and lets its panic reach the hook that was there before ours.
    pub(crate) fn run_aloud(&mut self, script: Script) {
        self.source.start_recording(script, Journal::default(), Cutoff::default());
        self.verdict(Part::Whole, Capture::PassOn);
    }

    #[inline(always)]
    fn verdict(&mut self, part: Part, capture: Capture) -> Verdict {
        let Self { property, source, before_body, .. } = self;
        // One span around everything gives each choice a parent.
        let result = panics::catch(capture, || {
            source.group(|src| match part {
                Part::Whole => property.run(src, None, *before_body),
                Part::Example(index) => property.run(src, Some(index), *before_body),
                Part::Inverse(index) => {
                    property.invert_example(index, src);
                    None
                }
                Part::Inputs => {
                    property.draw_inputs(src);
                    None
                }
            })
        });
        match (&source.rejection, result) {
            (None, Ok(None)) => Verdict::Pass,
            (Some(cause), _) => Verdict::Reject(cause.clone()),
            (None, Ok(Some(failure))) => Verdict::Fail(failure),
            (None, Err(payload)) => verdict_of(payload),
        }
    }
}

#[cold]
fn verdict_of(payload: Box<dyn Any + Send>) -> Verdict {
    match payload.downcast::<Stop>().map(|stop| *stop) {
        Ok(Stop::Rejected(cause)) => Verdict::Reject(cause),
        Ok(Stop::Misuse(message)) => Verdict::Misuse(message),
        Ok(Stop::Error(message)) => Verdict::Fail(Box::new(Failure::error(message))),
        Err(payload) => Verdict::Fail(Box::new(panics::failure_of(&*payload))),
    }
}
