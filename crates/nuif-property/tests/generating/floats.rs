use std::ops::Bound::{Excluded, Included};

use nuif_property::prelude::*;

use crate::{assert_minimum, assert_misuse, sample, share};

#[test]
fn any_range_holds_its_values_also_while_shrinking() {
    let bounds = any::<(f64, f64)>().filter(|(low, high)| low < high);
    Runner::new().seed(1).cases(100).check_with((bounds, any::<u64>()), |((low, high), seed)| {
        Runner::new().seed(seed).cases(30).find(floats(low..high), |x| {
            assert!((low..high).contains(x), "{x}");
            x.to_bits() % 3 == 0
        });
    });
}

#[test]
fn a_single_value_is_given() {
    assert!(sample(floats(0.1f32..=0.1), 50).iter().all(|x| *x == 0.1));
}

#[test]
fn the_whole_finite_range_is_spread() {
    let values = sample(floats(f64::MIN..=f64::MAX), 2000);
    assert!(values.iter().all(|x| x.is_finite()));
    assert!((0.4..0.6).contains(&share(&values, |x| x.is_sign_negative())));
    assert!(share(&values, |x| x.abs() == f64::MAX) < 0.1);
    assert!(share(&values, |x| x.abs() < 1e6) > 0.1);
    assert!(share(&values, |x| (1e4..1e9).contains(&x.abs())) > 0.1);
    assert!(share(&values, |x| x.abs() > 1e300) > 0.1);
}

#[test]
fn excluded_values_never_come() {
    assert!(sample(floats(0.0f64..1.0), 2000).iter().all(|x| x.is_sign_positive() && *x < 1.0));
    assert!(sample(floats(..0.0f32), 2000).iter().all(|x| *x < 0.0));
    assert!(sample(floats(0.0..f64::INFINITY), 2000).iter().all(|x| x.is_finite()));
    let open = (Excluded(f64::NEG_INFINITY), Included(0.0));
    assert!(sample(floats::<f64>(open), 2000).iter().all(|x| x.is_finite()));
}

#[test]
fn the_default_has_every_class() {
    let doubles = sample(any::<f64>(), 1000);
    let singles = sample(any::<f32>(), 1000);
    for special in [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(doubles.iter().any(|x| x.to_bits() == special.to_bits()), "{special}");
        assert!(singles.iter().any(|x| x.to_bits() == (special as f32).to_bits()), "{special}");
    }
    assert!(doubles.iter().any(|x| x.is_nan()) && doubles.iter().any(|x| x.is_subnormal()));
    assert!(singles.iter().any(|x| x.is_nan()) && singles.iter().any(|x| x.is_subnormal()));
}

#[test]
fn whole_numbers_come_first_and_then_short_fractions() {
    assert_minimum(any::<f64>(), |x| *x > 1000.5, 1001.0);
    assert_minimum(any::<f32>(), |x| *x < -2.5, -3.0);
    assert_minimum(any::<f64>(), |x| x.is_finite() && x.fract() != 0.0, 0.1);
    assert_minimum(floats(0.1..0.9), |_| true, 0.1);
    assert_minimum(floats(0.1..0.9), |x| *x > 0.55, 0.6);
    assert_minimum(floats(1.5f32..9.0), |_| true, 2.0);
    assert_minimum(floats(-9.0..=-1.5), |_| true, -2.0);
    assert_minimum(any::<f64>(), |x| x + 1.0 == *x, 2f64.powi(53));
}

/// Half the gap below 1.0 is 5.6e-17, so no shorter fraction is lost in the subtraction.
#[test]
fn a_tiny_number_loses_the_zeros_that_it_can() {
    assert_minimum(any::<f64>(), |x| *x > 0.0 && 1.0 - x == 1.0, 1e-17);
    assert_minimum(any::<f32>(), |x| *x < 0.0 && x * x == 0.0, -1e-23);
}

#[test]
fn special_values_shrink_to_their_plainest() {
    assert_minimum(any::<f64>(), |x| x.is_nan(), f64::NAN);
    assert_minimum(any::<f64>(), |x| !x.is_finite(), f64::INFINITY);
    assert_minimum(any::<f32>(), |x| x.is_sign_negative(), -0.0);
}

#[test]
fn a_token_keeps_every_bit() {
    let mut failing = 0;
    let report = Runner::new().seed(1).cases(100_000).run_with(any::<f32>(), |x| {
        if x.is_nan() && x.to_bits() & 1 == 1 {
            failing = x.to_bits();
            panic!("a NaN with a payload");
        }
    });
    let replay = Runner::new().replay(report.failures()[0].token().unwrap());
    let mut replayed = None;
    replay.check_with(any::<f32>(), |x| replayed = Some(x.to_bits()));
    assert_eq!(replayed, Some(failing));
}

#[test]
fn impossible_ranges_are_usage_errors() {
    assert_misuse("floats", |src| src.draw(floats(1.0..1.0)));
    assert_misuse("floats", |src| src.draw(floats(-0.0..0.0)));
    assert_misuse("floats", |src| src.draw(floats(0.0..f64::NAN)));
}
