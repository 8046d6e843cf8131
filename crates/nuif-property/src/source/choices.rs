//! The way back from a value to the choices that make it.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt::{self, Debug};
use std::mem::discriminant;

use super::stop::{MAX_CHOICES, MAX_DEPTH, MAX_STACK, stack_in_use};
use super::{Generator, Lengths, Rejection};
use crate::supply::Odds;
use crate::tape::{Alphabet, Kind, Node, position_of};

/// The work that one value may take, which counts the nodes of alternatives that came to nothing.
const MOST_WORK: usize = 4 * MAX_CHOICES;

pub(crate) type Written = Result<(), CannotMake>;

/// Why a generator has no choices for a value.
#[derive(Clone, Debug)]
pub struct CannotMake(Reason);

#[derive(Clone, Debug)]
enum Reason {
    Stated(Cow<'static, str>),
    /// The generator of this name does not know its way back.
    NoInverse(&'static str),
}

impl CannotMake {
    /// `reason` ends the sentence "the generator cannot make this value: ".
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(Reason::Stated(reason.into()))
    }

    pub(crate) fn no_inverse<G: ?Sized>() -> Self {
        Self(Reason::NoInverse(type_name::<G>()))
    }

    pub(crate) fn outside(value: &dyn Debug, min: &dyn Debug, max: &dyn Debug) -> Self {
        Self::new(format!("{value:?} is outside the range {min:?}..={max:?}"))
    }
}

impl fmt::Display for CannotMake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reason::Stated(reason) => f.write_str(reason),
            Reason::NoInverse(name) => write!(
                f,
                "`{name}` has no inverse; use `map_with_inverse`, or implement `write_choices`"
            ),
        }
    }
}

impl std::error::Error for CannotMake {}

/// Where [`Generator::write_choices`] puts the choices that make a value.
///
/// Each method writes what the method of the same name on [`Source`](crate::Source) reads. Where
/// `generate` calls another generator, call that one's `write_choices`.
///
/// ```
/// use nuif_property::{CannotMake, Choices, prelude::*};
///
/// struct Intervals;
///
/// impl Generator for Intervals {
///     type Value = (u8, u8);
///
///     fn generate(&self, src: &mut Source) -> (u8, u8) {
///         let start = ints(0..100).generate(src);
///         (start, ints(start..=100).generate(src))
///     }
///
///     fn write_choices(&self, value: &(u8, u8), choices: &mut Choices) -> Result<(), CannotMake> {
///         ints(0..100).write_choices(&value.0, choices)?;
///         ints(value.0..=100).write_choices(&value.1, choices)
///     }
/// }
///
/// assert_eq!(Runner::new().shrink(Intervals, (40, 90), |it| it.1 > 70), Some((0, 71)));
/// ```
pub struct Choices {
    nodes: Vec<Node>,
    depth: u16,
    work: usize,
    /// What to answer at each [guess](Choices::guess). The rest get 0.
    answers: Vec<usize>,
    /// How many answers were possible at each guess so far.
    guesses: Vec<usize>,
    /// If several guesses have been merged into one, they take the digits of its answer.
    digits: Option<usize>,
}

impl Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Choices").finish_non_exhaustive()
    }
}

impl Choices {
    /// For [`Source::draw`](crate::Source::draw) and [`Source::draw_as`](crate::Source::draw_as).
    pub fn draw<G: Generator>(&mut self, generator: G, value: &G::Value) -> Result<(), CannotMake> {
        self.group(|choices| generator.write_choices(value, choices))
    }

    /// For [`Source::group`](crate::Source::group).
    pub fn group(
        &mut self,
        mut write: impl FnMut(&mut Self) -> Result<(), CannotMake>,
    ) -> Result<(), CannotMake> {
        self.span(Kind::Group, 0, &mut write)
    }

    /// For [`Source::branch`](crate::Source::branch) and
    /// [`Source::weighted_branch`](crate::Source::weighted_branch).
    pub fn branch(&mut self, index: usize) {
        self.push(Kind::Branch, index as i128);
    }

