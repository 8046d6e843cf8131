use std::f64::consts::TAU;

use euclid::Angle;
use nuif_property::prelude::*;

pub(crate) fn positive_angle_is_within_a_turn(src: &mut Source) {
    let radians = src.draw_as("radians", floats(f64::MIN..=f64::MAX));
    let positive = Angle::radians(radians).positive().radians;
    assert!((0.0..TAU).contains(&positive), "its positive angle is {positive}");
}
