//! Collections whose members differ: sets, maps, unique lists and subsequences.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::panic::Location;

use super::{Generate, any, ints};
use crate::source::hints::repeatable;
use crate::source::{
    CannotMake, Choices, Length, Lengths, Written, take_steps, usage_error, usage_error_at,
};
use crate::supply::Sort;
use crate::{Generator, Source, Step};

/// The sizes of a collection, and the call to blame if its members run out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    lengths: Lengths,
    place: &'static Location<'static>,
}

impl Sizes {
    #[track_caller]
    pub(super) fn new(lengths: Lengths) -> Self {
        Self { lengths, place: Location::caller() }
    }

    /// Writes the members of a set or a map.
    fn write<T>(
        self,
        members: impl Iterator<Item = T> + Clone,
        choices: &mut Choices,
        write: impl Fn(&mut Choices, T) -> Written,
    ) -> Written {
        choices.sorted(&mut |choices| choices.list(self.lengths, members.clone(), &write))
    }

    /// Calls `add` until enough calls have returned true. `T` is the type of the members.
    fn fill<T>(self, src: &mut Source, mut add: impl FnMut(&mut Source) -> bool) {
        let step = |src: &mut Source| if add(src) { Step::Taken } else { Step::Skipped };
        if !repeatable(
            src,
            || Sort::List(type_name::<T>()),
            |src| take_steps(src, self.lengths, step),
        ) {
            let min = self.lengths.min;
            usage_error_at(
                self.place.into(),
                "len",
                format_args!("the generator does not give {min} distinct values"),
            );
        }
    }
}

/// A set or a map. See [`hash_sets`], [`btree_sets`], [`hash_maps`] and [`btree_maps`].
#[derive(Debug)]
pub struct Distinct<G, C> {
    member: G,
    sizes: Sizes,
    collection: PhantomData<fn() -> C>,
}

impl<G: Clone, C> Clone for Distinct<G, C> {
    fn clone(&self) -> Self {
        Self { member: self.member.clone(), ..*self }
    }
}

impl<G, C> Distinct<G, C> {
    #[track_caller]
    fn new(member: G) -> Self {
        Self { member, sizes: Sizes::new(Lengths::ANY), collection: PhantomData }
    }

    /// Sets the size, or a range of sizes. A minimum above the number of possible members is a usage
    /// error.
    #[must_use]
    #[track_caller]
    pub fn len<Form>(self, lengths: impl Length<Form>) -> Self {
        Self { sizes: Sizes::new(Lengths::new("len", lengths)), ..self }
    }
}

/// Hash sets of values from `member`.
pub fn hash_sets<G: Generator<Value: Eq + Hash>>(member: G) -> Distinct<G, HashSet<G::Value>> {
    Distinct::new(member)
}

/// Ordered sets of values from `member`.
///
/// ```
/// # use nuif_property::prelude::*;
/// let found = Runner::new().find(btree_sets(any::<i8>()).len(3..), |_| true);
/// assert_eq!(found, Some([-1, 0, 1].into()));
/// ```
pub fn btree_sets<G: Generator<Value: Ord>>(member: G) -> Distinct<G, BTreeSet<G::Value>> {
    Distinct::new(member)
}

/// The generator of maps of type `M`.
type Maps<K, V, M> = Distinct<(K, V), M>;

/// Hash maps with keys from `key` and values from `value`.
pub fn hash_maps<K: Generator<Value: Eq + Hash>, V: Generator>(
    key: K,
    value: V,
) -> Maps<K, V, HashMap<K::Value, V::Value>> {
    Distinct::new((key, value))
}

/// Ordered maps with keys from `key` and values from `value`.
pub fn btree_maps<K: Generator<Value: Ord>, V: Generator>(
    key: K,
    value: V,
) -> Maps<K, V, BTreeMap<K::Value, V::Value>> {
    Distinct::new((key, value))
}

macro_rules! set {
    ($set:ident<T $(, $hasher:ident)?> where T: $($bound:tt)+) => {
        impl<T: $($bound)+, G: Generator<Value = T> $(, $hasher: BuildHasher + Default)?> Generator
            for Distinct<G, $set<T $(, $hasher)?>>
        {
            type Value = $set<T $(, $hasher)?>;

            fn generate(&self, src: &mut Source) -> Self::Value {
                let mut set = Self::Value::default();
                self.sizes.fill::<T>(src, |src| set.insert(self.member.generate(src)));
                set
            }

            fn write_choices(&self, set: &Self::Value, choices: &mut Choices) -> Written {
                self.sizes.write(set.iter(), choices, |choices, it| self.member.write_choices(it, choices))
            }
        }

        impl<T: Generate + $($bound)+ $(, $hasher: BuildHasher + Default)?> Generate for $set<T $(, $hasher)?> {
            fn generate(src: &mut Source) -> Self {
                Distinct::<_, Self>::new(any::<T>()).generate(src)
            }

            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                Distinct::<_, Self>::new(any::<T>()).write_choices(value, choices)
            }
        }
    };
}

set!(HashSet<T, S> where T: Eq + Hash);
set!(BTreeSet<T> where T: Ord);

