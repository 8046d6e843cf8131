//! The one way in which an algorithm learns whether a candidate fails.

use std::collections::{HashMap, VecDeque};

use crate::{Candidate, ContentHash, Outcome, Test};

/// Why an input cannot be reduced or isolated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The validity check gave this reason.
    #[error("the input is not valid: {0}")]
    Invalid(String),
    /// The input that should fail passed, or was unresolved.
    #[error("the input is not interesting: it does not show the failure")]
    DoesNotFail,
    /// The input that should pass failed, or was unresolved.
    #[error("the passing input does not pass")]
    DoesNotPass,
}

/// What became of the candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Inputs that the test judged, the original included.
    pub tests: u64,
    /// Those of them that passed or were unresolved.
    pub uninteresting: u64,
    /// Candidates that became the best so far.
    pub accepted: u64,
    /// Candidates that the validity check kept from the test.
    pub invalid: u64,
    /// Candidates whose outcome was remembered.
    pub duplicates: u64,
}

struct Closure<F>(F);

impl<T, O: Into<Outcome>, F: FnMut(&T) -> O> Test<T> for Closure<F> {
    fn run(&mut self, input: &Candidate<T>, _: &[Candidate<T>]) -> Outcome {
        (self.0)(input).into()
    }
}

type Check<'a, T> = Box<dyn Fn(&T) -> Result<(), String> + 'a>;
type Observer<'a, T> = Box<dyn FnMut(&str, &T) + 'a>;

/// A test, a validity check that runs before it, and a memory of outcomes by content hash.
///
/// ```
/// use nuif_reduce::{Oracle, ddmin};
///
/// let oracle = Oracle::new(|list: &Vec<u8>| list.contains(&5)).valid_if(|list| match list.first() {
///     Some(0) => Ok(()),
///     _ => Err("it should start with 0"),
/// });
/// assert_eq!(ddmin((0..9).collect(), oracle)?.value, [0, 5]);
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub struct Oracle<'a, T> {
    pub(crate) test: Box<dyn Test<T> + 'a>,
    checks: Vec<Check<'a, T>>,
    observers: Vec<Observer<'a, T>>,
    memo: HashMap<ContentHash, Known>,
    pass: &'static str,
    pub(crate) counts: Counts,
}

#[derive(Clone, Copy)]
enum Known {
    Invalid,
    /// Checked ahead of its turn, and not yet tested.
    Valid,
    Tested(Outcome),
}

impl<'a, T> Oracle<'a, T> {
    /// Asks a closure, which returns an [`Outcome`], or `true` if the input shows the failure.
    pub fn new<O: Into<Outcome>>(test: impl FnMut(&T) -> O + 'a) -> Self {
        Self::of(Closure(test))
    }

    /// Asks a [`Test`], or a mutable reference to one.
    pub fn of(test: impl Test<T> + 'a) -> Self {
        let (checks, observers, memo, counts) = Default::default();
        Self { test: Box::new(test), checks, observers, memo, pass: "", counts }
    }

    /// Adds a validity check. The test never sees an input that it refuses, which counts as unresolved.
    #[must_use]
    pub fn valid_if<E: ToString>(mut self, check: impl Fn(&T) -> Result<(), E> + 'a) -> Self {
        self.checks.push(Box::new(move |input| check(input).map_err(|cause| cause.to_string())));
        self
    }

