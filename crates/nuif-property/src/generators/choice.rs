//! Constants and alternatives.

use std::panic::Location;
use std::slice;

use super::ints;
use crate::source::{
    Alternative, CannotMake, Choices, Written, checked, mark_overlap, propose, usage_error,
};
use crate::supply::Odds;
use crate::{Generator, Source};

/// Always a clone of `value`.
pub fn just<T: Clone>(value: T) -> Just<T> {
    Just(value)
}

/// See [`just`].
#[derive(Clone, Copy, Debug)]
pub struct Just<T>(T);

impl<T: Clone> Generator for Just<T> {
    type Value = T;

    fn generate(&self, _: &mut Source) -> T {
        self.0.clone()
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        choices.guess_among(slice::from_ref(&self.0), value).map(drop)
    }
}

/// One of the given values. Shrinks towards the first.
///
/// ```
/// # use nuif_property::prelude::*;
/// let units = select(vec!["px", "em", "rem"]);
/// assert_eq!(Runner::new().find(units, |unit| unit.ends_with("em")), Some("em"));
/// ```
#[track_caller]
pub fn select<T: Clone>(values: impl IntoIterator<Item = T>) -> Select<T> {
    let values: Vec<T> = values.into_iter().collect();
    checked(Odds::Even(values.len()), "select");
    Select(values)
}

/// See [`select`].
#[derive(Clone, Debug)]
pub struct Select<T>(Vec<T>);

impl<T: Clone> Generator for Select<T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        self.0[src.branch(self.0.len())].clone()
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        let index = choices.guess_among(&self.0, value)?;
        choices.branch(index);
        Ok(())
    }
}

/// The given values in any order. Shrinks towards the order given.
///
/// ```
/// # use nuif_property::prelude::*;
/// assert_eq!(Runner::new().find(permutations(1..=4), |order| order[0] == 3), Some(vec![3, 2, 1, 4]));
/// ```
pub fn permutations<T: Clone>(values: impl IntoIterator<Item = T>) -> Permutations<T> {
    Permutations(values.into_iter().collect())
}

/// See [`permutations`].
#[derive(Clone, Debug)]
pub struct Permutations<T>(Vec<T>);

impl<T: Clone> Generator for Permutations<T> {
    type Value = Vec<T>;

    fn generate(&self, src: &mut Source) -> Vec<T> {
        let mut values = self.0.clone();
        src.group(|src| {
            for (index, left) in (2..=values.len()).rev().enumerate() {
                values.swap(index, index + ints(0..left).generate(src));
            }
        });
        values
    }

    fn write_choices(&self, order: &Vec<T>, choices: &mut Choices) -> Written {
        let (mut values, count) = (self.0.clone(), self.0.len());
        if order.len() != count {
            return Err(CannotMake::new(format!("{} values are no order of {count}", order.len())));
        }
        choices.group(|choices| {
            for (index, left) in (2..=count).rev().enumerate() {
                let offset = choices.guess_next(&values[index..], &order[index])?;
                values.swap(index, index + offset);
                ints(0..left).write_choices(&offset, choices)?;
            }
            // The last value takes no choice, but it may be the wrong one all the same.
            order
                .last()
                .map_or(Ok(()), |last| choices.guess_among(&values[count - 1..], last).map(drop))
        })
    }
}

/// A value from one of several generators: a tuple of up to 32 different ones, or an array or `Vec`
/// of any length, whose generators are of one type or [boxed](Generator::boxed). Shrinks towards the
/// alternative with the fewest choices, and then towards the first.
///
/// ```
/// # use nuif_property::prelude::*;
/// let ports = one_of((just(80u16), ints(1024..)));
/// assert_eq!(Runner::new().find(ports, |port| *port != 80), Some(1024));
/// ```
#[track_caller]
pub fn one_of<A: Alternatives>(alternatives: A) -> OneOf<A> {
    checked(Odds::Even(alternatives.count()), "one_of");
    OneOf { alternatives, place: Location::caller() }
}

/// See [`one_of`].
#[derive(Clone, Copy, Debug)]
pub struct OneOf<A> {
    alternatives: A,
    place: &'static Location<'static>,
}

impl<A: Alternatives> OneOf<A> {
    /// Gives each alternative odds in proportion to its weight. A weight of 0 is never chosen.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let mostly_small = one_of((ints(0..10u32), any())).weights([9, 1]);
    /// assert_eq!(Runner::new().find(mostly_small, |n| *n >= 10), Some(10));
    /// ```
    #[track_caller]
    pub fn weights(self, weights: impl Into<Vec<u32>>) -> Weighted<A> {
        let (weights, count) = (weights.into(), self.alternatives.count());
        if weights.len() != count {
            usage_error(
                "weights",
                format_args!("{} weights for {count} alternatives", weights.len()),
            );
        }
        checked(Odds::Weighted(&weights), "weights");
        Weighted { one_of: self, weights }
    }

