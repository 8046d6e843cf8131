//! Keeping some of a fixed row of things.
//!
//! A subset is recorded as a list with an element for each thing that is kept. The element starts with
//! the thing's index, as a number that has no other value. So the shrinker deletes things as it deletes
//! any elements, and never spends an attempt on exchanging one thing for another.

use super::{Lengths, Sequence, Source};
use crate::supply::Elements;
use crate::tape::Kind;

pub(super) fn take_subset(
    src: &mut Source,
    count: usize,
    all: f64,
    mut keep: impl FnMut(&mut Source, usize),
) {
    // The whole is meant to come again and again, so nothing may steer a case away from it.
    src.supply.guide.let_go();
    let mut list = Sequence::open(src, Lengths { min: 0, max: count }, Elements::Nested);
    let fresh = list.length.map(|_| sample(src, count, all));
    list.length = fresh.as_ref().map(Vec::len);
    let mut first_free = 0;
    while first_free < count && list.next_element(src) {
        let index = match &fresh {
            Some(indexes) => indexes[list.count - 1],
            None => number(src, first_free, count - 1),
        };
        src.spend(1);
        src.record(Kind::Integer, index as i128, index as i128, index as i128);
        keep(src, index);
        first_free = index + 1;
    }
    list.close(src);
}

fn sample(src: &mut Source, count: usize, all: f64) -> Vec<usize> {
    if all == 1.0 || flag(src, all) {
        return (0..count).collect();
    }
    let share = number(src, 1, 19) as f64 / 20.0;
    (0..count).filter(|_| flag(src, share)).collect()
}

/// A choice that is not recorded. It goes through the supply so that a fuzzer's bytes can make it.
fn flag(src: &mut Source, probability: f64) -> bool {
    src.supply.flag(src.depth as u16, probability, 0, 1) == 1
}

fn number(src: &mut Source, min: usize, max: usize) -> usize {
    let (min, max) = (min as i128, max as i128);
    src.supply.integer(src.depth as u16, Kind::Integer, min, min, max) as usize
}
