//! Values that no run has generated, such as examples, and the tapes that make them.

mod guesses;
mod outline;

use std::fmt::Debug;
use std::ops::Deref;

use self::guesses::Given;
use crate::source::{CannotMake, Choices, Generator, Source, Stop};
use crate::tape::Node;

/// The nodes that may be replayed in search of a value's choices. An example gets few, since every run
/// pays for that search and can do without its result.
const BUDGET: usize = 1 << 22;
const EXAMPLE_BUDGET: usize = 1 << 16;

/// A tape that has been seen to make `value`. Its root is a group.
pub(crate) fn tape_of<G: Generator<Value: Debug>>(
    generator: &G,
    value: &G::Value,
) -> Result<Vec<Node>, CannotMake> {
    tape_within(BUDGET, generator, value)
}

fn tape_within<G: Generator<Value: Debug>>(
    budget: usize,
    generator: &G,
    value: &G::Value,
) -> Result<Vec<Node>, CannotMake> {
    let given = Given {
        budget,
        text: format!("{value:?}"),
        write: &|choices| generator.write_choices(value, choices),
        show: &|src| format!("{:?}", generator.generate(src)),
    };
    given.tape()
}

/// A field or a parameter, and the generator that the user has named for it.
///
/// Rust may coerce what that generates, as from `Box<Circle>` to `Box<dyn Shape>`, and there is no way
/// back from that. The methods here do not apply then, so a call finds those of `Coerced`.
pub struct Generated<'a, G, T>(pub G, pub &'a T);

impl<G: Generator<Value = T>, T> Generated<'_, G, T> {
    /// Writes the choices of a field.
    pub fn write_field(&self, choices: &mut Choices) -> Result<(), CannotMake> {
        self.0.write_choices(self.1, choices)
    }

    /// Records the choices of a parameter as if it had been drawn, or ends the case.
    pub fn record_input(&self, src: &mut Source)
    where
        T: Debug,
    {
        record(src, tape_within(EXAMPLE_BUDGET, &self.0, self.1));
    }
}

impl<G, T> Deref for Generated<'_, G, T> {
    type Target = Coerced;

    fn deref(&self) -> &Coerced {
        &Coerced
    }
}

/// See [`Generated`].
pub struct Coerced;

impl Coerced {
    /// Gives up.
    pub fn write_field(&self, _: &mut Choices) -> Result<(), CannotMake> {
        Err(CannotMake::new("a field has another type than the values of its generator"))
    }

    /// Ends the case.
    pub fn record_input(&self, src: &mut Source) {
        record(
            src,
            Err(CannotMake::new("a parameter has another type than its generator's values")),
        );
    }
}

fn record(src: &mut Source, tape: Result<Vec<Node>, CannotMake>) {
    match tape {
        Ok(tape) => src.append(tape),
        Err(reason) => Stop::Misuse(reason.to_string()).raise(),
    }
}
