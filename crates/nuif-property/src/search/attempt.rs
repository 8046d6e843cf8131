//! Running one case of a search.

use super::planner::{Case, Lesson};
use crate::case::{Executor, Verdict};
use crate::source::Journal;
use crate::supply::{Guide, Script};

/// What came of a case.
pub(super) struct Outcome {
    pub(super) verdict: Verdict,
    /// Gives the case again, if it failed.
    pub(super) script: Option<Box<Script>>,
    pub(super) lesson: Lesson,
    pub(super) is_repeat: bool,
}

/// `after` sees the guide as the case has left it.
#[inline(always)]
pub(super) fn attempt(
    executor: &mut Executor,
    case: &Case,
    after: impl FnOnce(&mut Guide),
) -> Outcome {
    let (mut verdict, tape) = if case.is_recorded {
        let run = executor.sample_recording(case.script(), Journal::default());
        (run.verdict, run.tape)
    } else {
        (executor.sample(case.seed, case.course), Vec::new())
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
    Outcome { verdict, script, lesson, is_repeat }
}
