//! Narrowing the difference between a passing and a failing input.

use std::hash::Hash;

use crate::selection::part;
use crate::{Candidate, Counts, Oracle, Outcome, Refusal, Selection};

/// A passing and a failing input that differ as little as possible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Isolated<T> {
    /// The passing input, with the changes that turned out to be harmless.
    pub passing: T,
    /// That input with the changes of `difference` too.
    pub failing: T,
    /// The changes that bring the failure about.
    pub difference: Selection,
    /// What became of the candidates.
    pub counts: Counts,
    /// False if the test asked to stop.
    pub is_complete: bool,
}

/// Finds which of `changes` changes bring a failure about, by dd (Zeller and Hildebrandt, 2002).
///
/// `apply` makes the input with the selected changes. With none it must pass, and with all it must fail.
/// The difference is 1-minimal. If no test is unresolved, it is a single change, found in `log₂ changes`
/// tests after those two.
///
/// ```
/// use nuif_reduce::{Oracle, isolate};
///
/// let flags = ["-g", "-O2", "-ffast-math", "-Wall"];
/// let is_wrong = Oracle::new(|flags: &Vec<&str>| flags.contains(&"-ffast-math"));
/// let isolated = isolate(flags.len(), |chosen| chosen.of(&flags).copied().collect(), is_wrong)?;
/// assert!(isolated.difference.of(&flags).eq(&["-ffast-math"]));
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub fn isolate<T: Clone + Hash>(
    changes: usize,
    apply: impl FnMut(&Selection) -> T,
    mut oracle: Oracle<'_, T>,
) -> Result<Isolated<T>, Refusal> {
    narrow(changes, apply, &mut oracle)
}

/// [`isolate`], with an oracle that can go on to a reduction.
pub(crate) fn narrow<T: Clone + Hash>(
    changes: usize,
    mut apply: impl FnMut(&Selection) -> T,
    oracle: &mut Oracle<'_, T>,
) -> Result<Isolated<T>, Refusal> {
    let _span = tracing::info_span!("isolate", changes).entered();
    let (mut harmless, mut difference) = (Selection::default(), Selection::all(changes));
    let mut passing = Candidate::new(apply(&harmless));
    let mut failing = Candidate::new(apply(&difference));
    oracle.expect(&failing, Outcome::Fail)?;
    oracle.expect(&passing, Outcome::Pass)?;
    oracle.begin_pass("isolate");
    let mut count = 2;
    while difference.len() > 1 && !oracle.should_end_pass() {
        let len = difference.len();
        count = count.min(len);
        // Each part is added to the passing side, and taken from the failing one.
        let splits = (0..count).map(|index| part(len, count, index)).flat_map(|part| {
            let (part, rest) = (difference.slice(part.clone()), difference.without(part));
            [(part.clone(), rest.clone()), (rest, part)]
        });
        let inputs = splits.map(|(added, left)| {
            let input = Candidate::new(apply(&harmless.union(&added)));
            ((added, left), input)
        });
        let Some(((added, left), input, outcome)) =
            oracle.find(inputs, |outcome| outcome != Outcome::Unresolved)
        else {
            if count == len {
                break;
            }
            count *= 2;
            continue;
        };
        if outcome == Outcome::Fail {
            oracle.accept(&input);
            (failing, difference) = (input, added);
        } else {
            (passing, harmless, difference) = (input, harmless.union(&added), left);
        }
        // The parts that are left keep their size.
        count = (count * difference.len()).div_ceil(len).max(2);
    }
    Ok(Isolated {
        passing: passing.into_value(),
        failing: failing.into_value(),
        difference,
        counts: oracle.counts,
        is_complete: !oracle.should_end_pass(),
    })
}
