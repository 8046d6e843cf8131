//! The state of one shrink, and the trial of one candidate.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Others;
use super::pace::Guess;
use super::relations::Relations;
use crate::case::{Cause, Draws, Execute, Fallible, Part, Request, Run, Verdict, WorkerError};
use crate::fixture::{ShrinkCounts, Step};
use crate::source::{Cutoff, Detail, Journal, Known, Rejection, Tried};
use crate::supply::{Repair, Script};
use crate::tape::{Draft, Fingerprint, Kind, Node, Tree, move_count, shortlex};

/// A shrink ends when so many evaluations have not taken a hundredth off the size of its case.
const WORTHWHILE: u64 = 10_000;

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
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

/// How a failure is to be shrunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// When work on this failure began. If it is shrunk a second time, that shares the `time`.
    pub(crate) started: Instant,
    pub(crate) time: Duration,
    /// How many times in a row a candidate must fail. More than one guards against flakiness.
    pub(crate) confirmations: u32,
    /// What is written down of each accepted step.
    pub(crate) detail: Detail,
    #[cfg(feature = "__benchmark")]
    pub(crate) skipped_pass: Option<&'static str>,
}

#[derive(Debug, Default)]
pub(crate) struct Shrunk {
    pub(crate) tape: Vec<Node>,
    pub(crate) counts: ShrinkCounts,
    pub(crate) steps: Vec<Step>,
    pub(crate) others: Others,
    pub(crate) ran_out_of_time: bool,
    /// Whether it ended since its gains had become too small.
    pub(crate) has_petered_out: bool,
}

pub(crate) struct Shrinker<'a> {
    executor: &'a mut dyn Execute,
    cause: Cause,
    plan: Plan,
    on_progress: &'a mut dyn FnMut(&ShrinkCounts, usize),
    known: Known,
    /// The index of the best tape, and of two that were best a round ago.
    tree: Rc<Relations>,
    pub(super) last_round: Option<[Rc<Relations>; 2]>,
    /// Values that a search has come down to in several steps, so that they are likely thresholds.
    pub(super) settled: HashSet<(i128, i128)>,
    /// The evaluations and the size at the last gain that was worth the time.
    last_gain: (u64, u64),
    memo: HashMap<Fingerprint, Attempt>,
    pass: &'static str,
    result: Shrunk,
    /// Ends the shrink, since nothing can be learnt from a case that does not run.
    error: Option<WorkerError>,
}

