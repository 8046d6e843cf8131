//! Trying one candidate: the memo, the gate before the test, and the limits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::execute::{Cause, Draws, Execute, Failure, Run, Verdict};
use crate::fixture::{ShrinkCounts, ShrinkStep, Summaries};
use crate::source::{Detail, Gate, Journal, Leeway, Rejection, Script};
use crate::tape::{Draft, Fingerprint, Kind, Node, Tree, choice_count, shortlex};

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tried {
    Accepted,
    /// The test passed or failed in another way.
    Passed,
    /// The test ran and made an assumption that did not hold.
    Assumed,
    /// A filter refused it. That says nothing of its neighbours, and costs no run of the test.
    Filtered,
    /// It does not parse, or not to anything simpler.
    Useless,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// How many times in a row a candidate must fail. More than one guards against flakiness.
    pub(crate) confirmations: u32,
    pub(crate) detail: Detail,
    pub(crate) skipped_pass: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Shrunk {
    pub(crate) tape: Vec<Node>,
    pub(crate) counts: ShrinkCounts,
    pub(crate) steps: Vec<(ShrinkStep, Summaries)>,
    /// The simplest tape of each other failure met on the way.
    pub(crate) others: Vec<(Failure, Vec<Node>)>,
    pub(crate) ran_out_of_time: bool,
}

pub(crate) struct Shrinker<'a> {
    executor: &'a mut dyn Execute,
    cause: Cause,
    limits: Limits,
    on_progress: &'a mut dyn FnMut(&ShrinkCounts, usize),
    started: Instant,
    best: Arc<Tree>,
    best_len: usize,
    memo: HashMap<Fingerprint, Tried>,
    finished: Arc<HashSet<Fingerprint>>,
    pass: &'static str,
    result: Shrunk,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(
        executor: &'a mut dyn Execute,
        tape: Vec<Node>,
        cause: Cause,
        limits: Limits,
        on_progress: &'a mut dyn FnMut(&ShrinkCounts, usize),
    ) -> Self {
        Self {
            executor,
            cause,
            limits,
            on_progress,
            started: Instant::now(),
            best_len: choice_count(&tape),
            memo: HashMap::from([(Fingerprint::of(&tape), Tried::Useless)]),
            best: Arc::new(Tree::new(tape)),
            finished: Arc::default(),
            pass: "",
            result: Shrunk {
                tape: Vec::new(),
                counts: ShrinkCounts::default(),
                steps: Vec::new(),
                others: Vec::new(),
                ran_out_of_time: false,
            },
        }
    }

    /// The simplest failing tape so far. A pass may go on editing a tree that has been overtaken.
    pub(super) fn tree(&self) -> Arc<Tree> {
        Arc::clone(&self.best)
    }

    pub(super) fn accepted(&self) -> u64 {
        self.result.counts.accepted
    }

    pub(super) fn evaluations(&self) -> u64 {
        self.result.counts.evaluations
    }

    pub(super) fn begin_pass(&mut self, name: &'static str) -> bool {
        self.pass = name;
        !self.result.ran_out_of_time && self.limits.skipped_pass != Some(name)
    }

    pub(super) fn finish(self) -> Shrunk {
        Shrunk { tape: self.best.nodes().to_vec(), ..self.result }
    }

    /// Tries a draft, letting replay repair whatever no longer fits.
    pub(super) fn attempt(&mut self, draft: Draft<'_>) -> Tried {
        self.attempt_with(draft, Leeway::Invent(self.best_len))
    }

    /// Tries a guess at the generator's grammar. A wrong guess does not reach the test.
    pub(super) fn attempt_exact(&mut self, draft: Draft<'_>) -> Tried {
        self.attempt_with(draft, Leeway::SameShape)
    }

    pub(super) fn accepts(&mut self, draft: Draft<'_>) -> bool {
        self.attempt(draft) == Tried::Accepted
    }

    pub(super) fn accepts_exact(&mut self, draft: Draft<'_>) -> bool {
        self.attempt_exact(draft) == Tried::Accepted
    }

    /// Calls `visit` for each index of the best tree. After progress it calls it there again.
    pub(super) fn for_each_node(&mut self, mut visit: impl FnMut(&mut Self, &Tree, usize) -> bool) {
        let mut index = 0;
        while index < self.best.len() && !self.result.ran_out_of_time {
            let tree = self.tree();
            index += usize::from(!visit(self, &tree, index));
        }
    }

    fn attempt_with(&mut self, draft: Draft<'_>, leeway: Leeway) -> Tried {
        if self.result.ran_out_of_time {
            return Tried::Useless;
        }
        let plan = draft.build();
        let proposed = Fingerprint::of(&plan);
        if let Some(known) = self.recall(proposed) {
            return known;
        }
        let tried = self.attempt_script(Script::candidate(plan, leeway));
        // A plan that does not fit exactly may still be worth a looser replay.
        if leeway != Leeway::SameShape || tried != Tried::Useless {
            self.remember(proposed, tried);
        }
        tried
    }

    pub(super) fn attempt_script(&mut self, script: Script) -> Tried {
        self.result.ran_out_of_time |= self.started.elapsed() >= self.limits.time;
        if self.result.ran_out_of_time {
            return Tried::Useless;
        }
        (self.on_progress)(&self.result.counts, self.best_len);
        let (best, finished) = (self.tree(), Arc::clone(&self.finished));
        self.evaluate(script.gated(Gate { best, best_len: self.best_len, finished }))
    }

    fn recall(&mut self, fingerprint: Fingerprint) -> Option<Tried> {
        let known = self.memo.get(&fingerprint).copied();
        self.result.counts.duplicates += u64::from(known.is_some());
        known
    }

    fn remember(&mut self, fingerprint: Fingerprint, tried: Tried) {
        self.memo
            .insert(fingerprint, if tried == Tried::Accepted { Tried::Useless } else { tried });
    }

    fn refusal(&mut self, verdict: &Verdict) -> Option<Tried> {
        let refusal = match verdict {
            Verdict::Pass | Verdict::Fail(_) => return None,
            Verdict::Reject(Rejection::Assumption(_)) | Verdict::Misuse(_) => Tried::Assumed,
            Verdict::Reject(Rejection::Filter(_)) => Tried::Filtered,
            Verdict::Reject(_) => return Some(Tried::Useless),
        };
        self.result.counts.rejected += 1;
        Some(refusal)
    }

    fn evaluate(&mut self, script: Script) -> Tried {
        // If inputs can be parsed alone, only accepted ones need to be summarised.
        let detail = match self.executor.draws() {
            Draws::First => Detail::Choices,
            Draws::Throughout => self.limits.detail,
        };
        let run = self.executor.run(script, Journal::new(detail));
        let recorded = Fingerprint::of(&run.tape);
        match self.refusal(&run.verdict) {
            None => {}
            Some(Tried::Assumed) => return self.count_verdict(recorded, Tried::Assumed),
            Some(_) if self.finished.contains(&recorded) => {
                return self.recall(recorded).unwrap_or(Tried::Useless);
            }
            Some(refusal) => return refusal,
        }
        let tried = if !run.verdict.fails_with(&self.cause) {
            self.keep_other_failure(run);
            Tried::Passed
        } else if shortlex(&run.tape, self.best.nodes()).is_ge() {
            Tried::Useless
        } else if self.is_confirmed(&run.tape) {
            self.accept(run);
            Tried::Accepted
        } else {
            Tried::Passed
        };
        self.result.counts.uninteresting += u64::from(tried != Tried::Accepted);
        self.count_verdict(recorded, tried)
    }

    fn count_verdict(&mut self, recorded: Fingerprint, tried: Tried) -> Tried {
        self.result.counts.evaluations += 1;
        Arc::make_mut(&mut self.finished).insert(recorded);
        self.remember(recorded, tried);
        tried
    }

    fn is_confirmed(&mut self, tape: &[Node]) -> bool {
        (1..self.limits.confirmations).all(|_| {
            self.result.counts.evaluations += 1;
            self.executor
                .run(Script::replay(tape), Journal::default())
                .verdict
                .fails_with(&self.cause)
        })
    }

    fn keep_other_failure(&mut self, run: Run) {
        let Verdict::Fail(failure) = run.verdict else { return };
        match self.result.others.iter_mut().find(|(known, _)| known.cause == failure.cause) {
            Some((_, tape)) if shortlex(&run.tape, tape).is_lt() => *tape = run.tape,
            Some(_) => {}
            None => self.result.others.push((*failure, run.tape)),
        }
    }

    fn accept(&mut self, mut run: Run) {
        if run.journal.detail < self.limits.detail
            && run.tape.iter().any(|node| node.kind == Kind::Kept)
        {
            run = self.executor.parse(Script::replay(&run.tape), Journal::new(self.limits.detail));
        }
        self.best_len = choice_count(&run.tape);
        self.best = Arc::new(Tree::new(run.tape));
        self.result.counts.accepted += 1;
        let step = ShrinkStep { pass: self.pass, choices: self.best_len, value: None };
        self.result.steps.push((step, run.journal.summaries()));
        tracing::debug!(pass = self.pass, choices = self.best_len, "accepted");
    }
}
