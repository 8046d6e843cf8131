//! Integers and floats: mostly ordinary ones, with edges, small values and echoes of earlier ones.

use std::hint::select_unpredictable;

use super::random::{Random, scale};
use super::span::{Span, step};
use crate::tape::Precision;

/// Every other one of a case's first numbers is special, which means that it is not uniform.
const LEADING_NUMBERS: usize = 8;
/// After those, a run of uniform integers is shorter than one of these, chosen for the whole case.
/// Most long lists are then plain, and some are full of edges and repeats.
static LATER_RUNS: [u16; 16] =
    [512, 512, 256, 256, 256, 128, 128, 128, 128, 64, 64, 64, 32, 16, 16, 4];
/// An end of a range of floats beyond this is more likely a guard than a measure.
const FAR: f64 = 1e15;
/// How many earlier numbers a draw may repeat.
const MEMORY: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Origin,
    /// The distance from a bound is measured inwards.
    Bound,
    Earlier,
}

/// Where a special integer lies.
#[derive(Clone, Copy)]
enum Place {
    /// At a distance from the anchor that lies between two numbers.
    Near(Anchor, u16, u16),
    NearPowerOfTwo,
    AnyMagnitude,
}

/// Each place, as often as it comes in 32 special integers. A table spares the processor a jump that
/// it could not predict, which would cost more than all the rest.
#[rustfmt::skip]
static PLACES: [Place; 32] = {
    use {Anchor::*, Place::*};
    [
        Near(Bound, 0, 0), Near(Bound, 0, 0), Near(Bound, 0, 0), Near(Bound, 0, 0),
        Near(Bound, 1, 2), Near(Bound, 1, 16), Near(Bound, 1, 64),
        Near(Origin, 0, 0), Near(Origin, 1, 1), Near(Origin, 1, 1), Near(Origin, 2, 2),
        Near(Origin, 0, 15), Near(Origin, 0, 15), Near(Origin, 0, 15),
        Near(Earlier, 0, 0), Near(Earlier, 0, 0), Near(Earlier, 0, 0), Near(Earlier, 0, 0), Near(Earlier, 0, 0),
        Near(Earlier, 1, 1), Near(Earlier, 1, 1), Near(Earlier, 1, 1), Near(Earlier, 1, 2), Near(Earlier, 2, 4),
        Near(Earlier, 2, 10),
        NearPowerOfTwo, NearPowerOfTwo, NearPowerOfTwo,
        AnyMagnitude, AnyMagnitude, AnyMagnitude, AnyMagnitude,
    ]
};

/// What the special integers of a case are like. Chance alone rarely makes several of them alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Habit {
    /// The first integers all lie at edges.
    Corner,
    /// Most integers repeat the one before.
    Stutter,
    /// Most integers are 0, 1 or 2, however many there are.
    Small,
    #[default]
    Mixed,
}

#[derive(Debug, Default)]
pub(crate) struct Numbers {
    style: u64,
    habit: Habit,
    drawn: usize,
    /// The integers are uniform until this many numbers have been drawn. Counting up to it is
    /// cheaper than rolling a die for each.
    next_special: usize,
    recent: [i128; MEMORY],
}

