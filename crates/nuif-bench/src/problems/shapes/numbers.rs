//! Conditions on integers and floats.

use nuif_property::prelude::*;

use crate::Problem;
use crate::problems::is;

pub(super) fn all() -> Vec<Problem> {
    vec![
        // Three values are needed, and the first is least when the others are at their maximum.
        Problem::new(
            "sum",
            vecs(ints(0..=100u32)),
            |list| list.iter().sum::<u32>() >= 250,
            is([50, 100, 100]),
        ),
        // One value can do it alone.
        Problem::new(
            "product",
            vecs(ints(0..=2000u64)),
            |list| {
                !list.is_empty()
                    && list.iter().fold(1u64, |product, n| product.saturating_mul(*n)) >= 1000
            },
            is([1000]),
        ),
        // The first cannot be 0, and 1 overflows only with the maximum.
        Problem::new(
            "overflow",
            any::<(u32, u32)>(),
            |(a, b)| a.checked_add(*b).is_none(),
            is((1, u32::MAX)),
        ),
        // The first can be 0 if the second goes below it.
        Problem::new(
            "gap",
            any::<(i32, i32)>(),
            |(a, b)| i64::from(*a) - i64::from(*b) > 100,
            is((0, -101)),
        ),
        // 500 = 71 * 7 + 3.
        Problem::new("remainder", any::<u64>(), |n| *n >= 495 && n % 7 == 3, is(500)),
        // The two bits and no others.
        Problem::new("bits", any::<u32>(), |n| n & 0x1010 == 0x1010, is(0x1010)),
        // The first is least at its bound, and the others as far below as they may be.
        Problem::new(
            "chain",
            any::<(u32, u32, u32)>(),
            |(a, b, c)| *a >= 1000 && a.abs_diff(*b) <= 100 && b.abs_diff(*c) <= 100,
            is((1000, 900, 800)),
        ),
        // The first is least when the second is as large as the condition lets it be.
        Problem::new(
            "split",
            (ints(0..=1000u32), ints(0..=1000u32)),
            |(a, b)| (1000..=1010).contains(&(a + b)) && *b <= 600,
            is((400, 600)),
        ),
        // Each is as far below the one before as it may be, and the first is at its bound.
        Problem::new(
            "convoy",
            arrays(ints(0..1_000_000u32)),
            |all: &[u32; 3]| all[0] >= 1000 && all.windows(2).all(|w| w[0].abs_diff(w[1]) == 1),
            is([1000, 999, 998]),
        ),
        // The second is twice the first, which is at its bound.
        Problem::new(
            "ratio",
            (ints(0..500u32), ints(0..1000u32)),
            |(a, b)| *a >= 10 && *b == 2 * a,
            is((10, 20)),
        ),
        // Each as small as the order allows.
        Problem::new(
            "ascending",
            any::<(u16, u16, u16)>(),
            |(a, b, c)| a < b && b < c,
            is((0, 1, 2)),
        ),
        // One value suffices, and the least whole one above the bound is 101.
        Problem::new(
            "float sum",
            vecs(floats(0.0..1000.0)),
            |list| list.iter().sum::<f64>() > 100.5,
            is([101.0]),
        ),
        // No whole number lies between, and 2.4 is the least with one decimal place.
        Problem::new("float window", floats(0.0..10.0), |x: &f64| *x > 2.345 && *x < 2.9, is(2.4)),
        // The first can be 0, and NaN is the only value that has no order with it.
        Problem::new(
            "float order",
            any::<(f64, f64)>(),
            |(a, b)| a.partial_cmp(b).is_none(),
            |(a, b)| a.to_bits() == 0 && b.is_nan(),
        ),
        // Any one value above the bound; a sum of zero takes a second that cancels it.
        Problem::new(
            "zero sum",
            vecs(ints(-100..=100)),
            |list| list.iter().sum::<i32>() == 0 && list.iter().any(|n| *n >= 5),
            is([5, -5]),
        ),
        // The least multiple of 100 above a million.
        Problem::new(
            "round number",
            ints(0..5_000_000u32),
            |n| *n > 1_000_000 && n % 100 == 0,
            is(1_000_100),
        ),
        // Two intervals of one unit from 0.
        Problem::new(
            "overlap",
            any::<[std::ops::Range<u16>; 2]>(),
            |[a, b]| a.start.max(b.start) < a.end.min(b.end),
            is([0..1, 0..1]),
        ),
        // Both are needed, and the first can be 1 if the second is large.
        Problem::new(
            "float product",
            (floats(0.0..1e6), floats(0.0..1e6)),
            |(a, b): &(f64, f64)| a * b >= 5000.0,
            is((1.0, 5000.0)),
        ),
    ]
}
