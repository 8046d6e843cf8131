//! The default generator of a type.

use std::fmt;
use std::marker::PhantomData;

use crate::source::{CannotMake, Choices, Written};
use crate::{Generator, Source};

/// A type with a default generator, which [`any`] and a property's plain parameters use.
///
/// ```
/// use nuif_property::prelude::*;
///
/// #[derive(Debug, PartialEq)]
/// struct Percent(u8);
///
/// impl Generate for Percent {
///     fn generate(src: &mut Source) -> Self {
///         Percent(ints(0..=100).generate(src))
///     }
/// }
///
/// assert_eq!(Runner::new().find(any::<Percent>(), |p| p.0 > 50), Some(Percent(51)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator",
    note = "derive or implement `Generate`, or name a generator with `#[from(..)]`"
)]
pub trait Generate: Sized {
    /// Makes a value from the source's choices.
    fn generate(src: &mut Source) -> Self;

    /// The inverse of [`Generate::generate`], as [`Generator::write_choices`] is of a generator. The
    /// default gives up.
    fn write_choices(value: &Self, choices: &mut Choices) -> Result<(), CannotMake> {
        let _ = (value, choices);
        Err(CannotMake::no_inverse::<Self>())
    }

    /// Whether some value nests at most `levels` derived types. It lets a recursive enum find a
    /// variant that ends.
    #[doc(hidden)]
    fn ends_within(_levels: u32) -> bool {
        true
    }
}

/// Any value of `T`.
pub fn any<T: Generate>() -> Any<T> {
    Any(PhantomData)
}

/// See [`any`].
pub struct Any<T>(PhantomData<fn() -> T>);

impl<T> Clone for Any<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Any<T> {}

impl<T> fmt::Debug for Any<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "any::<{}>()", std::any::type_name::<T>())
    }
}

impl<T: Generate> Generator for Any<T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, src: &mut Source) -> T {
        T::generate(src)
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        T::write_choices(value, choices)
    }
}

impl Generate for () {
    fn generate(_: &mut Source) {}

    fn write_choices((): &Self, _: &mut Choices) -> Written {
        Ok(())
    }
}

impl Generate for bool {
    #[inline]
    fn generate(src: &mut Source) -> Self {
        src.chance(0.5)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        choices.chance(*value);
        Ok(())
    }
}
