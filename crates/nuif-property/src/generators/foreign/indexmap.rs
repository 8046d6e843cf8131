//! The maps and sets of indexmap. Their order is drawn, and is part of the value.

use std::any::type_name;
use std::hash::{BuildHasher, Hash};

use indexmap::{IndexMap, IndexSet};

use crate::generators::Generate;
use crate::source::hints::repeatable;
use crate::source::{Choices, Written};
use crate::supply::Sort;
use crate::{Source, Step};

/// Offers values to `add`, which says whether it has kept one.
fn fill<T: Generate>(src: &mut Source, mut add: impl FnMut(T) -> bool) {
    let step = |src: &mut Source| if add(T::generate(src)) { Step::Taken } else { Step::Skipped };
    repeatable(src, || Sort::List(type_name::<T>()), |src| src.steps(.., step));
}

impl<T: Generate + Eq + Hash, S: BuildHasher + Default> Generate for IndexSet<T, S> {
    fn generate(src: &mut Source) -> Self {
        let mut set = Self::default();
        fill(src, |member| set.insert(member));
        set
    }

    fn write_choices(set: &Self, choices: &mut Choices) -> Written {
        choices.repeat(set, |choices, member| T::write_choices(member, choices))
    }
}

impl<K: Generate + Eq + Hash, V: Generate, S: BuildHasher + Default> Generate
    for IndexMap<K, V, S>
{
    fn generate(src: &mut Source) -> Self {
        let mut map = Self::default();
        // A skipped entry is not on the tape, so it must not replace a value.
        fill(src, |(key, value): (K, V)| {
            !map.contains_key(&key) && map.insert(key, value).is_none()
        });
        map
    }

    fn write_choices(map: &Self, choices: &mut Choices) -> Written {
        choices.repeat(map, |choices, (key, value)| {
            choices.group(|choices| {
                K::write_choices(key, choices)?;
                V::write_choices(value, choices)
            })
        })
    }
}