macro_rules! map {
    ($map:ident<K, V $(, $hasher:ident)?> where K: $($bound:tt)+) => {
        impl<K: $($bound)+, V, G, H $(, $hasher: BuildHasher + Default)?> Generator
            for Maps<G, H, $map<K, V $(, $hasher)?>>
        where
            G: Generator<Value = K>,
            H: Generator<Value = V>,
        {
            type Value = $map<K, V $(, $hasher)?>;

            fn generate(&self, src: &mut Source) -> Self::Value {
                let mut map = Self::Value::default();
                self.sizes.fill::<(K, V)>(src, |src| {
                    let (key, value) = self.member.generate(src);
                    // A skipped entry is not on the tape, so it must not replace a value.
                    !map.contains_key(&key) && map.insert(key, value).is_none()
                });
                map
            }

            fn write_choices(&self, map: &Self::Value, choices: &mut Choices) -> Written {
                self.sizes.write(map.iter(), choices, |choices, (key, value)| {
                    choices.group(|choices| {
                        self.member.0.write_choices(key, choices)?;
                        self.member.1.write_choices(value, choices)
                    })
                })
            }
        }

        impl<K: Generate + $($bound)+, V: Generate $(, $hasher: BuildHasher + Default)?> Generate
            for $map<K, V $(, $hasher)?>
        {
            fn generate(src: &mut Source) -> Self {
                Distinct::<_, Self>::new((any::<K>(), any::<V>())).generate(src)
            }

            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                Distinct::<_, Self>::new((any::<K>(), any::<V>())).write_choices(value, choices)
            }
        }
    };
}

map!(HashMap<K, V, S> where K: Eq + Hash);
map!(BTreeMap<K, V> where K: Ord);

/// See [`Vecs::unique`](super::Vecs::unique) and [`Vecs::unique_by`](super::Vecs::unique_by).
#[derive(Clone, Copy, Debug)]
pub struct UniqueVecs<G, F> {
    pub(super) element: G,
    pub(super) key: F,
    pub(super) sizes: Sizes,
}

impl<G, F> UniqueVecs<G, F> {
    /// Sets the length, or a range of lengths. A minimum above the number of possible keys is a
    /// usage error.
    #[must_use]
    #[track_caller]
    pub fn len<Form>(self, lengths: impl Length<Form>) -> Self {
        Self { sizes: Sizes::new(Lengths::new("len", lengths)), ..self }
    }
}

impl<G: Generator, K: Eq + Hash, F: Fn(&G::Value) -> K> Generator for UniqueVecs<G, F> {
    type Value = Vec<G::Value>;

    fn generate(&self, src: &mut Source) -> Self::Value {
        let (mut values, mut keys) = (Vec::new(), HashSet::new());
        self.sizes.fill::<G::Value>(src, |src| {
            let value = self.element.generate(src);
            let is_new = keys.insert((self.key)(&value));
            values.extend(is_new.then_some(value));
            is_new
        });
        values
    }

    fn write_choices(&self, values: &Self::Value, choices: &mut Choices) -> Written {
        let mut keys = HashSet::new();
        choices.list(self.sizes.lengths, values, |choices, value| {
            self.element.write_choices(value, choices)?;
            let is_new = keys.insert((self.key)(value));
            is_new
                .then_some(())
                .ok_or(CannotMake::new("a unique list has two elements with one key"))
        })
    }
}

/// Some of the given values, in their order. Shrinks towards fewer and earlier ones.
///
/// ```
/// # use nuif_property::prelude::*;
/// let flags = subsequences(["-a", "-b", "-c"]).len(2..);
/// assert_eq!(Runner::new().find(flags, |flags| flags.contains(&"-c")), Some(vec!["-a", "-c"]));
/// ```
#[track_caller]
pub fn subsequences<T: Clone>(values: impl IntoIterator<Item = T>) -> Subsequences<T> {
    let values: Vec<T> = values.into_iter().collect();
    Subsequences { sizes: Sizes::new(Lengths { min: 0, max: values.len() }), values }
}

/// See [`subsequences`].
#[derive(Clone, Debug)]
pub struct Subsequences<T> {
    values: Vec<T>,
    sizes: Sizes,
}

impl<T> Subsequences<T> {
    /// Sets the length, or a range of lengths.
    #[must_use]
    #[track_caller]
    pub fn len<Form>(self, lengths: impl Length<Form>) -> Self {
        let (Lengths { min, max }, count) =
            (Lengths::new("subsequences(..).len", lengths), self.values.len());
        if min > count {
            usage_error(
                "subsequences(..).len",
                format_args!("{min} of {count} values cannot be taken"),
            );
        }
        Self { sizes: Sizes::new(Lengths { min, max: max.min(count) }), ..self }
    }
}

impl<T: Clone> Generator for Subsequences<T> {
    type Value = Vec<T>;

    fn generate(&self, src: &mut Source) -> Vec<T> {
        let mut chosen = BTreeSet::new();
        self.sizes
            .fill::<usize>(src, |src| chosen.insert(ints(0..self.values.len()).generate(src)));
        chosen.into_iter().map(|index| self.values[index].clone()).collect()
    }

    fn write_choices(&self, chosen: &Vec<T>, choices: &mut Choices) -> Written {
        let mut next = 0;
        choices.list(self.sizes.lengths, chosen.iter().enumerate(), |choices, (done, value)| {
            // Enough values must be left for those that follow.
            let end = (self.values.len() + done + 1).saturating_sub(chosen.len());
            let index =
                next + choices.guess_next(self.values.get(next..end).unwrap_or(&[]), value)?;
            next = index + 1;
            ints(0..self.values.len()).write_choices(&index, choices)
        })
    }
}