/// The choices of a tape, and the bits of their values.
fn size(tree: &Tree) -> u64 {
    let bits = |node: &Node| u128::BITS - node.distance().leading_zeros();
    tree.nodes().iter().filter(|it| it.kind.is_choice()).map(|it| 1 + u64::from(bits(it))).sum()
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(
        executor: &'a mut dyn Execute,
        tape: Vec<Node>,
        cause: Cause,
        plan: Plan,
        on_progress: &'a mut dyn FnMut(&ShrinkCounts, usize),
    ) -> Self {
        let memo = HashMap::from([(Fingerprint::of(&tape), Attempt::Useless)]);
        let mut tried = Tried::new();
        tried.insert(Fingerprint::of(&tape));
        let known = Known::new(tape, Arc::new(tried));
        let tree = Rc::new(Relations::new(Arc::clone(&known.best)));
        let last_gain = (0, size(&tree));
        let (last_round, settled, pass, result, error) = Default::default();
        Self {
            executor,
            cause,
            plan,
            on_progress,
            known,
            tree,
            last_round,
            settled,
            last_gain,
            memo,
            pass,
            result,
            error,
        }
    }

    /// The simplest failing tape so far. A pass may go on editing a tree that has been overtaken.
    pub(super) fn tree(&self) -> Rc<Relations> {
        Rc::clone(&self.tree)
    }

    pub(super) fn settle(&mut self, choices: &[usize]) {
        self.settled.extend(
            choices.iter().filter_map(|at| self.tree.nodes().get(*at).map(|it| (it.value, it.max))),
        );
    }

    /// Whether there is a reason for a value, other than that chance left it there.
    pub(super) fn is_settled(&self, node: &Node) -> bool {
        self.settled.contains(&(node.value, node.max))
            || node.value == node.max
            || node.value == node.min
    }

    pub(super) fn accepted(&self) -> u64 {
        self.result.counts.accepted
    }

    pub(super) fn evaluations(&self) -> u64 {
        self.result.counts.evaluations
    }

    pub(super) fn improves_with(&mut self, name: &'static str, pass: fn(&mut Shrinker)) -> bool {
        #[cfg(feature = "__benchmark")]
        if self.plan.skipped_pass == Some(name) {
            return false;
        }
        let _span = tracing::debug_span!("pass", name).entered();
        self.pass = name;
        !self.is_over() && self.gains(pass)
    }

    pub(super) fn gains(&mut self, work: impl FnOnce(&mut Self)) -> bool {
        let before = self.accepted();
        work(self);
        self.accepted() > before
    }

    pub(super) fn is_over(&self) -> bool {
        self.result.ran_out_of_time || self.result.has_petered_out || self.error.is_some()
    }

    pub(super) fn finish(self) -> Fallible<Shrunk> {
        self.error.map_or(Ok(Shrunk { tape: self.known.best.nodes().to_vec(), ..self.result }), Err)
    }

    pub(super) fn accepts(&mut self, guess: Guess<'_>) -> bool {
        self.attempt(guess) == Attempt::Accepted
    }

    pub(super) fn accepts_any<'t>(&mut self, guesses: impl IntoIterator<Item = Guess<'t>>) -> bool {
        guesses.into_iter().any(|guess| self.accepts(guess))
    }

    /// What the generators make of a draft, whether or not that fails.
    pub(super) fn replay(&mut self, draft: Draft<'_>) -> Option<Relations> {
        let part = if self.executor.draws() == Draws::First { Part::Inputs } else { Part::Whole };
        self.result.counts.evaluations += u64::from(matches!(part, Part::Whole));
        let request = Request::of(part, Script::replay(&draft.build()), Journal::default());
        let run = self.executor.execute(request).map_err(|error| self.error = Some(error)).ok()?;
        self.result.others.note(&run, &self.cause);
        Some(Relations::new(Arc::new(Tree::new(run.tape))))
    }

    pub(super) fn attempt(&mut self, (draft, repair): Guess<'_>) -> Attempt {
        if self.is_over() {
            return Attempt::Useless;
        }
        let tape = draft.build();
        let proposed = Fingerprint::of(&tape);
        if let Some(known) = self.recall(proposed) {
            return known;
        }
        let tried = self.attempt_script(Script::candidate(tape, repair));
        // A tape that does not fit exactly may still be worth a looser replay.
        if repair != Repair::ValuesOnly || tried != Attempt::Useless {
            self.remember(proposed, tried);
        }
        tried
    }

    pub(super) fn attempt_script(&mut self, script: Script) -> Attempt {
        self.result.ran_out_of_time |= self.plan.started.elapsed() >= self.plan.time;
        self.result.has_petered_out |= self.evaluations() > self.last_gain.0 + WORTHWHILE;
        if self.is_over() {
            return Attempt::Useless;
        }
        (self.on_progress)(&self.result.counts, self.known.choices);
        self.evaluate(script).unwrap_or_else(|error| {
            self.error = Some(error);
            Attempt::Useless
        })
    }

    /// Runs a script for what its journal tells, and not as a candidate.
    pub(super) fn observe(&mut self, script: Script, journal: Journal) -> Option<Run> {
        self.executor.run(script, journal).map_err(|error| self.error = Some(error)).ok()
    }

    fn recall(&mut self, fingerprint: Fingerprint) -> Option<Attempt> {
        let known = self.memo.get(&fingerprint).copied();
        self.result.counts.duplicates += u64::from(known.is_some());
        known
    }

    fn remember(&mut self, fingerprint: Fingerprint, tried: Attempt) {
        self.memo
            .insert(fingerprint, if tried == Attempt::Accepted { Attempt::Useless } else { tried });
    }

    fn refusal(&mut self, verdict: &Verdict) -> Option<Attempt> {
        let refusal = match verdict {
            Verdict::Pass | Verdict::Fail(_) => return None,
            Verdict::Reject(Rejection::Assumption(_)) | Verdict::Misuse(_) => Attempt::Assumed,
            Verdict::Reject(Rejection::Filter(_)) => Attempt::Filtered,
            Verdict::Reject(_) => return Some(Attempt::Useless),
        };
        self.result.counts.rejected += 1;
        Some(refusal)
    }

    fn evaluate(&mut self, script: Script) -> Fallible<Attempt> {
        // If inputs can be parsed alone, only accepted ones need to be summarised.
        let detail = match self.executor.draws() {
            Draws::First => Detail::Choices,
            Draws::Throughout => self.plan.detail,
        };
        let cutoff = Cutoff::new(Some(self.known.clone()));
        let run = self
            .executor
            .execute(Request { cutoff, ..Request::new(script, Journal::new(detail)) })?;
        let recorded = Fingerprint::of(&run.tape);
        match self.refusal(&run.verdict) {
            None => {}
            Some(Attempt::Assumed) => return Ok(self.count_verdict(recorded, Attempt::Assumed)),
            Some(_) if self.known.tried.contains(recorded) => {
                return Ok(self.recall(recorded).unwrap_or(Attempt::Useless));
            }
            Some(refusal) => return Ok(refusal),
        }
        self.result.others.note(&run, &self.cause);
        let tried = if !run.verdict.fails_with(&self.cause) {
            Attempt::Passed
        } else if shortlex(&run.tape, self.known.best.nodes()).is_ge() {
            Attempt::Useless
        } else if self.is_confirmed(&run.tape)? {
            self.accept(run)?;
            Attempt::Accepted
        } else {
            Attempt::Passed
        };
        self.result.counts.uninteresting += u64::from(tried != Attempt::Accepted);
        Ok(self.count_verdict(recorded, tried))
    }

    fn count_verdict(&mut self, recorded: Fingerprint, tried: Attempt) -> Attempt {
        self.result.counts.evaluations += 1;
        Arc::make_mut(&mut self.known.tried).insert(recorded);
        self.remember(recorded, tried);
        tried
    }

    fn is_confirmed(&mut self, tape: &[Node]) -> Fallible<bool> {
        for _ in 1..self.plan.confirmations {
            self.result.counts.evaluations += 1;
            if !self.executor.always_fails(tape, &self.cause, 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn accept(&mut self, mut run: Run) -> Fallible {
        if run.journal.detail < self.plan.detail
            && run.tape.iter().any(|node| node.kind == Kind::Stored)
        {
            let journal = Journal::new(self.plan.detail);
            run = self.executor.execute(Request::of(
                Part::Inputs,
                Script::replay(&run.tape),
                journal,
            ))?;
        }
        let moves = move_count(self.tree.nodes());
        self.known = Known::new(run.tape, Arc::clone(&self.known.tried));
        self.tree = Rc::new(Relations::new(Arc::clone(&self.known.best)));
        // The size says nothing of a value that another tool shrinks, so each of its steps is a gain.
        let size = size(&self.tree);
        if 100 * size <= 99 * self.last_gain.1 || move_count(self.tree.nodes()) > moves {
            self.last_gain = (self.evaluations(), size);
        }
        self.result.counts.accepted += 1;
        let (pass, choices) = (self.pass, self.known.choices);
        self.result.steps.push(Step {
            pass: pass.into(),
            choices,
            values: run.journal.summaries(),
        });
        tracing::debug!(pass, choices, "accepted");
        Ok(())
    }
}
