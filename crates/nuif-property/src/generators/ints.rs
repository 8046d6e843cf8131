//! Integers of every width.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use super::Generate;
use crate::source::{CannotMake, Choices, Written, usage_error};
use crate::tape::Kind;
use crate::{Generator, Source};

/// Integers in `range`. They shrink towards the one nearest zero, in the order 0, 1, -1, 2.
///
/// ```
/// # use nuif_property::prelude::*;
/// assert_eq!(Runner::new().find(ints(-50..=50), |n: &i32| n * n > 99), Some(10));
/// ```
#[inline]
#[track_caller]
pub fn ints<T: Int>(range: impl RangeBounds<T>) -> Ints<T> {
    match inclusive(&range) {
        Some((min, max)) => Ints { min, max },
        None => usage_error("ints", empty_range(&range)),
    }
}

/// The least and the greatest number of a range, unless it is empty.
#[inline(always)]
pub(super) fn inclusive<T: Int>(range: &impl RangeBounds<T>) -> Option<(T, T)> {
    let min = match range.start_bound() {
        Bound::Included(min) => min.to_choice(),
        Bound::Excluded(below) => below.to_choice().checked_add(1)?,
        Bound::Unbounded => T::LEAST.to_choice(),
    };
    let max = match range.end_bound() {
        Bound::Included(max) => max.to_choice(),
        Bound::Excluded(above) => above.to_choice().checked_sub(1)?,
        Bound::Unbounded => T::GREATEST.to_choice(),
    };
    if min <= max { Some((T::from_choice(min), T::from_choice(max))) } else { None }
}

pub(super) fn empty_range<T: Debug>(range: &impl RangeBounds<T>) -> String {
    let start = match range.start_bound() {
        Bound::Included(start) => format!("{start:?}"),
        Bound::Excluded(start) => format!("{start:?} (excluded)"),
        Bound::Unbounded => String::new(),
    };
    match range.end_bound() {
        Bound::Included(end) => format!("the range {start}..={end:?} is empty"),
        Bound::Excluded(end) => format!("the range {start}..{end:?} is empty"),
        Bound::Unbounded => format!("the range {start}.. is empty"),
    }
}

/// See [`ints`].
#[derive(Clone, Copy, Debug)]
pub struct Ints<T> {
    min: T,
    max: T,
}

impl<T: Int> Generator for Ints<T> {
    type Value = T;

    #[inline]
    fn generate(&self, src: &mut Source) -> T {
        T::choose(src, self.min, self.max)
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        if !(self.min.to_choice()..=self.max.to_choice()).contains(&value.to_choice()) {
            return Err(CannotMake::outside(value, &self.min, &self.max));
        }
        T::write_choice(*value, choices);
        Ok(())
    }
}

/// A primitive integer type. No other type can implement this.
pub trait Int: sealed::Int {}

mod sealed {
    pub trait Int: Copy + std::fmt::Debug {
        const LEAST: Self;
        const GREATEST: Self;
        /// To an `i128`, keeping the order.
        fn to_choice(self) -> i128;
        fn from_choice(wide: i128) -> Self;
        fn choose(src: &mut crate::Source, min: Self, max: Self) -> Self;
        fn write_choice(value: Self, choices: &mut crate::Choices);
    }
}

macro_rules! int {
    ($kind:ident, shifted by $shift:expr; $($type:ty)+) => {$(
        impl Int for $type {}

        impl sealed::Int for $type {
            const LEAST: Self = Self::MIN;
            const GREATEST: Self = Self::MAX;

            #[inline(always)]
            fn to_choice(self) -> i128 {
                self as i128 ^ $shift
            }

            #[inline(always)]
            fn from_choice(wide: i128) -> Self {
                (wide ^ $shift) as Self
            }

            #[inline(always)]
            fn choose(src: &mut Source, min: Self, max: Self) -> Self {
                Self::from_choice(src.choose_integer(Kind::$kind, min.to_choice(), max.to_choice()))
            }

            #[inline]
            fn write_choice(value: Self, choices: &mut Choices) {
                choices.push(Kind::$kind, value.to_choice());
            }
        }

        impl Generate for $type {
            #[inline]
            fn generate(src: &mut Source) -> Self {
                sealed::Int::choose(src, Self::MIN, Self::MAX)
            }

            #[inline]
            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                sealed::Int::write_choice(*value, choices);
                Ok(())
            }
        }
    )+};
}

int!(Integer, shifted by 0; i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
int!(Unsigned, shifted by i128::MIN; u128);
