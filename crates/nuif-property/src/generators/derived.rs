//! What `#[derive(Generate)]` forwards to.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use crate::Source;
use crate::source::hints::repeatable;
use crate::source::{Alternative, CannotMake, Choices, Written, usage_error};
use crate::supply::{Odds, Sort};
use crate::tape::Role;

/// How many derived types a smallest value may nest.
const DEEPEST: u32 = 64;
/// What a field with its own generator is taken to nest. It may recur unseen, so a variant that is
/// known to end is the better way out.
pub const CUSTOM_FIELD_LEVELS: u32 = 1;
/// The same, if the field's type names the type that holds it. Such a variant is the last resort.
pub const RECURSIVE_FIELD_LEVELS: u32 = 16;

/// Whether some values for a set of fields nest at most this many derived types.
type FieldsEnd = fn(u32) -> bool;

/// Builds a struct in one span.
#[inline]
pub fn derived_struct<T>(src: &mut Source, name: &str, build: impl FnOnce(&mut Source) -> T) -> T {
    src.name(Role::Type, name);
    derived(src, |src| src.group(build))
}

/// Names the field that is generated next.
#[inline(always)]
pub fn field(src: &mut Source, name: &str) {
    src.name(Role::Field, name);
}

/// A field as the generators of later fields see it: a copy if it is `Copy`, and else a reference.
///
/// If the method here does not apply, a call finds that of [`Borrowed`].
pub struct Earlier<'a, T>(pub Borrowed<'a, T>);

impl<T: Copy> Earlier<'_, T> {
    /// A copy of the field.
    pub fn lend(&self) -> T {
        *self.0.0
    }
}

impl<'a, T> Deref for Earlier<'a, T> {
    type Target = Borrowed<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// See [`Earlier`].
pub struct Borrowed<'a, T>(pub &'a T);

impl<'a, T> Borrowed<'a, T> {
    /// A reference to the field.
    pub fn lend(&self) -> &'a T {
        self.0
    }
}

/// Builds the chosen variant of an enum, or the one that `way_out` names if the value must end.
#[inline]
pub fn derived_enum<T>(
    src: &mut Source,
    names: &[&'static str],
    weights: &[u32],
    way_out: fn() -> usize,
    build: impl FnOnce(&mut Source, usize) -> T,
) -> T {
    src.name_alternatives(|| names);
    let odds = Odds::Weighted(weights);
    src.tally(|tally, node| {
        let of = type_name::<T>();
        let variant = |n: usize| Alternative::Variant { of: of.into(), name: names[n].into() };
        tally.branch(node, odds, &variant);
    });
    derived(src, |src| src.choose_variant(odds, Some(way_out), build))
}

/// Writes the variant at `index` among those that have generators.
pub fn write_variant(
    choices: &mut Choices,
    name: &str,
    weight: u32,
    index: usize,
    write: &mut dyn FnMut(&mut Choices) -> Written,
) -> Written {
    if weight == 0 { never_made(name) } else { choices.variant(index, write) }
}

/// Refuses a variant whose weight is zero.
pub fn never_made(name: &str) -> Written {
    Err(CannotMake::new(format!("the variant `{name}` has a weight of 0")))
}

#[inline(always)]
fn derived<T>(src: &mut Source, build: impl FnOnce(&mut Source) -> T) -> T {
    let name = type_name::<T>();
    repeatable(src, || Sort::Record(name), |src| src.recursive(name, build))
}

/// The first of the variants that nest least.
#[track_caller]
pub fn way_out<T>(weights: &[u32], variants: &[FieldsEnd]) -> usize {
    match (0..DEEPEST).find_map(|levels| ending_variant(weights, variants, levels)) {
        Some(variant) => variant,
        None => {
            usage_error("derive(Generate)", format_args!("no value of `{}` ends", type_name::<T>()))
        }
    }
}

/// The first variant with a weight whose fields all end within `levels`.
pub fn ending_variant(weights: &[u32], variants: &[FieldsEnd], levels: u32) -> Option<usize> {
    weights.iter().zip(variants).position(|(weight, ends)| *weight > 0 && ends(levels))
}

/// Whether a derived type ends within `levels`, of which it takes one itself. Answers are
/// remembered, since the search is otherwise exponential in `levels`.
pub fn ends_within(levels: u32, fields_end: FieldsEnd) -> bool {
    thread_local! {
        static KNOWN: RefCell<BTreeMap<(usize, u32), bool>> = const { RefCell::new(BTreeMap::new()) };
    }
    let Some(below) = levels.checked_sub(1) else { return false };
    let key = (fields_end as usize, below);
    KNOWN.with_borrow(|known| known.get(&key).copied()).unwrap_or_else(|| {
        let ends = fields_end(below);
        KNOWN.with_borrow_mut(|known| known.insert(key, ends));
        ends
    })
}
