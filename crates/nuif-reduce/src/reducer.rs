//! The driver, which runs passes to a fixpoint.

use std::hash::Hash;

use crate::{ContentHash, Counts, Oracle, Reduction, Refusal};

/// The end of a reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reduced<T> {
    /// The simplest failing input that was found.
    pub value: T,
    /// What became of the candidates.
    pub counts: Counts,
    /// False if the test asked to stop before the fixpoint.
    pub is_complete: bool,
}

/// Whether `a` is shorter than `b`, or as long and earlier in a dictionary. It is an order for
/// [`Reducer::new`].
pub fn shortlex<L: AsRef<[T]>, T: Ord>(a: &L, b: &L) -> bool {
    let (a, b) = (a.as_ref(), b.as_ref());
    (a.len(), a) < (b.len(), b)
}

/// Runs passes until none of them can make a failing input any simpler, in the manner of C-Reduce.
///
/// ```
/// use nuif_reduce::{Oracle, Reducer, shortlex};
///
/// let reducer = Reducer::<Vec<u8>>::new(shortlex)
///     .pass("delete", |reduction| {
///         let list = reduction.best();
///         reduction.sweep(list.len(), |kept| Some(kept.of(&list).copied().collect()));
///     })
///     .pass("halve", |reduction| {
///         reduction.attempt(reduction.best().iter().map(|number| number / 2).collect());
///     });
/// let has_large = Oracle::new(|list: &Vec<u8>| list.iter().any(|&number| number >= 10));
/// assert_eq!(reducer.run(vec![1, 80, 3], has_large)?.value, [10]);
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub struct Reducer<'a, T> {
    is_simpler: Order<'a, T>,
    passes: Vec<Pass<'a, T>>,
}

type Order<'a, T> = Box<dyn Fn(&T, &T) -> bool + 'a>;
type Propose<'a, T> = Box<dyn Fn(&mut Reduction<'_, T>) + 'a>;

struct Pass<'a, T> {
    name: &'static str,
    tier: Tier,
    propose: Propose<'a, T>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    First,
    Routine,
    Stalled,
}

impl<'a, T: Clone + Hash> Reducer<'a, T> {
    /// A reducer without passes. `is_simpler(a, b)` says whether `a` is strictly simpler than `b`. No
    /// input may have endlessly many simpler ones in a row, which is why a reduction ends.
    pub fn new(is_simpler: impl Fn(&T, &T) -> bool + 'a) -> Self {
        Self { is_simpler: Box::new(is_simpler), passes: Vec::new() }
    }

    /// Adds a pass that runs once, before all others.
    #[must_use]
    pub fn first_pass(self, name: &'static str, pass: impl Fn(&mut Reduction<'_, T>) + 'a) -> Self {
        self.with(Pass { name, tier: Tier::First, propose: Box::new(pass) })
    }

    /// Adds a pass to every round. Add those that gain most first.
    #[must_use]
    pub fn pass(self, name: &'static str, pass: impl Fn(&mut Reduction<'_, T>) + 'a) -> Self {
        self.with(Pass { name, tier: Tier::Routine, propose: Box::new(pass) })
    }

    /// Adds a costly pass, which runs only when a round has gained nothing. Any gain starts a new round.
    #[must_use]
    pub fn on_stall(self, name: &'static str, pass: impl Fn(&mut Reduction<'_, T>) + 'a) -> Self {
        self.with(Pass { name, tier: Tier::Stalled, propose: Box::new(pass) })
    }

    fn with(mut self, pass: Pass<'a, T>) -> Self {
        self.passes.push(pass);
        self
    }

    /// The name of each pass, in the order in which they were added.
    ///
    /// ```
    /// let reducer = nuif_reduce::file::reducer("a.txt".as_ref());
    /// assert!(reducer.pass_names().any(|name| name == "numbers"));
    /// ```
    #[doc(hidden)]
    pub fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        self.passes.iter().map(|pass| pass.name)
    }

    /// Reduces an input, or refuses it if it is invalid or does not fail.
    pub fn run(&self, input: T, oracle: Oracle<'_, T>) -> Result<Reduced<T>, Refusal> {
        let _span = tracing::info_span!("reduce").entered();
        let mut reduction = Reduction::start(input, oracle, &self.is_simpler)?;
        let mut last_inputs = vec![None; self.passes.len()];
        let mut gains = |tier: Tier, reduction: &mut Reduction<'_, T>| {
            let mut has_gained = false;
            for (pass, last_input) in self.passes.iter().zip(&mut last_inputs) {
                if pass.tier == tier && !(has_gained && tier == Tier::Stalled) {
                    has_gained |= pass.gains(reduction, last_input);
                }
            }
            has_gained
        };
        gains(Tier::First, &mut reduction);
        while gains(Tier::Routine, &mut reduction) || gains(Tier::Stalled, &mut reduction) {}
        let (counts, is_complete) = (reduction.oracle.counts, !reduction.oracle.should_stop());
        Ok(Reduced { value: reduction.best.into_value(), counts, is_complete })
    }
}

impl<T: Hash> Pass<'_, T> {
    fn gains(
        &self,
        reduction: &mut Reduction<'_, T>,
        last_input: &mut Option<ContentHash>,
    ) -> bool {
        let input = reduction.best.content_hash();
        if last_input.replace(input) == Some(input) || reduction.oracle.should_stop() {
            return false;
        }
        let _span = tracing::debug_span!("pass", name = self.name).entered();
        reduction.oracle.begin_pass(self.name);
        if !reduction.is_stopped() {
            (self.propose)(reduction);
        }
        reduction.best.content_hash() != input
    }
}
