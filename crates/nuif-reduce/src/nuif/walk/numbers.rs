//! The walk over numbers. A sign is a part, decimals are a choice, and what is left is a magnitude.

use super::{Slot, Walk, Walker};

/// From here on not every whole number is a real, so magnitudes count the reals.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Walker<'_> {
    /// The other magnitude that the visitor gives, if any.
    fn magnitude(&mut self, old: u128) -> Option<u128> {
        let mut new = old;
        (self.visit)(Slot::Number(&mut new));
        (new != old).then_some(new)
    }

    fn stays_negative(&mut self, is_negative: bool) -> bool {
        is_negative && self.part(|_| {})
    }

    fn whole(&mut self, value: f64) -> Option<f64> {
        let beyond = value.to_bits().saturating_sub(EXACT.to_bits());
        let new = self.magnitude(value.min(EXACT) as u128 + u128::from(beyond))?;
        Some(match new.checked_sub(EXACT as u128) {
            Some(beyond) => f64::from_bits(EXACT.to_bits().saturating_add(beyond as u64)),
            None => new as f64,
        })
    }

    /// Offers to round down and up to each smaller number of decimals, and then the digits.
    fn fraction(&mut self, value: f64) -> Option<f64> {
        let text = value.to_string();
        let (whole, decimals) = text.split_once('.')?;
        let digits = |count: usize| format!("{whole}{}", &decimals[..count]).parse::<u128>().ok();
        let (digits, count) = match self.pick(2 * decimals.len()) {
            Some(rank) => (digits(rank / 2)? + rank as u128 % 2, rank / 2),
            None => (self.magnitude(digits(decimals.len())?)?, decimals.len()),
        };
        format!("{digits}e-{count}").parse().ok()
    }
}

impl Walk for bool {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.choose(self, &[false]);
    }
}

impl Walk for u128 {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        *self = walker.magnitude(*self).unwrap_or(*self);
    }
}

impl Walk for u32 {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        *self = walker.magnitude((*self).into()).map_or(*self, |new| new as Self);
    }
}

impl Walk for i64 {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        let sign = if walker.stays_negative(*self < 0) { -1 } else { 1 };
        let mut magnitude = u128::from(self.unsigned_abs());
        magnitude.walk(walker);
        *self = (sign * magnitude as i128).try_into().unwrap_or(Self::MAX);
    }
}

impl Walk for f64 {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        if *self == 0.0 || !self.is_finite() {
            return;
        }
        let sign = if walker.stays_negative(*self < 0.0) { -1.0 } else { 1.0 };
        let old = self.abs();
        let new = if old.fract() == 0.0 { walker.whole(old) } else { walker.fraction(old) };
        // Adding zero turns -0 into 0.
        *self = sign * new.unwrap_or(old) + 0.0;
    }
}

impl Walk for f32 {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        // A cast would turn 0.95 into 0.949999988079071.
        let Ok(old) = self.to_string().parse::<f64>() else { return };
        let mut new = old;
        new.walk(walker);
        if new != old {
            *self = new as Self;
        }
    }
}