    #[inline]
    fn choose(&self, src: &mut Source, odds: Odds) -> A::Value {
        src.tally(|tally, node| {
            tally.branch(node, odds, &|index| Alternative::OneOf {
                place: self.place.into(),
                index,
            });
        });
        let node = mark_overlap(src);
        let value =
            src.choose_variant(odds, None, |src, index| self.alternatives.generate_nth(index, src));
        if let Some(node) = node {
            propose(src, node, odds, &self.writer(&value));
        }
        value
    }

    fn writer(&self, value: &A::Value) -> impl Fn(usize, &mut Choices) -> Written {
        move |index, choices| self.alternatives.write_nth_choices(index, value, choices)
    }
}

/// See [`OneOf::weights`].
#[derive(Clone, Debug)]
pub struct Weighted<A> {
    one_of: OneOf<A>,
    weights: Vec<u32>,
}

impl<A: Alternatives> Generator for Weighted<A> {
    type Value = A::Value;

    fn generate(&self, src: &mut Source) -> A::Value {
        self.one_of.choose(src, Odds::Weighted(&self.weights))
    }

    fn write_choices(&self, value: &A::Value, choices: &mut Choices) -> Written {
        choices.one_of(Odds::Weighted(&self.weights), &self.one_of.writer(value))
    }
}

impl<A: Alternatives> Generator for OneOf<A> {
    type Value = A::Value;

    #[inline]
    fn generate(&self, src: &mut Source) -> A::Value {
        self.choose(src, Odds::Even(self.alternatives.count()))
    }

    fn write_choices(&self, value: &A::Value, choices: &mut Choices) -> Written {
        choices.one_of(Odds::Even(self.alternatives.count()), &self.writer(value))
    }
}

/// Generators of one type of value, for [`one_of`].
#[diagnostic::on_unimplemented(
    message = "`one_of` cannot choose from `{Self}`",
    label = "expected a tuple of up to 32 generators, or an array or `Vec` of generators",
    note = "for more than 32 different generators, call `.boxed()` on each and put them in an array"
)]
pub trait Alternatives {
    /// What each of them generates.
    type Value;

    /// How many there are.
    fn count(&self) -> usize;

    /// Runs the one at `index`, which is below the count.
    fn generate_nth(&self, index: usize, src: &mut Source) -> Self::Value;

    /// [`Generator::write_choices`] of the one at `index`. The default gives up.
    fn write_nth_choices(
        &self,
        index: usize,
        value: &Self::Value,
        choices: &mut Choices,
    ) -> Result<(), CannotMake> {
        let _ = (index, value, choices);
        Err(CannotMake::no_inverse::<Self>())
    }
}

impl<G: Generator> Alternatives for Vec<G> {
    type Value = G::Value;

    fn count(&self) -> usize {
        self.len()
    }

    fn generate_nth(&self, index: usize, src: &mut Source) -> G::Value {
        self[index].generate(src)
    }

    fn write_nth_choices(&self, index: usize, value: &G::Value, choices: &mut Choices) -> Written {
        self[index].write_choices(value, choices)
    }
}

impl<G: Generator, const N: usize> Alternatives for [G; N] {
    type Value = G::Value;

    fn count(&self) -> usize {
        N
    }

    fn generate_nth(&self, index: usize, src: &mut Source) -> G::Value {
        self[index].generate(src)
    }

    fn write_nth_choices(&self, index: usize, value: &G::Value, choices: &mut Choices) -> Written {
        self[index].write_choices(value, choices)
    }
}

/// `None` in a quarter of the draws, and otherwise `Some` value of `generator`.
pub fn options<G: Generator>(generator: G) -> Options<G> {
    Options(generator)
}

/// See [`options`].
#[derive(Clone, Copy, Debug)]
pub struct Options<G>(G);

impl<G: Generator> Generator for Options<G> {
    type Value = Option<G::Value>;

    fn generate(&self, src: &mut Source) -> Self::Value {
        src.name_alternatives(|| ["None", "Some"]);
        src.choose_variant(Odds::Weighted(&[1, 3]), Some(|| 0), |src, index| {
            (index == 1).then(|| self.0.generate(src))
        })
    }

    fn write_choices(&self, value: &Self::Value, choices: &mut Choices) -> Written {
        choices.variant(value.is_some().into(), |choices| {
            value.as_ref().map_or(Ok(()), |value| self.0.write_choices(value, choices))
        })
    }
}
