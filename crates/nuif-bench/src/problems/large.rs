//! Very long and very deep inputs.

use std::collections::BTreeSet;
use std::fmt;

use nuif_property::Report;
use nuif_property::generators::Boxed;
use nuif_property::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::{Probe, Problem, Trial};

/// The least value that counts towards a failure.
const THRESHOLD: u32 = 1000;

/// How a long list's length is stated.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// `len(n..=n)`
    Exact,
    /// `len(n..)`
    Minimum,
}

/// A list that fails if its elements at three seeded positions all reach 1,000. The minimum has
/// `len` elements, 1,000 at those positions and 0 at the others.
pub fn long_list(length: Length, len: usize, seed: u64) -> Option<Trial> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut positions = BTreeSet::new();
    while positions.len() < 3 {
        positions.insert(random.next_u32() as usize % len);
    }
    let mut minimum = vec![0; len];
    positions.iter().for_each(|position| minimum[*position] = THRESHOLD);

    let lists = match length {
        Length::Exact => vecs(any::<u32>()).len(len..=len),
        Length::Minimum => vecs(any::<u32>()).len(len..),
    };
    let fails = |list: &Sparse| positions.iter().all(|position| list.0[*position] >= THRESHOLD);
    let probe = Probe::default();
    let _ = Runner::new().seed(seed).run_with(lists, |list| {
        assert!(!probe.fails(&Sparse(list), fails, |list| list.0 == minimum));
    });
    probe.finish()
}

/// Prints briefly, since printing each failure in full would cost more than shrinking it.
struct Sparse(Vec<u32>);

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} elements, of which the first nonzero are ", self.0.len())?;
        let nonzero = self.0.iter().enumerate().filter(|(_, value)| **value != 0);
        f.debug_map().entries(nonzero.take(5)).finish()
    }
}

/// Generators in which each of `depth` levels adds a number to those of the level inside it. They
/// fail if the innermost number reaches 1,000.
pub fn nested(depth: usize) -> Vec<Problem> {
    vec![
        innermost_is_large(format!("{depth} combinators"), by_combinator(depth)),
        innermost_is_large(
            format!("{depth} functions"),
            from_fn(move |src| by_function(src, depth)),
        ),
    ]
}

/// The second of [`nested`], under a name that is the same at every depth.
pub(super) fn nested_functions(depth: usize) -> Problem {
    innermost_is_large("nested `from_fn`".into(), from_fn(move |src| by_function(src, depth)))
}

fn innermost_is_large(
    name: String,
    generator: impl Generator<Value = Vec<u32>> + 'static,
) -> Problem {
    let is_minimal =
        |numbers: &Vec<u32>| numbers[0] == THRESHOLD && numbers[1..].iter().all(|n| *n == 0);
    Problem::new(name, generator, |numbers| numbers[0] >= THRESHOLD, is_minimal)
}

/// The report of a property that cannot fail, on a generator nested `depth` deep.
pub fn nested_report(depth: usize) -> Report {
    Runner::new().seed(0).run_with(from_fn(|src| by_function(src, depth)), drop)
}

fn by_combinator(depth: usize) -> Boxed<'static, Vec<u32>> {
    (0..depth).fold(just(Vec::new()).boxed(), |inner, _| (inner, any()).map(append).boxed())
}

fn by_function(src: &mut Source, depth: usize) -> Vec<u32> {
    if depth == 0 {
        return Vec::new();
    }
    append((src.draw(from_fn(|src| by_function(src, depth - 1))), src.draw(any())))
}

fn append((mut numbers, number): (Vec<u32>, u32)) -> Vec<u32> {
    numbers.push(number);
    numbers
}
