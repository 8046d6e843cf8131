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
use crate::{Generator, Source};

macro_rules! wrapper {
    ($($wrapper:ident by $wrap:expr),+) => {$(
        impl<T: Generate> Generate for $wrapper<T> {
            #[inline]
            fn generate(src: &mut Source) -> Self {
                $wrap(T::generate(src))
            }

            fn ends_within(levels: u32) -> bool {
                T::ends_within(levels)
            }
        }
    )+};
}

wrapper!(Box by Box::new, Rc by Rc::new, Arc by Arc::new);
wrapper!(Cell by Cell::new, RefCell by RefCell::new, Mutex by Mutex::new, RwLock by RwLock::new);
wrapper!(Reverse by Reverse, Wrapping by Wrapping, Saturating by Saturating);

macro_rules! unsized_pointer {
    ($($pointer:ident),+) => {$(
        impl Generate for $pointer<str> {
            fn generate(src: &mut Source) -> Self {
                String::generate(src).into()
            }
        }

        impl<T: Generate> Generate for $pointer<[T]> {
            fn generate(src: &mut Source) -> Self {
                Vec::generate(src).into()
            }
        }
    )+};
}

unsized_pointer!(Box, Rc, Arc);

impl<T: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, T> {
    fn generate(src: &mut Source) -> Self {
        Cow::Owned(T::Owned::generate(src))
    }

    fn ends_within(levels: u32) -> bool {
        T::Owned::ends_within(levels)
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Source) -> Self {
        Self
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(src: &mut Source) -> Self {
        arrays(any()).generate(src)
    }

    fn ends_within(levels: u32) -> bool {
        N == 0 || T::ends_within(levels)
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(src: &mut Source) -> Self {
        options(any()).generate(src)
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
}

fn in_order<T: Generate + PartialOrd>(src: &mut Source) -> (T, T) {
    let (one, other) = <(T, T) as Generate>::generate(src);
    if other < one { (other, one) } else { (one, other) }
}

/// The start is never after the end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(src: &mut Source) -> Self {
        let (start, end) = in_order(src);
        start..end
    }
}

/// The start is never after the end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(src: &mut Source) -> Self {
        let (start, end) = in_order(src);
        start..=end
    }
}