    /// For [`Source::variant`](crate::Source::variant).
    pub fn variant(
        &mut self,
        index: usize,
        mut write: impl FnMut(&mut Self) -> Result<(), CannotMake>,
    ) -> Result<(), CannotMake> {
        self.span(Kind::Branch, index as i128, &mut write)
    }

    /// For [`Source::chance`](crate::Source::chance).
    pub fn chance(&mut self, outcome: bool) {
        self.push(Kind::Flag, outcome.into());
    }

    /// For [`Source::repeat`](crate::Source::repeat) and the loops like it: one step for each item.
    pub fn repeat<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> Result<(), CannotMake>,
    ) -> Result<(), CannotMake> {
        self.list(Lengths::ANY, items, write)
    }
}

/// What the built-in generators use.
impl Choices {
    /// The first node will lie at `depth`.
    pub(crate) fn new(depth: u16, answers: Vec<usize>) -> Self {
        Self { nodes: Vec::new(), depth, work: 0, answers, guesses: Vec::new(), digits: None }
    }

    /// The nodes, and the number of possible answers to each guess.
    pub(crate) fn finish(self) -> (Vec<Node>, Vec<usize>) {
        (self.nodes, self.guesses)
    }

    pub(crate) fn push(&mut self, kind: Kind, value: i128) {
        self.work += 1;
        self.nodes.push(Node::new(kind, self.depth, value));
    }

    /// Adds nodes whose depths count from here.
    pub(crate) fn extend(&mut self, nodes: Vec<Node>) {
        let depth = self.depth;
        self.nodes.extend(nodes.into_iter().map(|it| Node { depth: it.depth + depth, ..it }));
    }

    pub(crate) fn span(
        &mut self,
        kind: Kind,
        value: i128,
        write: &mut dyn FnMut(&mut Self) -> Written,
    ) -> Written {
        if u32::from(self.depth) >= MAX_DEPTH || stack_in_use() > MAX_STACK {
            return Err(CannotMake::new(format!("it is beyond {}", Rejection::TooDeep)));
        } else if self.work > MOST_WORK {
            return Err(CannotMake::new(format!("it is beyond {}", Rejection::TooLong)));
        }
        self.push(kind, value);
        self.depth += 1;
        let written = write(self);
        self.depth -= 1;
        written
    }

    pub(crate) fn character(&mut self, alphabet: Option<&Alphabet>, character: char) -> Written {
        let position = position_of(character);
        if alphabet.is_some_and(|alphabet| alphabet.snap(position) != position) {
            return Err(CannotMake::new(format!("{character:?} is not in the alphabet")));
        }
        self.push(Kind::Char, position.into());
        Ok(())
    }

    pub(crate) fn list<T>(
        &mut self,
        lengths: Lengths,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Written,
    ) -> Written {
        let mut items = items.into_iter();
        self.sequence(lengths, &mut |choices| items.next().map(|item| write(choices, item)))
    }

    /// Calls `next` inside one element after another, until it has none to write.
    fn sequence(
        &mut self,
        Lengths { min, max }: Lengths,
        next: &mut dyn FnMut(&mut Self) -> Option<Written>,
    ) -> Written {
        let (start, mut count, mut is_over) = (self.nodes.len(), 0, false);
        self.span(Kind::Sequence, 0, &mut |choices| {
            while !is_over {
                choices.span(Kind::Element, 0, &mut |choices| {
                    let written = next(choices);
                    is_over = written.is_none();
                    written.unwrap_or(Ok(()))
                })?;
                count += usize::from(!is_over);
            }
            Ok(())
        })?;
        // The last element was opened in vain.
        self.nodes.pop();
        self.nodes[start].value = count as i128;
        match count {
            _ if count < min => Err(CannotMake::new(format!("a length of {count} is below {min}"))),
            _ if count > max => Err(CannotMake::new(format!("a length of {count} is above {max}"))),
            _ => Ok(()),
        }
    }

    /// Sorts the elements of the list that `write` writes, so that no result depends on hash order.
    pub(crate) fn sorted(&mut self, write: &mut dyn FnMut(&mut Self) -> Written) -> Written {
        let first = self.nodes.len() + 1;
        write(self)?;
        let nodes = self.nodes.split_off(first);
        let mut elements = Vec::from_iter(nodes.chunk_by(|_, next| next.depth > self.depth + 1));
        let key = |node: &Node| (node.depth, node.value);
        elements.sort_by(|left, right| left.iter().map(key).cmp(right.iter().map(key)));
        self.nodes.extend(elements.concat());
        Ok(())
    }