    /// Calls `observer` after each accepted step, with the name of its pass and the new best input.
    #[must_use]
    pub fn on_step(mut self, observer: impl FnMut(&str, &T) + 'a) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    /// Checks that an input given by the user is valid and has the outcome that they claim.
    pub(crate) fn expect(&mut self, input: &Candidate<T>, outcome: Outcome) -> Result<(), Refusal> {
        self.check(input).map_err(Refusal::Invalid)?;
        match (self.outcome(input, &[]) == outcome, outcome) {
            (true, _) => Ok(()),
            (false, Outcome::Fail) => Err(Refusal::DoesNotFail),
            (false, _) => Err(Refusal::DoesNotPass),
        }
    }

    /// The first of `inputs` whose outcome `is_wanted`, with its tag. Inputs are made as they are needed.
    pub(crate) fn find<E>(
        &mut self,
        inputs: impl Iterator<Item = (E, Candidate<T>)>,
        is_wanted: fn(Outcome) -> bool,
    ) -> Option<(E, Candidate<T>, Outcome)> {
        let mut inputs = inputs.fuse();
        let mut queue = VecDeque::new();
        // Those of the queue that the test has yet to see, and that are worth starting early.
        let mut untested = VecDeque::<Candidate<T>>::new();
        while !self.should_end_pass() {
            let lookahead = self.test.lookahead();
            let is_full = untested.len() > lookahead || queue.len() > lookahead * QUEUE_SLACK;
            if !is_full && let Some((tag, input)) = inputs.next() {
                if self.is_untested(&input) && !untested.iter().any(|it| is_same(it, &input)) {
                    untested.push_back(input.clone());
                }
                queue.push_back((tag, input));
                continue;
            }
            let (tag, input) = queue.pop_front()?;
            if untested.front().is_some_and(|first| is_same(first, &input)) {
                untested.pop_front();
            }
            let outcome = self.outcome(&input, untested.make_contiguous());
            if is_wanted(outcome) {
                return Some((tag, input, outcome));
            }
        }
        None
    }

    /// The outcome of one input, for a caller that has looked ahead by itself.
    pub(crate) fn ask(&mut self, input: &Candidate<T>, mut next: Vec<Candidate<T>>) -> Outcome {
        // Asking also checks an input that is new, which `outcome` needs.
        self.is_untested(input);
        next.retain(|it| self.is_untested(it));
        self.outcome(input, &next)
    }

    fn check(&mut self, input: &Candidate<T>) -> Result<(), String> {
        let validity = self.checks.iter().try_for_each(|check| check(input));
        let known = if validity.is_ok() { Known::Valid } else { Known::Invalid };
        self.memo.entry(input.content_hash()).or_insert(known);
        validity
    }

    fn is_untested(&mut self, input: &Candidate<T>) -> bool {
        match self.memo.get(&input.content_hash()) {
            Some(known) => matches!(known, Known::Valid),
            None => self.check(input).is_ok(),
        }
    }

    /// The outcome of an input that has been checked.
    fn outcome(&mut self, input: &Candidate<T>, next: &[Candidate<T>]) -> Outcome {
        match self.memo[&input.content_hash()] {
            Known::Invalid => {
                self.counts.invalid += 1;
                Outcome::Unresolved
            }
            Known::Tested(outcome) => {
                self.counts.duplicates += 1;
                outcome
            }
            Known::Valid => {
                let outcome = self.test.run(input, next);
                self.counts.tests += 1;
                self.counts.uninteresting += u64::from(outcome != Outcome::Fail);
                self.memo.insert(input.content_hash(), Known::Tested(outcome));
                outcome
            }
        }
    }

    pub(crate) fn should_stop(&self) -> bool {
        self.test.should_stop()
    }

    pub(crate) fn should_end_pass(&self) -> bool {
        self.test.should_stop() || self.test.should_skip()
    }

    pub(crate) fn begin_pass(&mut self, name: &'static str) {
        self.pass = name;
        self.test.begin_pass(name);
    }

    pub(crate) fn accept(&mut self, best: &Candidate<T>) {
        self.counts.accepted += 1;
        tracing::debug!(tests = self.counts.tests, "accepted");
        self.observers.iter_mut().for_each(|observer| observer(self.pass, best));
        self.test.accept(best);
    }
}

/// Bounds the memory that looking past invalid and remembered candidates may take.
const QUEUE_SLACK: usize = 4;

fn is_same<T>(one: &Candidate<T>, other: &Candidate<T>) -> bool {
    one.content_hash() == other.content_hash()
}
