//! Running one case of a search.

use std::time::{Duration, Instant};

use super::Interest;
use super::planner::Case;
use super::waste::Lesson;
use crate::case::{Executor, Run, Verdict};
use crate::source::Journal;
use crate::supply::{Fit, Guide, Script};

/// What came of a case.
pub(super) struct Outcome {
    pub(super) lesson: Lesson,
    pub(super) is_repeat: bool,
    /// `None` for a case that passed and was not recorded. Most are, and they must stay cheap.
    pub(super) details: Option<Box<Details>>,
}

pub(super) struct Details {
    /// Its tape is empty unless the case was recorded.
    pub(super) run: Run,
    /// Gives the case again, if it failed.
    pub(super) script: Option<Box<Script>>,
    /// Only measured for an observer.
    pub(super) elapsed: Duration,
}

/// `after` sees the guide as the case has left it.
#[inline(always)]
pub(super) fn attempt(
    executor: &mut Executor,
    case: &Case,
    interest: Option<&Interest>,
    after: impl FnOnce(&mut Guide),
) -> Outcome {
    let mut details = match (case.is_recorded, interest) {
        (false, None) => match executor.sample(case.seed, case.course) {
            Verdict::Pass => None,
            verdict => Some(unrecorded(verdict)),
        },
        _ => Some(recorded(executor, case, interest)),
    };
    let source = executor.source();
    let lesson = match &details {
        None => Lesson::of(&Verdict::Pass, source),
        Some(details) => Lesson::of(&details.run.verdict, source),
    };
    let is_repeat = source.guide().is_repeat;
    after(source.guide());
    if let Some(details) = &mut details {
        identify(executor, case, details);
    }
    Outcome { lesson, is_repeat, details }
}

fn unrecorded(verdict: Verdict) -> Box<Details> {
    let run = Run { verdict, tape: Vec::new(), fit: Fit::Exact, journal: Journal::default() };
    Box::new(Details { run, script: None, elapsed: Duration::ZERO })
}

fn recorded(executor: &mut Executor, case: &Case, interest: Option<&Interest>) -> Box<Details> {
    let started = interest.map(|_| Instant::now());
    let journal = interest.map_or_else(Journal::default, Interest::journal);
    let run = executor.sample_recording(case.script(), journal);
    let elapsed = started.map_or(Duration::ZERO, |started| started.elapsed());
    Box::new(Details { run, script: None, elapsed })
}

fn identify(executor: &mut Executor, case: &Case, details: &mut Details) {
    if let Verdict::Fail(failure) = &mut details.run.verdict {
        let script = details.script.insert(Box::new(case.script()));
        script.detours.clone_from(&executor.source().guide().detours);
        executor.identify_found(failure, script);
    }
}
