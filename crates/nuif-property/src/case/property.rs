//! A property with its types erased, so that the engine is compiled once and not once per test.

use super::failure::Failure;
use crate::source::Source;

/// When a property makes its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    /// All before the body runs, so a candidate can be parsed without running it.
    First,
    /// Also in the body.
    Throughout,
}

pub(crate) trait Property {
    fn draws(&self) -> Draws;
    fn example_count(&self) -> usize;
    fn draw_inputs(&self, src: &mut Source);
    fn invert_example(&self, index: usize, src: &mut Source);
    /// Runs the body on drawn inputs, or on an explicit example.
    fn run(
        &mut self,
        src: &mut Source,
        example: Option<usize>,
        before_body: Option<fn()>,
    ) -> Option<Box<Failure>>;
}

/// An explicit example.
pub struct Example<'a, I> {
    /// Makes its inputs.
    pub inputs: &'a dyn Fn(&mut Source) -> I,
    /// Records the choices from which the property would draw such inputs.
    pub invert: &'a dyn Fn(I, &mut Source),
}

pub(crate) struct Stages<'a, I, D, B> {
    pub(crate) draws: Draws,
    pub(crate) inputs: D,
    pub(crate) examples: &'a [Example<'a, I>],
    pub(crate) body: B,
}

impl<I, D, B> Property for Stages<'_, I, D, B>
where
    D: Fn(&mut Source) -> I,
    B: FnMut(I, &mut Source) -> Option<Box<Failure>>,
{
    fn draws(&self) -> Draws {
        self.draws
    }

    fn example_count(&self) -> usize {
        self.examples.len()
    }

    fn draw_inputs(&self, src: &mut Source) {
        (self.inputs)(src);
    }

    fn invert_example(&self, index: usize, src: &mut Source) {
        let Example { inputs, invert } = self.examples[index];
        invert(inputs(&mut Source::new()), src);
    }

    fn run(
        &mut self,
        src: &mut Source,
        example: Option<usize>,
        before_body: Option<fn()>,
    ) -> Option<Box<Failure>> {
        let inputs = match example {
            Some(index) => (self.examples[index].inputs)(src),
            None => (self.inputs)(src),
        };
        if matches!(self.draws, Draws::First) {
            src.end_of_choices();
        }
        if let Some(hook) = before_body {
            hook();
        }
        (self.body)(inputs, src)
    }
}
