//! Integers and floats: mostly ordinary ones, with edges, small values and echoes of earlier ones.

use super::random::{Random, scale};
use crate::tape::Precision;

/// Of 256 draws, how many are not uniform. A case's first numbers get the first share, and the
/// rest one share for the whole case: most long lists are then plain, and some full of repeats.
const LEADING_SHARE: u8 = 128;
static LATER_SHARES: [u8; 16] = [1, 1, 2, 2, 2, 4, 4, 4, 4, 8, 8, 8, 16, 32, 64, 192];
const LEADING_NUMBERS: usize = 8;
/// The share in a corner case, whose first integers all lie at edges. Chance rarely puts several there.
const CORNER: u8 = u8::MAX;
/// The share throughout a case in which most integers repeat the one before. Echoes hardly make a run.
const STUTTER: u8 = 224;
/// An end of a range of floats beyond this is more likely a guard than a measure.
const FAR: f64 = 1e15;
/// How many earlier numbers a draw may repeat.
const MEMORY: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Numbers {
    style: u64,
    drawn: usize,
    special_share: u8,
    recent: [i128; MEMORY],
}

impl Numbers {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        self.style = style;
        self.drawn = 0;
        self.special_share = match self.style >> 20 & 15 {
            0 => CORNER,
            1 => STUTTER,
            _ => LEADING_SHARE,
        };
    }

    #[inline(always)]
    pub(crate) fn integer(
        &mut self,
        random: &mut Random,
        origin: i128,
        min: i128,
        max: i128,
    ) -> i128 {
        let value = if (random.bits() as u8) < self.special_share {
            self.special_integer(random, origin, min, max)
        } else {
            random.between(min, max)
        };
        self.remember(value)
    }

    #[inline(always)]
    fn remember(&mut self, number: i128) -> i128 {
        self.recent[self.drawn % MEMORY] = number;
        self.drawn += 1;
        if self.drawn == LEADING_NUMBERS && self.special_share != STUTTER {
            self.special_share = LATER_SHARES[(self.style >> 8 & 15) as usize];
        }
        number
    }

    fn earlier(&mut self, random: &mut Random) -> Option<i128> {
        let known = self.drawn.min(MEMORY);
        (known > 0).then(|| self.recent[random.below(known as u64) as usize])
    }

    #[cold]
    fn special_integer(&mut self, random: &mut Random, origin: i128, min: i128, max: i128) -> i128 {
        let bits = random.bits();
        let sign = if origin == max || (origin > min && bits & 1 == 1) { -1 } else { 1 };
        let reach = if sign < 0 { origin.abs_diff(min) } else { origin.abs_diff(max) };
        let magnitude_bits = u64::from(u128::BITS - reach.leading_zeros()).min(126);
        let away = |magnitude: u128| origin.saturating_add(sign * magnitude as i128);
        let classes = if self.special_share == CORNER { 3 } else { 15 };
        let value = match bits >> 1 & classes {
            4.. if self.special_share == STUTTER && self.drawn > 0 => {
                self.recent[(self.drawn - 1) % MEMORY]
            }
            0 => min,
            1 => max,
            2 => origin,
            3 => random.one_of(&[away(1), away(1), min.saturating_add(1), max.saturating_sub(1)]),
            4 => away((1 << scale(bits, magnitude_bits + 1)) - u128::from(bits >> 5 & 1)),
            5 | 6 => away(u128::from(scale(bits, 16))),
            7..=9 => away(random.wide_bits() & ((2 << scale(bits, magnitude_bits)) - 1)),
            10..=12 => self.earlier(random).unwrap_or(away(u128::from(scale(bits, 128)))),
            _ => {
                let step = random.one_of(&[1, -1, 1, -1, 1, -1, 2, -2, 3, -4, 7, -10]);
                let fresh = away(u128::from(scale(bits, 1024)));
                self.earlier(random).map_or(fresh, |earlier| earlier.saturating_add(step))
            }
        };
        if min <= value && value <= max { value } else { random.between(min, max) }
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
        let key = match random.below(16) {
            0 => random.one_of(&[min, max, min + 1, max - 1]),
            1 | 2 => edge_float(random, precision, sign),
            3 => precision.key(sign * random.below(17) as f64),
            4 => precision
                .key(sign * random.below(10_000) as f64 / random.one_of(&[1.0, 10.0, 100.0])),
            5 => self.earlier(random).unwrap_or(0).saturating_add(random.one_of(&[0, 0, 1, -1])),
            // Uniform keys reach every exponent alike.
            6..=8 => random.between(min, max),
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
