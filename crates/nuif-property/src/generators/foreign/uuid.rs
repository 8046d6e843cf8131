//! The ids of uuid.

use std::ops::RangeInclusive;

use uuid::Uuid;

use crate::generators::Generate;
use crate::generators::regions::{Region, Regions, point};
use crate::generators::system::generate;
use crate::source::{Choices, Written};
use crate::{Generator, Source};

/// The fields of an id, from its first bit: a time, the version, a payload, the variant and the rest.
const WIDTHS: [u32; 5] = [48, 4, 12, 2, 62];
/// The variant of RFC 9562, which has the versions 1 to 8.
const STANDARD: i128 = 0b10;

generate! {
    Uuid => Regions([
        (3, any_fields()),
        of_versions(7, 4, 4),
        of_versions(2, 7, 7),
        of_versions(2, 1, 8),
        point(1, fields(&Self::nil())),
        point(1, fields(&Self::max())),
    ])
    .map_with_inverse(from_fields, |id| Some(fields(id)));
}

fn any_fields() -> [RangeInclusive<i128>; 5] {
    WIDTHS.map(|width| 0..=(1 << width) - 1)
}

fn of_versions(weight: u32, first: i128, last: i128) -> Region<5> {
    let [time, _, payload, _, rest] = any_fields();
    (weight, [time, first..=last, payload, STANDARD..=STANDARD, rest])
}

fn fields(id: &Uuid) -> [i128; 5] {
    let mut rest = id.as_u128();
    WIDTHS.map(|width| {
        let field = rest >> (u128::BITS - width);
        rest <<= width;
        field as i128
    })
}

fn from_fields(fields: [i128; 5]) -> Uuid {
    let fields = WIDTHS.into_iter().zip(fields);
    Uuid::from_u128(fields.fold(0, |bits, (width, field)| bits << width | field as u128))
}
