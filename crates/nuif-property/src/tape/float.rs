//! Floats as integer keys that keep every bit and sort as the floats do.

use super::Kind;

/// The width of a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Single,
    Double,
}

impl Precision {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Single => Kind::Float32,
            Self::Double => Kind::Float,
        }
    }

    fn sign_bit(self) -> u64 {
        match self {
            Self::Single => 1 << 31,
            Self::Double => 1 << 63,
        }
    }

    /// The lowest and highest keys. NaNs lie beyond the infinities at both ends.
    pub(crate) fn all_keys(self) -> (i128, i128) {
        let half = i128::from(self.sign_bit());
        (-half, half - 1)
    }

    /// The key of the nearest float of this width: 0 for `0.0`, -1 for `-0.0`.
    pub(crate) fn key(self, value: f64) -> i128 {
        self.key_of_bits(match self {
            Self::Single => u64::from((value as f32).to_bits()),
            Self::Double => value.to_bits(),
        })
    }

    pub(crate) fn key_of_bits(self, bits: u64) -> i128 {
        let magnitude = i128::from(bits & !self.sign_bit());
        if bits & self.sign_bit() == 0 { magnitude } else { !magnitude }
    }

    pub(crate) fn bits(self, key: i128) -> u64 {
        if key < 0 { !key as u64 | self.sign_bit() } else { key as u64 }
    }

    pub(crate) fn value(self, key: i128) -> f64 {
        match self {
            Self::Single => f64::from(f32::from_bits(self.bits(key) as u32)),
            Self::Double => f64::from_bits(self.bits(key)),
        }
    }

    /// The whole number nearest zero in the range, or else its fraction with the fewest digits.
    pub(crate) fn origin(self, min: i128, max: i128) -> i128 {
        let nearest = 0.clamp(min, max);
        if nearest == 0 {
            return 0;
        }
        let bound = self.value(nearest);
        let rounded = (0..=f64::DIGITS as i32).flat_map(|places| {
            let scale = 10f64.powi(places);
            let scaled = bound.abs() * scale;
            [scaled.floor(), scaled.floor() + 1.0].map(|whole| (whole / scale).copysign(bound))
        });
        rounded
            .map(|value| self.key(value))
            .find(|key| (min..=max).contains(key))
            .unwrap_or(nearest)
    }

    /// Orders by decimal places, then by magnitude. Infinity and then NaN come last.
    pub(crate) fn rank(self, key: i128) -> u128 {
        let magnitude = self.bits(key) & !self.sign_bit();
        let value = self.value(key);
        let places = if value.is_finite() { decimal_places(self, value) } else { u32::MAX };
        (u128::from(places) << 64 | u128::from(magnitude)) + 1
    }
}

/// How many digits follow the point when the value is printed.
pub(crate) fn decimal_places(precision: Precision, value: f64) -> u32 {
    let text = match precision {
        Precision::Single => (value as f32).to_string(),
        Precision::Double => value.to_string(),
    };
    text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32)
}
