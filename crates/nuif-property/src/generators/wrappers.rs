//! Default generators of the standard types that wrap or combine others.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::{Saturating, Wrapping};
use std::ops::{Bound, Range, RangeInclusive};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

use super::derived::{derived_enum, way_out};
use super::{Generate, any, arrays, options};
use crate::source::{CannotMake, Choices, Written};
use crate::supply::Script;
use crate::{Generator, Source};

macro_rules! wrapper {
    ($($wrapper:ident by $wrap:expr),+; |$value:ident| $inner:expr) => {$(
        impl<T: Generate> Generate for $wrapper<T> {
            #[inline]
            fn generate(src: &mut Source) -> Self {
                $wrap(T::generate(src))
            }

            fn write_choices($value: &Self, choices: &mut Choices) -> Written {
                T::write_choices($inner, choices)
            }

            fn ends_within(levels: u32) -> bool {
                T::ends_within(levels)
            }
        }
    )+};
}

wrapper!(Box by Box::new, Rc by Rc::new, Arc by Arc::new; |it| it);
wrapper!(RefCell by RefCell::new; |it| &*it.try_borrow().map_err(in_use)?);
wrapper!(Mutex by Mutex::new; |it| &*it.try_lock().map_err(in_use)?);
wrapper!(RwLock by RwLock::new; |it| &*it.try_read().map_err(in_use)?);
wrapper!(Reverse by Reverse, Wrapping by Wrapping, Saturating by Saturating; |it| &it.0);

fn in_use<E>(_: E) -> CannotMake {
    CannotMake::new("a part of it is borrowed, locked or poisoned")
}

impl<T: Generate> Generate for Cell<T> {
    #[inline]
    fn generate(src: &mut Source) -> Self {
        Self::new(T::generate(src))
    }

    /// A cell lends nothing, so the simplest value stands in while its own is read.
    fn write_choices(cell: &Self, choices: &mut Choices) -> Written {
        let value = cell.replace(Source::parse(Script::replay(&[]), T::generate).0);
        let written = T::write_choices(&value, choices);
        cell.set(value);
        written
    }

    fn ends_within(levels: u32) -> bool {
        T::ends_within(levels)
    }
}

macro_rules! unsized_pointer {
    ($($pointer:ident),+) => {$(
        impl Generate for $pointer<str> {
            fn generate(src: &mut Source) -> Self {
                String::generate(src).into()
            }

            fn write_choices(text: &Self, choices: &mut Choices) -> Written {
                String::write_choices(&text.to_string(), choices)
            }
        }

        impl<T: Generate> Generate for $pointer<[T]> {
            fn generate(src: &mut Source) -> Self {
                Vec::generate(src).into()
            }

            fn write_choices(values: &Self, choices: &mut Choices) -> Written {
                choices.repeat(values.iter(), |choices, value| T::write_choices(value, choices))
            }
        }
    )+};
}

unsized_pointer!(Box, Rc, Arc);

impl<T: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, T> {
    fn generate(src: &mut Source) -> Self {
        Cow::Owned(T::Owned::generate(src))
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        T::Owned::write_choices(&T::to_owned(value), choices)
    }

    fn ends_within(levels: u32) -> bool {
        T::Owned::ends_within(levels)
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Source) -> Self {
        Self
    }

    fn write_choices(_: &Self, _: &mut Choices) -> Written {
        Ok(())
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(src: &mut Source) -> Self {
        arrays(any()).generate(src)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        arrays(any()).write_choices(value, choices)
    }

    fn ends_within(levels: u32) -> bool {
        N == 0 || T::ends_within(levels)
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(src: &mut Source) -> Self {
        options(any()).generate(src)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        options(any()).write_choices(value, choices)
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(src: &mut Source) -> Self {
        const WEIGHTS: &[u32] = &[1, 1];
        let shallowest = || way_out::<Self>(WEIGHTS, &[T::ends_within, E::ends_within]);
        derived_enum(src, &["Ok", "Err"], WEIGHTS, shallowest, |src, variant| match variant {
            0 => Ok(T::generate(src)),
            _ => Err(E::generate(src)),
        })
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        choices.variant(value.is_err().into(), |choices| match value {
            Ok(value) => T::write_choices(value, choices),
            Err(error) => E::write_choices(error, choices),
        })
    }

    fn ends_within(levels: u32) -> bool {
        T::ends_within(levels) || E::ends_within(levels)
    }
}

impl<T: Generate> Generate for Bound<T> {
    fn generate(src: &mut Source) -> Self {
        derived_enum(
            src,
            &["Unbounded", "Included", "Excluded"],
            &[1, 2, 2],
            || 0,
            |src, variant| match variant {
                0 => Self::Unbounded,
                1 => Self::Included(T::generate(src)),
                _ => Self::Excluded(T::generate(src)),
            },
        )
    }

    fn write_choices(bound: &Self, choices: &mut Choices) -> Written {
        match bound {
            Self::Unbounded => choices.variant(0, |_| Ok(())),
            Self::Included(value) => choices.variant(1, |choices| T::write_choices(value, choices)),
            Self::Excluded(value) => choices.variant(2, |choices| T::write_choices(value, choices)),
        }
    }
}

fn in_order<T: Generate + PartialOrd>(src: &mut Source) -> (T, T) {
    let (one, other) = <(T, T) as Generate>::generate(src);
    if other < one { (other, one) } else { (one, other) }
}

fn write_in_order<T: Generate + PartialOrd>(start: &T, end: &T, choices: &mut Choices) -> Written {
    if end < start {
        return Err(CannotMake::new("a range starts after its end"));
    }
    choices.group(|choices| {
        T::write_choices(start, choices)?;
        T::write_choices(end, choices)
    })
}

/// The start is never after the end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(src: &mut Source) -> Self {
        let (start, end) = in_order(src);
        start..end
    }

    fn write_choices(range: &Self, choices: &mut Choices) -> Written {
        write_in_order(&range.start, &range.end, choices)
    }
}

/// The start is never after the end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(src: &mut Source) -> Self {
        let (start, end) = in_order(src);
        start..=end
    }

    fn write_choices(range: &Self, choices: &mut Choices) -> Written {
        write_in_order(range.start(), range.end(), choices)
    }
}
