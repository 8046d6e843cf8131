//! What judges an input.

use crate::Candidate;

/// What a test made of an input. `true` converts to `Fail` and `false` to `Pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It shows the failure that is being reduced: it is interesting.
    Fail,
    /// It does not show the failure.
    Pass,
    /// The test could not tell.
    Unresolved,
}

impl From<bool> for Outcome {
    fn from(fails: bool) -> Self {
        if fails { Self::Fail } else { Self::Pass }
    }
}

/// A test that needs more than a closure: one that runs in parallel, shows progress or can be stopped.
///
/// The algorithms ask about one input at a time, in an order that depends on the outcomes alone. A test
/// gains parallelism by starting early on the inputs that may follow, so the result is the same however
/// far it looks ahead.
///
/// ```
/// use nuif_reduce::{Candidate, Oracle, Outcome, Test, ddmin};
///
/// struct Budget(u32);
///
/// impl Test<Vec<u8>> for Budget {
///     fn run(&mut self, input: &Candidate<Vec<u8>>, _: &[Candidate<Vec<u8>>]) -> Outcome {
///         self.0 -= 1;
///         input.contains(&7).into()
///     }
///
///     fn should_stop(&self) -> bool {
///         self.0 == 0
///     }
/// }
///
/// let reduced = ddmin((0..16).collect(), Oracle::of(Budget(2)))?;
/// assert_eq!((reduced.value.len(), reduced.is_complete), (8, false));
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub trait Test<T> {
    /// Judges `input`. Unless it fails, the inputs in `next` will probably follow, in that order.
    fn run(&mut self, input: &Candidate<T>, next: &[Candidate<T>]) -> Outcome;

    /// How many inputs `next` should hold.
    fn lookahead(&self) -> usize {
        0
    }

    /// Whether to end with the best result so far.
    fn should_stop(&self) -> bool {
        false
    }

    /// The inputs that follow come from this pass.
    fn begin_pass(&mut self, _name: &str) {}

    /// Whether to leave out the rest of the pass that began last, and go on with the next.
    fn should_skip(&self) -> bool {
        false
    }

    /// This input is now the best.
    fn accept(&mut self, _best: &Candidate<T>) {}
}

impl<T, R: Test<T> + ?Sized> Test<T> for &mut R {
    fn run(&mut self, input: &Candidate<T>, next: &[Candidate<T>]) -> Outcome {
        R::run(self, input, next)
    }

    fn lookahead(&self) -> usize {
        R::lookahead(self)
    }

    fn should_stop(&self) -> bool {
        R::should_stop(self)
    }

    fn begin_pass(&mut self, name: &str) {
        R::begin_pass(self, name);
    }

    fn should_skip(&self) -> bool {
        R::should_skip(self)
    }

    fn accept(&mut self, best: &Candidate<T>) {
        R::accept(self, best);
    }
}