impl Numbers {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        (self.style, self.drawn) = (style, 0);
        self.habit = match style >> 20 & 15 {
            0 => Habit::Corner,
            1 => Habit::Stutter,
            2 => Habit::Small,
            _ => Habit::Mixed,
        };
        let run = (style >> 32 | 1 << 31).trailing_zeros() as usize;
        self.next_special = run * usize::from(self.habit != Habit::Corner);
    }

    #[inline(always)]
    pub(crate) fn integer(
        &mut self,
        random: &mut Random,
        origin: i128,
        min: i128,
        max: i128,
    ) -> i128 {
        let value = if self.drawn < self.next_special {
            random.between(min, max)
        } else {
            self.special_integer(random, &Span { origin, min, max })
        };
        self.remember(value)
    }

    #[inline(always)]
    fn remember(&mut self, number: i128) -> i128 {
        self.recent[self.drawn % MEMORY] = number;
        self.drawn += 1;
        number
    }

    fn earlier(&self, bits: u64) -> Option<i128> {
        let known = self.drawn.min(MEMORY);
        (known > 0).then(|| self.recent[scale(bits, known as u64) as usize])
    }

    /// The habits that make most integers special have a short path of their own.
    #[inline(never)]
    fn special_integer(&mut self, random: &mut Random, span: &Span) -> i128 {
        let bits = random.bits();
        let (habitual, is_kept) = match self.habit {
            Habit::Stutter if self.drawn > 0 => {
                (self.recent[(self.drawn - 1) % MEMORY], bits & 7 > 1)
            }
            Habit::Small => (span.origin.wrapping_add(scale(bits, 3).into()), bits & 7 > 0),
            _ => return self.mixed_integer(random, span, bits),
        };
        let uniform = random.between(span.min, span.max);
        select_unpredictable(is_kept & span.contains(habitual), habitual, uniform)
    }

    /// Also sets the length of the run of uniform integers that follows.
    #[inline(always)]
    fn mixed_integer(&mut self, random: &mut Random, span: &Span, bits: u64) -> i128 {
        let is_leading = self.drawn < LEADING_NUMBERS;
        let run = match self.habit {
            Habit::Corner if is_leading => return span.or_uniform(span.edge(bits), random),
            Habit::Stutter => 0,
            _ if is_leading => (bits >> 8).trailing_zeros().into(),
            _ => scale(bits, LATER_RUNS[(self.style >> 8 & 15) as usize].into()),
        };
        self.next_special = self.drawn + 1 + run as usize;
        span.or_uniform(self.notable_integer(random, span), random)
    }

    /// It may lie outside the span.
    #[inline]
    fn notable_integer(&self, random: &mut Random, span: &Span) -> i128 {
        let bits = random.bits();
        match PLACES[(bits >> 1 & 31) as usize] {
            Place::Near(anchor, least, most) => {
                let distance = u64::from(least) + scale(bits, u64::from(most - least) + 1);
                let is_odd = bits & 1 == 1;
                // Where no number came before, an everyday one stands in.
                let earlier = self
                    .earlier(bits << 16)
                    .unwrap_or(span.origin.wrapping_add((bits >> 56).into()));
                let bound = select_unpredictable(is_odd, span.max, span.min);
                let start = select_unpredictable(anchor == Anchor::Bound, bound, earlier);
                let from_origin = span.away(bits, distance.into());
                select_unpredictable(
                    anchor == Anchor::Origin,
                    from_origin,
                    step(start, is_odd, distance.into()),
                )
            }
            Place::NearPowerOfTwo => span.near_power_of_two(bits),
            Place::AnyMagnitude => {
                let width = u128::BITS - span.reach(bits).leading_zeros();
                let mask = u128::MAX >> (127 - scale(bits, width.into()));
                span.away(bits, random.wide_bits() & mask)
            }
        }
    }

    /// The key of a float between two keys.
    pub(crate) fn float(
        &mut self,
        random: &mut Random,
        precision: Precision,
        min: i128,
        max: i128,
    ) -> i128 {
        let sign = random.one_of(&[1.0, -1.0]);
        let key = match random.below(32) {
            0 | 1 => random.one_of(&[min, max, min + 1, max - 1]),
            2..=5 => edge_float(random, precision, sign),
            6 | 7 => precision.key(sign * random.below(17) as f64),
            8 | 9 => precision
                .key(sign * random.below(10_000) as f64 / random.one_of(&[1.0, 10.0, 100.0])),
            10 | 11 => {
                let earlier = self.earlier(random.bits()).unwrap_or(0);
                earlier.saturating_add(random.one_of(&[0, 0, 1, -1]))
            }
            // Uniform keys reach every exponent alike.
            12..=16 => random.between(min, max),
            17..=22 => float_in_band(random, precision, sign, min, max),
            _ => ordinary_float(random, precision, min, max),
        };
        let fits = (min..=max).contains(&key);
        let key = if fits { key } else { ordinary_float(random, precision, min, max) };
        self.remember(key)
    }
}

fn edge_float(random: &mut Random, precision: Precision, sign: f64) -> i128 {
    let infinity = precision.key(f64::INFINITY);
    let (nan, one) = (precision.key(f64::NAN.abs()), precision.key(1.0));
    // The lowest bit of the exponent.
    let least_normal = infinity & -infinity;
    let subnormal = random.between(1, least_normal - 1);
    let small = [0, 0, 1, subnormal, least_normal, one];
    let large = [one + 1, infinity - 1, infinity, infinity, nan, nan];
    let positive = random.one_of([small, large].as_flattened());
    if sign < 0.0 { !positive } else { positive }
}

/// Uniform by exponent, within some orders of magnitude of 1 or of a bound. Among the thousands of
/// exponents of a wide range, these bands would otherwise hardly come up.
fn float_in_band(
    random: &mut Random,
    precision: Precision,
    sign: f64,
    min: i128,
    max: i128,
) -> i128 {
    // The keys from one power of two to the next.
    let octave = precision.key(2.0) - precision.key(1.0);
    let one = precision.key(if min >= 0 {
        1.0
    } else if max < 0 {
        -1.0
    } else {
        sign
    });
    let centre = random.one_of(&[one, one, one, one, min, max]).clamp(min, max);
    let reach = octave << (4 + random.below(4));
    let key = random.between(min.max(centre - reach), max.min(centre + reach));
    match random.below(8) {
        // The power of two that is next towards zero.
        0 if key < 0 => key | (octave - 1),
        0 => key & !(octave - 1),
        _ => key,
    }
}

/// Uniform by value. An open end is closed at an everyday distance, and so at times is a far one.
fn ordinary_float(random: &mut Random, precision: Precision, min: i128, max: i128) -> i128 {
    let (low, high) = (precision.value(min), precision.value(max));
    let reach = 10f64.powi(random.below(10) as i32);
    let far = random.one_of(&[FAR, FAR, FAR, f64::MAX]);
    let (low, high) = match (low >= -far, high <= far) {
        (true, true) => (low, high),
        (true, false) => (low, low.max(0.0) * 2.0 + reach),
        (false, true) => (high.min(0.0) * 2.0 - reach, high),
        (false, false) => (-reach, reach),
    };
    let fraction = (random.bits() >> 11) as f64 / (1u64 << 53) as f64;
    // Two products, because `high - low` may overflow.
    precision.key(low * (1.0 - fraction) + high * fraction).clamp(min, max)
}
