//! The part of a source that only replayed and reported cases pay for: the plan and the tape.

use super::Source;
use super::journal::Journal;
use super::plan::{Fit, Plan, Planned};
use super::stop::{MAX_CHOICES, MAX_DEPTH, MAX_STACK, Rejection, Stop};
use crate::sample::CaseSeed;
use crate::tape::{Kind, Node};

/// How far a replay may stray from its plan before it is abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leeway {
    /// The tree must keep its shape. Values may still be moved into their bounds.
    SameShape,
    /// This many choices may be made up.
    Invent(usize),
}

/// Where the choices of a recorded case come from.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    plan: Option<Vec<Node>>,
    leeway: Leeway,
    /// For whatever the plan leaves to chance.
    seed: CaseSeed,
}

impl Script {
    pub(crate) fn fresh(seed: CaseSeed) -> Self {
        Self { plan: None, leeway: Leeway::Invent(usize::MAX), seed }
    }

    pub(crate) fn candidate(plan: Vec<Node>, leeway: Leeway) -> Self {
        Self { plan: Some(plan), leeway, seed: CaseSeed::default() }
    }

    /// Replays a tape, with room for a test that now draws more than it did.
    pub(crate) fn replay(tape: &[Node]) -> Self {
        Self::candidate(tape.to_vec(), Leeway::Invent(2 * tape.len() + 10_000))
    }

    pub(crate) fn seeded(self, seed: CaseSeed) -> Self {
        Self { seed, ..self }
    }
}

#[derive(Debug)]
pub(super) struct Recorder {
    pub(super) plan: Plan,
    leeway: Leeway,
    pub(super) tape: Vec<Node>,
    pub(super) journal: Journal,
}

/// What a recorded case leaves behind.
#[derive(Debug, Default)]
pub(crate) struct Recording {
    pub(crate) tape: Vec<Node>,
    pub(crate) fit: Fit,
    pub(crate) journal: Journal,
}

/// A point to which a discarded attempt is rolled back.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    choices_left: u32,
    nodes: usize,
    entries: usize,
    kept: usize,
    replayed: usize,
}

fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Source {
    pub(crate) fn new() -> Self {
        Self {
            sampler: Default::default(),
            recorder: None,
            depth: 0,
            choices_left: MAX_CHOICES,
            targets: 0,
            stack_base: stack_address(),
            rejection: None,
            observations: Default::default(),
        }
    }

    /// Starts a fresh case and records nothing. If it fails, its seed gives it again.
    #[inline]
    pub(crate) fn start(&mut self, seed: CaseSeed) {
        self.sampler.start(seed);
        self.depth = 0;
        self.choices_left = MAX_CHOICES;
        self.targets = 0;
        self.rejection = None;
        self.observations.clear();
    }

    pub(crate) fn start_recording(&mut self, script: Script, journal: Journal) {
        self.start(script.seed);
        let tape = Vec::with_capacity(script.plan.as_ref().map_or(0, Vec::len));
        let plan = script.plan.map_or_else(Plan::random, Plan::new);
        self.recorder = Some(Box::new(Recorder { plan, leeway: script.leeway, tape, journal }));
    }

    pub(crate) fn finish_recording(&mut self) -> Recording {
        let Some(recorder) = self.recorder.take() else { return Recording::default() };
        let Recorder { plan, mut tape, journal, .. } = *recorder;
        count_elements(&mut tape);
        Recording { tape, fit: plan.finish(), journal }
    }

    /// Set if the case was rejected, even if the test then caught the unwinding.
    #[inline]
    pub(crate) fn rejection(&self) -> Option<Rejection> {
        self.rejection
    }

    #[cold]
    pub(crate) fn abandon(&mut self, cause: Rejection) -> ! {
        self.rejection.get_or_insert(cause);
        Stop::Rejected(cause).raise()
    }

    /// Counts the next node against the size limit and looks it up in the plan.
    #[inline(always)]
    pub(super) fn planned(&mut self, kind: Kind) -> Planned {
        if self.choices_left == 0 {
            self.abandon(Rejection::TooLong);
        }
        self.choices_left -= 1;
        match self.recorder {
            None => Planned::Random,
            Some(_) => self.take_from_plan(kind),
        }
    }

    fn take_from_plan(&mut self, kind: Kind) -> Planned {
        let Some(recorder) = &mut self.recorder else { return Planned::Random };
        let planned = recorder.plan.take(kind, self.depth);
        let has_strayed = match recorder.leeway {
            Leeway::SameShape => planned == Planned::Missing || recorder.plan.fit == Fit::Reshaped,
            Leeway::Invent(limit) => recorder.plan.invented > limit,
        };
        if has_strayed {
            self.abandon(Rejection::Misfit);
        }
        planned
    }

    #[inline(always)]
    pub(super) fn record(
        &mut self,
        kind: Kind,
        planned: Planned,
        value: i128,
        min: i128,
        max: i128,
    ) {
        if let Some(recorder) = &mut self.recorder {
            recorder.push(Node { kind, depth: self.depth, value, min, max }, planned);
        }
    }

    /// Makes the following nodes children of the last one. Returns the depth to go back to.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> u16 {
        self.depth += 1;
        if self.depth & 31 == 0 {
            self.check_depth();
        }
        self.depth - 1
    }

    #[cold]
    fn check_depth(&mut self) {
        if self.depth >= MAX_DEPTH || stack_address().abs_diff(self.stack_base) > MAX_STACK {
            self.abandon(Rejection::TooDeep);
        }
    }

    /// Opens a span. Not inlined by force: its locals would stay on the stack of deep generators.
    #[inline]
    pub(super) fn open(&mut self, kind: Kind) -> u16 {
        if self.recorder.is_some() {
            let planned = self.take_from_plan(kind);
            self.record(kind, planned, 0, 0, 0);
        }
        self.descend()
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        let (nodes, entries, kept, replayed) = match &self.recorder {
            None => (0, 0, 0, 0),
            Some(recorder) => {
                let Recorder { tape, journal, plan, .. } = &**recorder;
                (tape.len(), journal.entries.len(), journal.kept.len(), plan.replayed)
            }
        };
        Mark { choices_left: self.choices_left, nodes, entries, kept, replayed }
    }

    /// Whether values have come from the plan, and not only from the sampler.
    pub(super) fn has_replayed_since(&self, mark: Mark) -> bool {
        self.mark().replayed > mark.replayed
    }

    /// Forgets a discarded attempt, so that no tape holds anything that its value did not need.
    pub(super) fn roll_back(&mut self, mark: Mark) {
        self.choices_left = mark.choices_left;
        if let Some(recorder) = &mut self.recorder {
            recorder.tape.truncate(mark.nodes);
            recorder.journal.entries.truncate(mark.entries);
            recorder.journal.kept.truncate(mark.kept);
            if recorder.plan.replayed > mark.replayed {
                recorder.plan.misfit(Fit::Adjusted);
            }
        }
    }

    /// Runs a second attempt on sampled choices: the simplest ones would only fail again.
    pub(super) fn retry<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        self.sampler.start_retry();
        let before = self.recorder.as_mut().map(|recorder| recorder.plan.randomize(self.depth));
        let value = attempt(self);
        if let (Some(recorder), Some(before)) = (&mut self.recorder, before) {
            recorder.plan.restore(before);
        }
        value
    }
}

impl Recorder {
    fn push(&mut self, node: Node, planned: Planned) {
        if node.kind.has_value() && matches!(planned, Planned::Value(value) if value != node.value)
        {
            self.plan.misfit(Fit::Adjusted);
        }
        self.tape.push(node);
    }
}

/// Gives each sequence its length. Done last, since a failure may leave sequences unfinished.
fn count_elements(tape: &mut [Node]) {
    let mut ancestors: Vec<usize> = Vec::new();
    for index in 0..tape.len() {
        ancestors.truncate(usize::from(tape[index].depth));
        if let (Kind::Element, Some(&sequence)) = (tape[index].kind, ancestors.last()) {
            tape[sequence].value += 1;
        }
        ancestors.push(index);
    }
    // The steps that a failure cut off were never taken, so the minimum does not bind them.
    for node in tape.iter_mut().filter(|node| node.kind == Kind::Sequence) {
        if node.value < node.min {
            node.min = 0;
        }
    }
}
