//! Running one case of a search.

use std::time::{Duration, Instant};

use super::Interest;
use super::planner::{Case, Lesson};
use crate::case::{Executor, Run, Verdict};
use crate::source::{Cut, Journal, Rejection};
use crate::supply::{Guide, Script};
use crate::tape::Node;

/// A case that someone wants to see, and how long it took.
type Observed = Option<Box<(Run, Duration)>>;

/// What came of a case.
pub(super) struct Outcome {
    pub(super) verdict: Verdict,
    /// Gives the case again, if it failed.
    pub(super) script: Option<Box<Script>>,
    pub(super) lesson: Lesson,
    pub(super) is_repeat: bool,
    pub(super) observed: Observed,
}

/// `after` sees the guide as the case has left it.
#[inline(always)]
pub(super) fn attempt(
    executor: &mut Executor,
    case: &Case,
    interest: Option<&Interest>,
    after: impl FnOnce(&mut Guide),
) -> Outcome {
    let (mut verdict, tape, observed) = match (case.is_recorded, interest) {
        (false, None) => (executor.sample(case.seed, case.course), Vec::new(), None),
        _ => record(executor, case, interest),
    };
    let source = executor.source();
    let (lesson, is_repeat) = (Lesson::of(&verdict, tape, source), source.guide().is_repeat);
    after(source.guide());
    let mut script = None;
    if let Verdict::Fail(failure) = &mut verdict {
        let script = script.insert(Box::new(case.script()));
        script.detours.clone_from(&source.guide().detours);
        executor.identify_found(failure, script);
    }
    Outcome { verdict, script, lesson, is_repeat, observed }
}

fn record(
    executor: &mut Executor,
    case: &Case,
    interest: Option<&Interest>,
) -> (Verdict, Vec<Node>, Observed) {
    let Some(interest) = interest else {
        let run = executor.sample_recording(case.script(), Journal::default());
        return (run.verdict, run.tape, None);
    };
    let started = Instant::now();
    let run = executor.sample_recording(case.script(), interest.journal());
    let has_run = !matches!(run.verdict, Verdict::Reject(Rejection::Cut(Cut::Repeated)));
    (run.verdict.clone(), run.tape.clone(), has_run.then(|| Box::new((run, started.elapsed()))))
}
