//! What `#[derive(Generate)]` forwards to.

use std::any::type_name;

use crate::Source;
use crate::source::{Odds, misuse};

/// How many derived types a smallest value may nest.
const DEEPEST: u32 = 24;

/// Builds a struct in one span.
#[inline]
pub fn derived_struct<T>(src: &mut Source, build: impl FnOnce(&mut Source) -> T) -> T {
    src.recursive(type_name::<T>(), |src| src.group(build))
}

/// Builds the chosen variant of an enum, or the one that `way_out` names if the value must end.
#[inline]
pub fn derived_enum<T>(
    src: &mut Source,
    weights: &[u32],
    way_out: fn() -> usize,
    build: impl FnOnce(&mut Source, usize) -> T,
) -> T {
    let odds = Odds::Weighted(weights);
    src.recursive(type_name::<T>(), |src| src.choose_variant(odds, Some(way_out), build))
}

/// The first of the variants that nest least, among those with a weight. `ends_within(variant,
/// levels)` says whether all fields of that variant do.
#[track_caller]
pub fn way_out<T>(weights: &[u32], ends_within: fn(usize, u32) -> bool) -> usize {
    let variants = || (0..weights.len()).filter(|variant| weights[*variant] > 0);
    match (0..DEEPEST).find_map(|levels| variants().find(|variant| ends_within(*variant, levels))) {
        Some(variant) => variant,
        None => misuse("derive(Generate)", format_args!("no value of `{}` ends", type_name::<T>())),
    }
}
