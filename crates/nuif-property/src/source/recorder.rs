//! The part of a source that only replayed and reported cases pay for: the plan and the tape.

use super::deck::Deck;
use super::feed::Feed;
use super::gate::{Gate, Prefix};
use super::journal::Journal;
use super::plan::{Fit, Plan, Planned};
use super::script::{Leeway, Script};
use super::stop::{MAX_CHOICES, MAX_DEPTH, MAX_STACK, Rejection, Stop};
use super::{Source, Watcher};
use crate::sample::CaseSeed;
use crate::tape::{Kind, Node};

#[derive(Debug)]
pub(super) struct Recorder {
    pub(super) plan: Plan,
    /// Takes the place of the sampler.
    pub(super) deck: Option<Deck>,
    pub(super) feed: Option<Feed>,
    pub(super) watcher: Option<Watcher>,
    leeway: Leeway,
    gate: Option<Gate>,
    prefix: Prefix,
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
    choices_left: usize,
    nodes: usize,
    entries: usize,
    kept: usize,
    replayed: usize,
    prefix: Prefix,
}

impl Mark {
    const UNRECORDED: Self =
        Self { choices_left: 0, nodes: 0, entries: 0, kept: 0, replayed: 0, prefix: Prefix::EMPTY };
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
        let Script { plan, cards, feed, leeway, gate, .. } = script;
        let (feed, watcher) = (feed.map(Feed::new), None);
        let deck = (!cards.is_empty()).then(|| Deck::new(cards, &mut self.sampler));
        let (prefix, tape) = (Prefix::EMPTY, Vec::with_capacity(plan.as_ref().map_or(0, Vec::len)));
        let plan = plan.map_or_else(Plan::random, Plan::new);
        self.recorder = Some(Box::new(Recorder {
            plan,
            deck,
            feed,
            watcher,
            leeway,
            gate,
            prefix,
            tape,
            journal,
        }));
    }

    pub(crate) fn finish_recording(&mut self) -> Recording {
        let Some(recorder) = self.recorder.take() else { return Recording::default() };
        let Recorder { plan, tape, journal, .. } = *recorder;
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
    pub(super) fn planned(&mut self, kind: Kind, min: i128, max: i128) -> Planned {
        self.spend(1);
        match self.recorder {
            None => Planned::Random,
            Some(_) => self.take_from_plan(kind, min, max),
        }
    }

    fn take_from_plan(&mut self, kind: Kind, min: i128, max: i128) -> Planned {
        let Some(recorder) = &mut self.recorder else { return Planned::Random };
        let planned = recorder.plan.take(kind, self.depth);
        if let (Planned::Random, Some(deck)) = (planned, &mut recorder.deck) {
            // Counted as replayed, so that no filter asks twice.
            recorder.plan.replayed += 1;
            return deck
                .deal(kind, max, &mut self.sampler)
                .map_or(Planned::Missing, Planned::Value);
        }
        if let (Planned::Random, Some(feed)) = (planned, &mut recorder.feed) {
            return feed.take(kind, min, max);
        }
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
        if self.recorder.is_some() {
            self.push(Node { kind, depth: self.depth, value, min, max }, planned);
        }
    }

    fn push(&mut self, node: Node, planned: Planned) {
        let Some(recorder) = &mut self.recorder else { return };
        if node.kind.has_value() && matches!(planned, Planned::Value(value) if value != node.value)
        {
            recorder.plan.misfit(Fit::Adjusted);
        }
        recorder.tape.push(node);
        if recorder
            .gate
            .as_ref()
            .is_some_and(|gate| !gate.admits(&mut recorder.prefix, &recorder.tape))
        {
            self.abandon(Rejection::Misfit);
        }
        if node.kind.has_value() {
            self.stop_if_finished_before();
        }
        self.tell_watcher();
    }

    /// Spares the body a candidate that fits too loosely or has been tried.
    #[inline]
    pub(crate) fn end_of_choices(&mut self) {
        let Some(recorder) = &self.recorder else { return };
        if recorder.leeway == Leeway::SameShape && recorder.plan.has_leftovers() {
            self.abandon(Rejection::Misfit);
        }
        self.stop_if_finished_before();
    }

    pub(super) fn stop_if_finished_before(&mut self) {
        if let Some(recorder) = &self.recorder
            && !self.sampler.is_in_list()
            && recorder.gate.as_ref().is_some_and(|gate| gate.has_finished(recorder.prefix))
        {
            self.abandon(Rejection::Misfit);
        }
    }

    /// Counts choices against the size limit.
    #[inline(always)]
    pub(super) fn spend(&mut self, choices: usize) {
        if self.choices_left < choices {
            self.abandon(Rejection::TooLong);
        }
        self.choices_left -= choices;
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
            let planned = self.take_from_plan(kind, 0, 0);
            self.record(kind, planned, 0, 0, 0);
        }
        self.descend()
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        let choices_left = self.choices_left;
        let Some(recorder) = &self.recorder else {
            return Mark { choices_left, ..Mark::UNRECORDED };
        };
        Mark {
            choices_left,
            nodes: recorder.tape.len(),
            entries: recorder.journal.entries.len(),
            kept: recorder.journal.kept.len(),
            replayed: recorder.plan.replayed,
            prefix: recorder.prefix,
        }
    }

    /// Whether values have come from the plan, and not only from the sampler.
    pub(super) fn has_replayed_since(&self, mark: Mark) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.plan.replayed > mark.replayed)
    }

    /// Forgets a discarded attempt, so that no tape holds anything that its value did not need.
    pub(super) fn roll_back(&mut self, mark: Mark) {
        self.choices_left = mark.choices_left;
        if let Some(recorder) = &mut self.recorder {
            recorder.prefix = mark.prefix;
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
