//! Generators made from functions and from other generators.

use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use super::{CannotMake, Choices, Generator, Rejection, Source, Written, filtered};
use crate::fixture::{Format, Saved};
use crate::tape::Kind;

/// A generator written as a function that draws.
///
/// ```
/// use nuif_property::prelude::*;
///
/// let intervals = from_fn(|src| {
///     let start = src.draw(ints(0..100u8));
///     (start, src.draw(ints(start..=100)))
/// });
/// assert_eq!(Runner::new().find(intervals, |(start, end)| end - start > 9), Some((0, 10)));
/// ```
pub fn from_fn<T, F: Fn(&mut Source) -> T>(function: F) -> FromFn<F> {
    FromFn(function)
}

/// See [`from_fn`].
#[derive(Clone, Copy, Debug)]
pub struct FromFn<F>(F);

impl<T, F: Fn(&mut Source) -> T> Generator for FromFn<F> {
    type Value = T;

    #[inline]
    fn generate(&self, src: &mut Source) -> T {
        src.group(&self.0)
    }
}

/// Generates what a function is about to change. If that is stored as itself, its fixture will
/// not hold the value that the report shows, and the report must say so.
#[inline(always)]
fn argument<G: Generator>(generator: &G, src: &mut Source) -> G::Value {
    let first = match &src.recorder {
        Some(recorder) => recorder.journal.stored.len(),
        None => 0,
    };
    let value = generator.generate(src);
    if let Some(recorder) = &mut src.recorder {
        recorder.journal.mark_mapped(first);
    }
    value
}

/// See [`Generator::map`].
#[derive(Clone, Copy, Debug)]
pub struct Map<G, F> {
    pub(super) generator: G,
    pub(super) function: F,
}

impl<T, G: Generator, F: Fn(G::Value) -> T> Generator for Map<G, F> {
    type Value = T;

    #[inline]
    fn generate(&self, src: &mut Source) -> T {
        (self.function)(argument(&self.generator, src))
    }
}

/// See [`Generator::map_with_inverse`].
#[derive(Clone, Copy, Debug)]
pub struct MapWithInverse<G, F, I> {
    pub(super) map: Map<G, F>,
    pub(super) inverse: I,
    pub(super) place: &'static Location<'static>,
}

impl<T, G, F, I> Generator for MapWithInverse<G, F, I>
where
    G: Generator,
    F: Fn(G::Value) -> T,
    I: Fn(&T) -> Option<G::Value>,
{
    type Value = T;

    #[inline]
    fn generate(&self, src: &mut Source) -> T {
        self.map.generate(src)
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        let argument = (self.inverse)(value).ok_or_else(|| refused("inverse", self.place))?;
        self.map.generator.write_choices(&argument, choices)
    }
}

fn refused(by: &str, place: &Location) -> CannotMake {
    CannotMake::new(format!("the {by} at {place} refuses it"))
}

/// See [`Generator::filter`].
#[derive(Clone, Copy, Debug)]
pub struct Filter<G, F> {
    pub(super) generator: G,
    pub(super) test: F,
    pub(super) place: &'static Location<'static>,
}

impl<G: Generator, F: Fn(&G::Value) -> bool> Generator for Filter<G, F> {
    type Value = G::Value;

    fn generate(&self, src: &mut Source) -> G::Value {
        filtered(src, self.place, |src| Some(self.generator.generate(src)).filter(&self.test))
    }

    fn write_choices(&self, value: &G::Value, choices: &mut Choices) -> Written {
        // The test may rely on getting only values that the generator can make.
        self.generator.write_choices(value, choices)?;
        if (self.test)(value) { Ok(()) } else { Err(refused("filter", self.place)) }
    }
}

/// See [`Generator::filter_map`].
#[derive(Clone, Copy, Debug)]
pub struct FilterMap<G, F> {
    pub(super) generator: G,
    pub(super) function: F,
    pub(super) place: &'static Location<'static>,
}

impl<T, G: Generator, F: Fn(G::Value) -> Option<T>> Generator for FilterMap<G, F> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        filtered(src, self.place, |src| (self.function)(argument(&self.generator, src)))
    }
}

/// See [`Generator::flat_map`].
#[derive(Clone, Copy, Debug)]
pub struct FlatMap<G, F> {
    pub(super) generator: G,
    pub(super) function: F,
}

impl<G: Generator, H: Generator, F: Fn(G::Value) -> H> Generator for FlatMap<G, F> {
    type Value = H::Value;

    fn generate(&self, src: &mut Source) -> H::Value {
        src.group(|src| (self.function)(argument(&self.generator, src)).generate(src))
    }
}

/// See [`Generator::stored_as`].
#[derive(Clone, Copy, Debug)]
pub struct StoredAs<G, F> {
    pub(super) generator: G,
    pub(super) format: F,
}

impl<G: Generator, F: Format<G::Value>> Generator for StoredAs<G, F> {
    type Value = G::Value;

    fn generate(&self, src: &mut Source) -> G::Value {
        let outer = src.open(Kind::Stored);
        let value = match &src.recorder {
            Some(recorder) if !recorder.journal.is_in_stored => {
                load_or_generate(src, &self.format, &self.generator)
            }
            _ => self.generator.generate(src),
        };
        src.depth = outer;
        value
    }

    fn write_choices(&self, value: &G::Value, choices: &mut Choices) -> Written {
        choices.span(Kind::Stored, 0, &mut |choices| self.generator.write_choices(value, choices))
    }
}

/// Takes the next value of the fixture that is replayed, if there is one, and tells the journal.
fn load_or_generate<T>(
    src: &mut Source,
    format: &dyn Format<T>,
    generator: &dyn Generator<Value = T>,
) -> T {
    let fixture = src.recorder.as_mut().and_then(|recorder| {
        recorder.journal.is_in_stored = true;
        let values =
            Some(&mut recorder.journal.fixtures).filter(|it| it.iter().any(Option::is_some))?;
        values.get_mut(src.supply.take_value(src.depth as u16)?)?.take()
    });
    let value = match fixture {
        None => generator.generate(src),
        Some(Saved(files)) => format
            .load(&files)
            .unwrap_or_else(|error| src.abandon(Rejection::Unreadable(error.to_string()))),
    };
    if let Some(recorder) = &mut src.recorder {
        recorder.journal.is_in_stored = false;
        recorder.journal.add_stored(format, &value);
    }
    value
}

/// See [`Generator::boxed`]. Clones share one generator.
pub struct Boxed<'a, T>(Rc<dyn Generator<Value = T> + 'a>);

impl<'a, T> Boxed<'a, T> {
    pub(super) fn new(generator: impl Generator<Value = T> + 'a) -> Self {
        Self(Rc::new(generator))
    }
}

impl<T> Clone for Boxed<'_, T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Boxed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boxed").finish_non_exhaustive()
    }
}

impl<T> Generator for Boxed<'_, T> {
    type Value = T;

    #[inline]
    fn generate(&self, src: &mut Source) -> T {
        self.0.generate(src)
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        self.0.write_choices(value, choices)
    }
}
