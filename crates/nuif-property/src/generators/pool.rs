//! References by identity.

use std::any::type_name;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::panic::Location;

use crate::source::{Generator, Rejection, Source, from_fn};
use crate::supply::Target;

/// Things that earlier steps made and later steps refer to.
///
/// A pick records which addition it meant, not an index, so it keeps its meaning when shrinking
/// deletes other steps. If its own target is deleted, it falls to the nearest older one.
///
/// ```
/// use nuif_property::prelude::*;
///
/// Runner::new().check(|src| {
///     let mut accounts = Pool::new();
///     src.repeat(0..=20, |src| match src.branch(2) {
///         0 => {
///             let balance = src.draw(ints(0..100u32));
///             accounts.add(src, balance);
///         }
///         _ => {
///             if let Some(balance) = accounts.pick_where(src, |balance| *balance > 0) {
///                 assert!(balance.checked_sub(1).is_some());
///             }
///         }
///     });
/// });
/// ```
#[derive(Clone, Debug)]
pub struct Pool<T> {
    values: Vec<T>,
    /// One for each value.
    targets: Vec<Target>,
    /// The name of the first target ever added, which tells this pool from others on the tape.
    name: Option<i128>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> Pool<T> {
    /// Picks as a generator, so that [`Source::draw`] shows them in the report. If there is nothing
    /// to pick, the case is rejected, or in a [`Machine`](crate::Machine) only the step.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let mut machine = Machine::<Pool<u8>>::new();
    /// machine.rule("open", |files, src| files.add(src, 7));
    /// machine.rule("read", |files, src| assert_ne!(src.draw(files.picks()), 7));
    ///
    /// let report = Runner::new().run(|src| machine.run(src, &mut Pool::new()));
    /// assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["open()", "read(7)"]);
    /// ```
    #[track_caller]
    pub fn picks(&self) -> impl Generator<Value = T> {
        self.picks_where(|_| true)
    }

    /// [`Pool::picks`] among the values that pass `test`.
    #[track_caller]
    pub fn picks_where(&self, test: impl Fn(&T) -> bool) -> impl Generator<Value = T> {
        let place = Location::caller();
        from_fn(move |src| match self.pick_where(src, &test) {
            Some(value) => value.clone(),
            None => src.abandon(Rejection::Filter(place.into())),
        })
    }
}

impl<T: Hash> Pool<T> {
    /// [`Pool::add`], for a value that a later pool of the case may [adopt](Pool::adopt).
    pub fn share(&mut self, src: &mut Source, value: T) {
        let key = key_of(&value);
        self.add(src, value);
        src.shared.extend(self.targets.last().map(|target| (key, *target)));
    }

    /// A pool of things that another generator has made, such as the keys of a map.
    ///
    /// A pick of a value that was [shared](Pool::share) earlier in the case refers to that addition,
    /// so it keeps its meaning while the other generator's value shrinks. Other values are added anew.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let rooms = from_fn(|src| {
    ///     let mut rooms = Pool::new();
    ///     src.subset(1000, 1.0, |src, room| rooms.share(src, room));
    ///     Vec::from_iter(rooms.iter().copied())
    /// });
    /// let visits = from_fn(|src| {
    ///     let rooms = rooms.generate(src);
    ///     let visited = Pool::adopt(src, rooms.clone()).pick(src).copied();
    ///     (rooms, visited)
    /// });
    /// let (rooms, visited) = Runner::new().find(visits, |(_, room)| *room > Some(500)).unwrap();
    /// assert_eq!(rooms, [visited.unwrap()]);
    /// ```
    pub fn adopt(src: &mut Source, values: impl IntoIterator<Item = T>) -> Self {
        let mut shared: HashMap<u64, Target> = src.shared.iter().copied().collect();
        let mut name = None;
        let mut entries: Vec<(Target, T)> = src.group(|src| {
            let entry = |value: T| {
                (shared.remove(&key_of(&value)).unwrap_or_else(|| src.add_target(&mut name)), value)
            };
            values.into_iter().map(entry).collect()
        });
        entries.sort_by_key(|(target, _)| target.name);
        let name = name.or(entries.first().map(|(target, _)| target.name));
        let (targets, values) = entries.into_iter().unzip();
        Self { values, targets, name }
    }
}

fn key_of<T: Hash>(value: &T) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((type_name::<T>(), value))
}

impl<T> Pool<T> {
    /// An empty pool.
    pub fn new() -> Self {
        Self { values: Vec::new(), targets: Vec::new(), name: None }
    }

    /// Adds a value for later picks.
    pub fn add(&mut self, src: &mut Source, value: T) {
        self.targets.push(src.add_target(&mut self.name));
        self.values.push(value);
    }

    /// One of the values, or `None` if there are none. Shrinks towards the oldest.
    pub fn pick(&self, src: &mut Source) -> Option<&T> {
        self.pick_where(src, |_| true)
    }

    /// One of the values that pass `test`.
    pub fn pick_where(&self, src: &mut Source, test: impl FnMut(&T) -> bool) -> Option<&T> {
        self.choose(src, test).map(|index| &self.values[index])
    }

    /// Picks a value in order to change it.
    pub fn pick_mut(&mut self, src: &mut Source) -> Option<&mut T> {
        self.choose(src, |_| true).map(|index| &mut self.values[index])
    }

    /// Picks a value and removes it.
    pub fn take(&mut self, src: &mut Source) -> Option<T> {
        let index = self.choose(src, |_| true)?;
        self.targets.remove(index);
        Some(self.values.remove(index))
    }

    /// Removes the values that fail `test`.
    pub fn retain(&mut self, mut test: impl FnMut(&T) -> bool) {
        let entries = self.values.drain(..).zip(self.targets.drain(..));
        (self.values, self.targets) = entries.filter(|(value, _)| test(value)).unzip();
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there is nothing to pick.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn choose(&self, src: &mut Source, mut test: impl FnMut(&T) -> bool) -> Option<usize> {
        src.choose_target(&self.targets, |index| test(&self.values[*index]))
    }
}
