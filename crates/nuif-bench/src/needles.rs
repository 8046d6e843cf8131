//! Rare values that default generators should reach, and the common ones that they must keep.

use crate::workloads::Stack;
use crate::{Input, Meter};

/// A library's default generator for each type.
pub struct Haystacks {
    /// Any `i64`.
    pub signed: Input<i64>,
    /// Any `u32`.
    pub unsigned: Input<u32>,
    /// Any two `u64`.
    pub pair: Input<(u64, u64)>,
    /// Any `f64`.
    pub float: Input<f64>,
    /// Any string.
    pub text: Input<String>,
    /// Any list.
    pub list: Input<Vec<i64>>,
    /// The machine of the workloads.
    pub machine: Input<Stack>,
}

/// A class of values, and a meter that counts the cases in it.
pub type Class = (&'static str, Meter);

/// How far a mid-range number is from anything special.
const MARGIN: u64 = 1 << 20;

impl Haystacks {
    /// What nearly every run should hit.
    pub fn needles(&self) -> Vec<Class> {
        let Self { signed, pair, float, text, list, machine, .. } = self;
        let is_combining = |c| ('\u{300}'..='\u{36f}').contains(&c);
        vec![
            class("x == i64::MIN", signed, |x| *x == i64::MIN),
            class("a == b", pair, |(a, b)| a == b),
            class("a == b, mid-range", pair, |(a, b)| a == b && is_mid_range(*a)),
            class("abs(a - b) == 1", pair, |(a, b)| a.abs_diff(*b) == 1),
            class("abs(a - b) == 1, mid-range", pair, |(a, b)| {
                a.abs_diff(*b) == 1 && is_mid_range(*a)
            }),
            class("NaN", float, |x| x.is_nan()),
            class("combining mark", text, move |text| text.contains(is_combining)),
            class("astral char", text, |text| text.contains(|c| c > '\u{ffff}')),
            class("len > 50", list, |list| list.len() > 50),
            class("5 equal in a row, not 0", list, |list| {
                list.chunk_by(PartialEq::eq).any(|run| run.len() >= 5 && run[0] != 0)
            }),
            class("a char 5 times in a row", text, |text| {
                Vec::from_iter(text.chars()).chunk_by(PartialEq::eq).any(|run| run.len() >= 5)
            }),
            class("20 pushes, no pop", machine, |stack| stack.longest_streak() >= 20),
        ]
    }

    /// A needle that only a look at the code under test can find.
    pub fn literal(&self) -> Class {
        class("x == 0xDEADBEEF", &self.unsigned, |x| *x == 0xDEAD_BEEF)
    }

    /// Edges and ordinary values of each type, none of which should crowd out the others.
    pub fn mix(&self) -> Vec<Class> {
        let Self { signed, pair, float, text, list, .. } = self;
        let is_plain = |x: &f64| (1e-6..1e6).contains(&x.abs()) && x.fract() != 0.0;
        vec![
            class("`i64`: 0, 1, -1, MIN or MAX", signed, |x| {
                [0, 1, -1, i64::MIN, i64::MAX].contains(x)
            }),
            class("`i64`: magnitude 2 to 1,000", signed, |x| {
                (2..=1000).contains(&x.unsigned_abs())
            }),
            class("`i64`: 2^20 or more from every power of two", signed, |x| {
                is_unremarkable(x.unsigned_abs())
            }),
            class("two `u64`: at most 1 apart", pair, |(a, b)| a.abs_diff(*b) <= 1),
            class("two `u64`: 2^20 or more apart", pair, |(a, b)| a.abs_diff(*b) >= MARGIN),
            class("`f64`: zero, subnormal, infinite or NaN", float, |x| !x.is_normal()),
            class("`f64`: a fraction, magnitude 1e-6 to 1e6", float, is_plain),
            class("string: ASCII and not empty", text, |text| !text.is_empty() && text.is_ascii()),
            class("string: not ASCII", text, |text| !text.is_ascii()),
            class("list: empty", list, Vec::is_empty),
            class("list: 1 to 10 elements", list, |list| (1..=10).contains(&list.len())),
            class("list: longer", list, |list| list.len() > 10),
        ]
    }
}

fn class<T: 'static>(
    name: &'static str,
    input: &Input<T>,
    contains: impl Fn(&T) -> bool + Copy + 'static,
) -> Class {
    (name, input.meter(move |value| usize::from(contains(value))))
}

fn is_mid_range(number: u64) -> bool {
    (MARGIN..=u64::MAX - MARGIN).contains(&number)
}

fn is_unremarkable(number: u64) -> bool {
    (0..u64::BITS).all(|power| number.abs_diff(1 << power) >= MARGIN)
}
