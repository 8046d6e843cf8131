//! Comparing boxes, images and other numbers that need not be exactly equal.

use std::fmt;

use crate::source::usage_error;

/// How far each number of a value may lie from the expected one.
///
/// A tolerance is no choice, so shrinking never varies it: the minimal case exceeds the same
/// tolerance as the first. The failure's message gives the largest delta, and the report, the
/// stored case and the fixture all keep it.
///
/// ```
/// use nuif_property::{Tolerance, prelude::*};
///
/// const HALF_A_PIXEL: Tolerance = Tolerance::new(0.5);
///
/// let report = Runner::new().run_with(floats(0.0..100.0), |width: f64| {
///     HALF_A_PIXEL.assert_close(&[0.0, 0.0, width, 20.0], &[0.0, 0.0, width * 1.125, 20.0]);
/// });
/// assert_eq!(
///     report.failures()[0].message(),
///     "largest delta 0.625 exceeds tolerance 0.5 at [2]: expected 5, found 5.625 (1 of 4 numbers exceed it)"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    delta: f64,
    outliers: usize,
}

impl Tolerance {
    /// Allows each number to differ by `delta`. NaN is close only to NaN.
    pub const fn new(delta: f64) -> Self {
        Self { delta, outliers: 0 }
    }

    /// Lets this many numbers differ by more, as the edge pixels of an image may.
    #[must_use]
    pub const fn outliers(self, outliers: usize) -> Self {
        Self { outliers, ..self }
    }

    /// Compares number by number, and returns the largest delta, which makes a good
    /// [score](crate::Source::target).
    ///
    /// # Errors
    ///
    /// If too many numbers differ by more than the tolerance, or if the shapes differ.
    #[track_caller]
    pub fn compare<T: Numbers + ?Sized>(self, expected: &T, found: &T) -> Result<f64, Mismatch> {
        if self.delta.is_nan() || self.delta < 0.0 {
            usage_error("Tolerance::new", format_args!("{} is no distance", self.delta));
        }
        let mut comparison = Comparison { tolerance: self, ..Comparison::START };
        expected.compare(found, &mut comparison);
        let Comparison {
            compared, exceeding, largest: Pair { delta, expected, found, path }, ..
        } = comparison;
        match comparison.other_shape {
            Some(problem) => Err(Mismatch(problem)),
            None if exceeding <= self.outliers => Ok(delta),
            None => Err(Mismatch(format!(
                "largest delta {delta} exceeds tolerance {}{}: expected {expected}, found {found} \
                 ({exceeding} of {compared} numbers exceed it)",
                self.delta,
                place(&path)
            ))),
        }
    }

    /// [`Tolerance::compare`], panicking on a mismatch.
    #[track_caller]
    pub fn assert_close<T: Numbers + ?Sized>(self, expected: &T, found: &T) -> f64 {
        match self.compare(expected, found) {
            Ok(delta) => delta,
            Err(mismatch) => panic!("{mismatch}"),
        }
    }
}

fn place(path: &[usize]) -> String {
    let indexes: String = path.iter().map(|index| format!("[{index}]")).collect();
    if path.is_empty() { indexes } else { format!(" at {indexes}") }
}

/// Why two values are not close.
#[derive(Clone, PartialEq, Eq)]
pub struct Mismatch(String);

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// As `Display`, since a property that returns an error shows its `Debug` text.
impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Mismatch {}

/// A value made of numbers: floats, small integers, and arrays, slices and `Vec`s of such values.
///
/// ```
/// use nuif_property::{Comparison, Numbers, Tolerance};
///
/// struct Size {
///     width: f32,
///     height: f32,
/// }
///
/// impl Numbers for Size {
///     fn compare(&self, found: &Self, comparison: &mut Comparison) {
///         [self.width, self.height].compare(&[found.width, found.height], comparison);
///     }
/// }
///
/// let (expected, found) = (Size { width: 1.0, height: 2.0 }, Size { width: 1.0, height: 2.25 });
/// assert_eq!(Tolerance::new(0.5).compare(&expected, &found), Ok(0.25));
/// ```
pub trait Numbers {
    /// Compares each part of `self`, the expected value, with the same part of `found`.
    fn compare(&self, found: &Self, comparison: &mut Comparison);
}

/// A comparison under way. See [`Numbers`].
#[derive(Debug)]
pub struct Comparison {
    tolerance: Tolerance,
    path: Vec<usize>,
    compared: usize,
    exceeding: usize,
    largest: Pair,
    other_shape: Option<String>,
}

#[derive(Debug)]
struct Pair {
    delta: f64,
    expected: f64,
    found: f64,
    path: Vec<usize>,
}

impl Comparison {
    const START: Self = Self {
        tolerance: Tolerance::new(0.0),
        path: Vec::new(),
        compared: 0,
        exceeding: 0,
        largest: Pair { delta: 0.0, expected: 0.0, found: 0.0, path: Vec::new() },
        other_shape: None,
    };

    fn add(&mut self, expected: f64, found: f64) {
        let delta = match (expected - found).abs() {
            _ if expected == found || (expected.is_nan() && found.is_nan()) => 0.0,
            delta if delta.is_nan() => f64::INFINITY,
            delta => delta,
        };
        self.compared += 1;
        self.exceeding += usize::from(delta > self.tolerance.delta);
        if delta > self.largest.delta {
            self.largest = Pair { delta, expected, found, path: self.path.clone() };
        }
    }
}

macro_rules! number {
    ($($type:ty)+) => {$(
        impl Numbers for $type {
            fn compare(&self, found: &Self, comparison: &mut Comparison) {
                comparison.add(f64::from(*self), f64::from(*found));
            }
        }
    )+};
}

number!(f32 f64 u8 u16 u32 i8 i16 i32);

impl<T: Numbers> Numbers for [T] {
    fn compare(&self, found: &Self, comparison: &mut Comparison) {
        if self.len() != found.len() && comparison.other_shape.is_none() {
            let (place, expected, found) = (place(&comparison.path), self.len(), found.len());
            comparison.other_shape =
                Some(format!("lengths differ{place}: expected {expected}, found {found}"));
        }
        for (index, (expected, found)) in self.iter().zip(found).enumerate() {
            comparison.path.push(index);
            expected.compare(found, comparison);
            comparison.path.pop();
        }
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn compare(&self, found: &Self, comparison: &mut Comparison) {
        self[..].compare(found, comparison);
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn compare(&self, found: &Self, comparison: &mut Comparison) {
        self[..].compare(found, comparison);
    }
}
