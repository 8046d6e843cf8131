//! State machines: random sequences of rules, checked against a model.

use std::fmt;
use std::ops::RangeBounds;
use std::panic::{Location, resume_unwind};

use crate::source::{
    Alternative, Lengths, Place, Rejection, Sieve, Source, Step, Stop, take_steps, usage_error,
};
use crate::supply::Odds;

type Action<'a, S> = Box<dyn Fn(&mut S, &mut Source) + 'a>;
type Query<'a, S, T> = Box<dyn Fn(&S) -> T + 'a>;

/// Rules that change a state, and invariants that must hold at the start and after every step.
///
/// The state holds the system under test, its model, and a [`Pool`](crate::Pool) for whatever rules
/// create. A rule draws its own arguments, and the report lists each step that ran with them.
///
/// ```
/// use nuif_property::prelude::*;
///
/// #[derive(Default)]
/// struct Stacks {
///     system: String,
///     model: Vec<char>,
/// }
///
/// let mut machine = Machine::<Stacks>::new();
/// machine.rule("push", |stacks, src| {
///     let character = src.draw(any::<char>());
///     stacks.system.push(character);
///     stacks.model.push(character);
/// });
/// machine
///     .rule("pop", |stacks, _| assert_eq!(stacks.system.pop(), stacks.model.pop()))
///     .when(|stacks| !stacks.model.is_empty());
/// machine.invariant(|stacks| assert_eq!(stacks.system.len(), stacks.model.len()));
///
/// let report = Runner::new().run(|src| machine.run(src, &mut Stacks::default()));
/// assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), [r"push('\u{80}')"]);
/// ```
pub struct Machine<'a, S> {
    rules: Vec<Rule<'a, S>>,
    invariants: Vec<Query<'a, S, ()>>,
    steps: Lengths,
}

/// One rule of a [`Machine`].
pub struct Rule<'a, S> {
    name: &'static str,
    place: &'static Location<'static>,
    action: Action<'a, S>,
    preconditions: Vec<Query<'a, S, bool>>,
    weight: Option<Query<'a, S, u32>>,
}

impl<S> Default for Machine<'_, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, S> Machine<'a, S> {
    /// A machine with no rules, which takes up to 50 steps.
    pub fn new() -> Self {
        Self { rules: Vec::new(), invariants: Vec::new(), steps: Lengths { min: 0, max: 50 } }
    }