    /// A number below `count`, for a generator that cannot compare its values and so cannot know
    /// which is meant. Whoever checks the choices will ask again with other answers.
    pub(crate) fn guess(&mut self, count: usize) -> usize {
        let answer = self.digits.or(self.answers.get(self.guesses.len()).copied()).unwrap_or(0);
        self.digits = self.digits.map(|digits| digits / count);
        self.guesses.push(count);
        answer % count
    }

    /// Guesses which of `values` is `value`. Any type at least tells which variant of an enum it is.
    pub(crate) fn guess_among<T>(&mut self, values: &[T], value: &T) -> Result<usize, CannotMake> {
        let alike = || (0..values.len()).filter(|it| is_same_variant(&values[*it], value));
        let count = alike().count();
        let index = if count == 0 { None } else { alike().nth(self.guess(count)) };
        index.ok_or(CannotMake::new(NOT_GIVEN))
    }

    /// The same in constant time for a type that is no enum, at the price of needless guesses for one
    /// that is.
    pub(crate) fn guess_next<T>(&mut self, values: &[T], value: &T) -> Result<usize, CannotMake> {
        let first = self.guess(values.len().max(1));
        let mut indices = (first..values.len()).chain(0..first.min(values.len()));
        indices.find(|it| is_same_variant(&values[*it], value)).ok_or(CannotMake::new(NOT_GIVEN))
    }

    /// Writes the first alternative that makes the value without a guess. If all that can make it
    /// have to guess, the alternative and its guesses become one guess together.
    pub(crate) fn one_of(
        &mut self,
        odds: Odds,
        write: &dyn Fn(usize, &mut Self) -> Written,
    ) -> Written {
        let (start, asked, digits) = (self.nodes.len(), self.guesses.len(), self.digits);
        let mut doubtful = Vec::new();
        let mut error = ((false, 0), CannotMake::new(NOT_GIVEN));
        for index in (0..odds.len()).filter(|index| odds.allows(*index)) {
            match self.variant(index, |choices| write(index, choices)) {
                Ok(()) if self.guesses.len() == asked => return Ok(()),
                Ok(()) => {
                    let written = (self.nodes.split_off(start), self.guesses.split_off(asked));
                    doubtful.push((index, written, self.digits));
                }
                Err(new) => {
                    // A missing inverse explains the most, and next the alternative that got furthest.
                    let weight = (matches!(new.0, Reason::NoInverse(_)), self.nodes.len());
                    error = if weight >= error.0 { (weight, new) } else { error };
                }
            }
            self.nodes.truncate(start);
            self.guesses.truncate(asked);
            self.digits = digits;
        }
        if doubtful.len() < 2 {
            let (_, (nodes, guesses), digits) = doubtful.pop().ok_or(error.1)?;
            self.nodes.extend(nodes);
            self.guesses.extend(guesses);
            self.digits = digits;
            return Ok(());
        }
        let ways = |guesses: &[usize]| guesses.iter().copied().fold(1, usize::saturating_mul);
        let ways = Vec::from_iter(doubtful.iter().map(|(_, (_, guesses), _)| ways(guesses)));
        let mut answer = self.guess(ways.iter().copied().fold(0, usize::saturating_add));
        let mut chosen = 0;
        while answer >= ways[chosen] {
            (answer, chosen) = (answer - ways[chosen], chosen + 1);
        }
        let (index, outer) = (doubtful[chosen].0, self.digits.replace(answer));
        let written = self.variant(index, |choices| write(index, choices));
        self.guesses.truncate(asked + 1);
        self.digits = outer;
        written
    }
}

const NOT_GIVEN: &str = "a part of it is none of the values that were given to choose from";

/// True for any two values of a type that is no enum.
fn is_same_variant<T>(one: &T, other: &T) -> bool {
    discriminant(one) == discriminant(other)
}
