//! Floating-point numbers.

use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

use super::Generate;
use super::ints::empty_range;
use crate::source::{CannotMake, Choices, Written, usage_error};
use crate::tape::Precision;
use crate::{Generator, Source};

/// Floats in `range`. They shrink towards whole numbers, then towards fewer decimal places.
///
/// `floats(..)` includes NaN. A range with a bound does not, and its open end reaches infinity. A
/// lower bound of `0.0` leaves out `-0.0`.
///
/// ```
/// # use nuif_property::prelude::*;
/// assert_eq!(Runner::new().find(floats(0.0..1.0), |x: &f64| *x > 0.25), Some(0.3));
/// ```
#[track_caller]
pub fn floats<T: Float>(range: impl RangeBounds<T>) -> Floats<T> {
    let precision = precision::<T>();
    let (start, end) = (range.start_bound().map(T::as_double), range.end_bound().map(T::as_double));
    let is_nan =
        |bound: Bound<f64>| matches!(bound, Bound::Included(x) | Bound::Excluded(x) if x.is_nan());
    if is_nan(start) || is_nan(end) {
        usage_error("floats", "a bound of the range is NaN");
    }
    // The two zeros are equal, so excluding one excludes both.
    let key = |bound: f64, zero: f64| precision.key(if bound == 0.0 { zero } else { bound });
    let min = match start {
        Bound::Included(min) => precision.key(min),
        Bound::Excluded(below) => key(below, 0.0) + 1,
        Bound::Unbounded => precision.key(f64::NEG_INFINITY),
    };
    let max = match end {
        Bound::Included(max) => precision.key(max),
        Bound::Excluded(above) => key(above, -0.0) - 1,
        Bound::Unbounded => precision.key(f64::INFINITY),
    };
    let (min, max) = match (start, end) {
        (Bound::Unbounded, Bound::Unbounded) => precision.all_keys(),
        _ if min > max => usage_error("floats", empty_range(&range)),
        _ => (min, max),
    };
    Floats { min, max, float: PhantomData }
}

fn precision<T: Float>() -> Precision {
    if size_of::<T>() == size_of::<f32>() { Precision::Single } else { Precision::Double }
}

/// See [`floats`].
#[derive(Clone, Copy, Debug)]
pub struct Floats<T> {
    min: i128,
    max: i128,
    float: PhantomData<T>,
}

impl<T: Float> Generator for Floats<T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        T::with_bits(src.choose_float(precision::<T>(), self.min, self.max))
    }

    fn write_choices(&self, value: &T, choices: &mut Choices) -> Written {
        let precision = precision::<T>();
        let key = precision.key_of_bits(T::raw_bits(*value));
        if !(self.min..=self.max).contains(&key) {
            let [min, max] = [self.min, self.max].map(|key| T::with_bits(precision.bits(key)));
            return Err(CannotMake::outside(value, &min, &max));
        }
        choices.push(precision.kind(), key);
        Ok(())
    }
}

/// `f32` or `f64`. No other type can implement this.
pub trait Float: sealed::Float {}

mod sealed {
    pub trait Float: Copy + std::fmt::Debug {
        fn as_double(&self) -> f64;
        fn with_bits(bits: u64) -> Self;
        fn raw_bits(value: Self) -> u64;
    }
}

macro_rules! float {
    ($($type:ty: $bits:ty),+) => {$(
        impl Float for $type {}

        impl sealed::Float for $type {
            fn as_double(&self) -> f64 {
                f64::from(*self)
            }

            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }

            fn raw_bits(value: Self) -> u64 {
                value.to_bits().into()
            }
        }

        impl Generate for $type {
            fn generate(src: &mut Source) -> Self {
                floats(..).generate(src)
            }

            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                floats(..).write_choices(value, choices)
            }
        }
    )+};
}

float!(f32: u32, f64: u64);
