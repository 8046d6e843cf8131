//! Lowering a float: to a finite one, to a whole one, to fewer digits, to a smaller one.

use super::shrinker::Attempt;
use super::{Shrinker, search};
use crate::tape::{Node, Precision, decimal_places};

/// Above this, doubles are whole and more than 1 apart.
const EXACT_WHOLES: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// Rounding to one or two places deals with larger numbers.
const TINY: f64 = 0.01;

struct Search<'a> {
    node: Node,
    precision: Precision,
    attempt: &'a mut dyn FnMut(&mut Shrinker, i128) -> Attempt,
}

pub(super) fn lower_float(
    shrinker: &mut Shrinker,
    node: Node,
    attempt: &mut dyn FnMut(&mut Shrinker, i128) -> Attempt,
) {
    let Some(precision) = node.kind.precision() else { return };
    let mut search = Search { node, precision, attempt };
    if search.try_key(shrinker, node.origin()) == Attempt::Accepted {
        return;
    }
    let infinity = precision.key(f64::INFINITY);
    let largest = precision.value(infinity - 1);
    if !search.value().is_finite() {
        search.first_of(
            shrinker,
            [1.0, -1.0, largest, -largest, f64::INFINITY, f64::NEG_INFINITY, f64::NAN],
        );
    }
    if search.node.value < 0 {
        search.first_of(shrinker, [-search.value()]);
    }
    if search.value().is_finite() {
        search.drop_leading_zeros(shrinker);
        search.shorten(shrinker);
        search.lower_magnitude(shrinker);
    }
}

impl Search<'_> {
    fn value(&self) -> f64 {
        self.precision.value(self.node.value)
    }

    fn try_key(&mut self, shrinker: &mut Shrinker, key: i128) -> Attempt {
        let tried =
            if self.node.allows(key) { (self.attempt)(shrinker, key) } else { Attempt::Useless };
        if tried == Attempt::Accepted {
            self.node.value = key;
        }
        tried
    }

    fn first_of(&mut self, shrinker: &mut Shrinker, values: impl IntoIterator<Item = f64>) -> bool {
        let precision = self.precision;
        let rank = |key: i128| (precision.rank(key), key < 0);
        let current = rank(self.node.value);
        let mut simpler =
            values.into_iter().map(|value| precision.key(value)).filter(|key| rank(*key) < current);
        simpler.any(|key| self.try_key(shrinker, key) == Attempt::Accepted)
    }

    /// Takes a tiny number to the largest power of ten that will do.
    fn drop_leading_zeros(&mut self, shrinker: &mut Shrinker) {
        let (value, precision) = (self.value(), self.precision);
        if 0.0 < value.abs() && value.abs() < TINY {
            search::lower(shrinker, -value.abs().log10().floor() as u128, |shrinker, places| {
                self.try_key(shrinker, precision.key(decimal(1, places as u32).copysign(value)))
            });
        }
    }

    /// Rounds either way to as few decimal places as will do.
    fn shorten(&mut self, shrinker: &mut Shrinker) {
        let value = self.value();
        let places = decimal_places(self.precision, value);
        // A tiny number has many leading zeros, which no rounding can drop.
        let leading_zeros = (-value.abs().log10()).max(2.0) as u32;
        for kept in (0..2).chain(leading_zeros..).take_while(|kept| *kept < places) {
            let digits = (value.abs() * 10f64.powi(kept as i32)).floor() as u128;
            let rounded = [digits, digits.saturating_add(1)]
                .map(|digits| decimal(digits, kept).copysign(value));
            if self.first_of(shrinker, rounded) {
                return;
            }
        }
    }

    /// Searches among the numbers with as many decimal places as this one.
    fn lower_magnitude(&mut self, shrinker: &mut Shrinker) {
        let (value, precision) = (self.value(), self.precision);
        let places = decimal_places(precision, value);
        let digits = (value.abs() * 10f64.powi(places as i32)).round();
        if digits < EXACT_WHOLES {
            search::lower(shrinker, digits as u128, |shrinker, digits| {
                let key = precision.key(decimal(digits, places).copysign(value));
                self.try_key(shrinker, key)
            });
        } else if !self
            .first_of(shrinker, [1.0, EXACT_WHOLES - 1.0].map(|whole| whole.copysign(value)))
        {
            // Neighbouring keys are neighbouring floats, whatever their exponent.
            let start = self.node;
            let floor = if places == 0 { precision.key(EXACT_WHOLES).unsigned_abs() } else { 0 };
            let floor = floor.saturating_sub(start.origin().unsigned_abs()).min(start.distance());
            search::lower(shrinker, start.distance() - floor, |shrinker, distance| {
                self.try_key(shrinker, start.at_distance(floor + distance))
            });
        }
    }
}

/// `digits` with the point moved `places` to the left, rounded as a literal would be.
fn decimal(digits: u128, places: u32) -> f64 {
    format!("{digits}e-{places}").parse().unwrap_or(0.0)
}