    /// Adds a rule. Shrinking prefers earlier ones, and stored cases refer to rules by name.
    ///
    /// If an assumption or a filter rejects inside `action`, the step is forgotten and another rule
    /// is tried. So make assumptions before changing the state.
    ///
    /// For an action that returns a `Result`, use [`Machine::try_rule`].
    #[track_caller]
    pub fn rule(
        &mut self,
        name: &'static str,
        action: impl Fn(&mut S, &mut Source) + 'a,
    ) -> &mut Rule<'a, S> {
        let index = self.rules.len();
        self.rules.push(Rule {
            name,
            place: Location::caller(),
            action: Box::new(action),
            preconditions: Vec::new(),
            weight: None,
        });
        &mut self.rules[index]
    }

    /// Adds a [rule](Machine::rule) that returns a `Result`. An error fails the case at that step,
    /// as if the property had returned it.
    ///
    /// ```
    /// use std::num::TryFromIntError;
    ///
    /// use nuif_property::prelude::*;
    ///
    /// let mut machine = Machine::<u8>::new();
    /// machine.try_rule("add", |total, src| -> Result<(), TryFromIntError> {
    ///     *total = u8::try_from(u32::from(*total) + src.draw(ints(0..1000)))?;
    ///     Ok(())
    /// });
    ///
    /// let report = Runner::new().seed(1).run(|src| machine.run(src, &mut 0));
    /// assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["add(256)"]);
    /// ```
    // `rule` cannot take both: a closure that ends in a call such as `collect()` or `parse().unwrap()`
    // relies on it to say that the result is `()`.
    #[track_caller]
    pub fn try_rule<E: fmt::Debug>(
        &mut self,
        name: &'static str,
        action: impl Fn(&mut S, &mut Source) -> Result<(), E> + 'a,
    ) -> &mut Rule<'a, S> {
        self.rule(name, move |state, src| {
            if let Err(error) = action(state, src) {
                Stop::Error(format!("{error:?}")).raise();
            }
        })
    }

    /// Adds a check that panics if the state is wrong.
    pub fn invariant(&mut self, check: impl Fn(&S) + 'a) -> &mut Self {
        self.invariants.push(Box::new(check));
        self
    }

    /// Sets how many steps a case takes. It takes fewer if no rule applies.
    #[track_caller]
    pub fn steps(&mut self, steps: impl RangeBounds<usize>) -> &mut Self {
        self.steps = Lengths::new("Machine::steps", steps);
        self
    }

    /// Takes the steps of one case.
    #[track_caller]
    pub fn run(&self, src: &mut Source, state: &mut S) {
        if self.rules.is_empty() {
            usage_error("Machine::run", "the machine has no rules");
        }
        self.check(state);
        let mut weights = vec![0; self.rules.len()];
        let mut taken = 0;
        let is_complete = take_steps(src, self.steps, |src| {
            let step = self.step(src, state, &mut weights, taken + 1);
            taken += usize::from(step == Step::Taken);
            step
        });
        // Rules that all reject themselves end the case like rules that do not apply, but a test in
        // which no step is ever taken must not pass.
        if !is_complete && taken == 0 {
            src.abandon(Rejection::Filter(Place::caller()));
        }
    }

    fn step(&self, src: &mut Source, state: &mut S, weights: &mut [u32], number: usize) -> Step {
        let mut can_move = false;
        for (weight, rule) in weights.iter_mut().zip(&self.rules) {
            *weight = rule.weight_in(state);
            can_move |= *weight > 0;
        }
        src.tally(|tally, node| {
            tally.branch(node, Odds::Favouring(weights), &|index| {
                let Rule { place, name, .. } = self.rules[index];
                Alternative::Rule { place: place.into(), name: name.into() }
            });
        });
        if !can_move {
            return Step::Stuck;
        }
        // A replayed step whose rule is gone, or does not apply, is dropped and not turned into another.
        if !src.name_alternatives(|| Vec::from_iter(self.rules.iter().map(|rule| rule.name))) {
            return Step::Skipped;
        }
        let has_run = src.choose_variant(Odds::Favouring(weights), None, |src, index| {
            weights[index] > 0 && self.rules[index].run(src, state, number)
        });
        if !has_run {
            return Step::Skipped;
        }
        self.check(state);
        Step::Taken
    }

    fn check(&self, state: &S) {
        for invariant in &self.invariants {
            invariant(state);
        }
    }
}

impl<'a, S> Rule<'a, S> {
    /// Lets the rule run only in states that pass `precondition`.
    pub fn when(&mut self, precondition: impl Fn(&S) -> bool + 'a) -> &mut Self {
        self.preconditions.push(Box::new(precondition));
        self
    }

    /// Sets how likely the rule is beside the others in a state. The default is 1, and 0 bars it.
    pub fn weight(&mut self, weight: impl Fn(&S) -> u32 + 'a) -> &mut Self {
        self.weight = Some(Box::new(weight));
        self
    }

    /// Runs the action and shows it in the report as one call. Returns false if it rejected itself.
    fn run(&self, src: &mut Source, state: &mut S, number: usize) -> bool {
        let start = src.position();
        let result = src.try_part(|src| {
            // A rule that crashes before it draws is then stopped in here, and is still shown.
            src.checkpoint();
            (self.action)(state, src);
        });
        // Also after a panic: the failing step is the one that the reader most wants to see.
        if let Some(start) = start
            && let Some(journal) = src.text_journal()
        {
            journal.add_step(start, number, self.name);
        }
        let has_run = result.unwrap_or_else(|payload| resume_unwind(payload));
        src.tally(|tally, _| {
            tally
                .attempt(Sieve::Rule { place: self.place.into(), name: self.name.into() }, has_run);
        });
        if has_run {
            src.checkpoint();
        }
        has_run
    }

    fn weight_in(&self, state: &S) -> u32 {
        let is_barred =
            !self.preconditions.is_empty() && self.preconditions.iter().any(|holds| !holds(state));
        match &self.weight {
            _ if is_barred => 0,
            Some(weight) => weight(state),
            None => 1,
        }
    }
}

impl<S> fmt::Debug for Machine<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl<S> fmt::Debug for Rule<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").field("name", &self.name).finish_non_exhaustive()
    }
}
