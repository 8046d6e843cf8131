//! References by identity.

use super::plan::{Fit, Planned};
use super::{Place, Rejection};
use crate::tape::{Kind, NO_TARGET};
use crate::{Generator, Source, from_fn};

/// Random probes of a pool before it is searched from end to end.
const PROBES: usize = 8;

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
    entries: Vec<Entry<T>>,
    /// The name of the first target ever added, which tells this pool from others on the tape.
    name: Option<i128>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    value: T,
    name: i128,
    /// What the plan calls this entry. Thanks to it, no edit of a tape needs to renumber references.
    alias: Option<i128>,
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
        let place = Place::caller();
        from_fn(move |src| match self.pick_where(src, &test) {
            Some(value) => value.clone(),
            None => src.abandon(Rejection::Filter(place)),
        })
    }
}

impl<T> Pool<T> {
    /// An empty pool.
    pub fn new() -> Self {
        Self { entries: Vec::new(), name: None }
    }

    /// Adds a value for later picks.
    pub fn add(&mut self, src: &mut Source, value: T) {
        let name = i128::from(src.targets);
        src.targets += 1;
        let pool = *self.name.get_or_insert(name);
        let alias = src.recorder.as_mut().and_then(|recorder| recorder.plan.take_target(src.depth));
        src.record(Kind::Target, Planned::Missing, name, pool, pool);
        self.entries.push(Entry { value, name, alias });
    }

    /// One of the values, or `None` if there are none. Shrinks towards the oldest.
    pub fn pick(&self, src: &mut Source) -> Option<&T> {
        self.pick_where(src, |_| true)
    }

    /// One of the values that pass `test`.
    pub fn pick_where(&self, src: &mut Source, test: impl FnMut(&T) -> bool) -> Option<&T> {
        self.choose(src, test).map(|index| &self.entries[index].value)
    }

    /// Picks a value in order to change it.
    pub fn pick_mut(&mut self, src: &mut Source) -> Option<&mut T> {
        self.choose(src, |_| true).map(|index| &mut self.entries[index].value)
    }

    /// Picks a value and removes it.
    pub fn take(&mut self, src: &mut Source) -> Option<T> {
        self.choose(src, |_| true).map(|index| self.entries.remove(index).value)
    }

    /// Removes the values that fail `test`.
    pub fn retain(&mut self, mut test: impl FnMut(&T) -> bool) {
        self.entries.retain(|entry| test(&entry.value));
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|entry| &entry.value)
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is nothing to pick.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn choose(&self, src: &mut Source, mut test: impl FnMut(&T) -> bool) -> Option<usize> {
        let mut is_eligible = |index: &usize| test(&self.entries[*index].value);
        let planned = src.planned(Kind::Reference, 0, 0);
        let chosen = match planned {
            Planned::Random => self.sample(src, &mut is_eligible),
            Planned::Value(alias) => self.resolve(alias, &mut is_eligible),
            Planned::Missing => self.resolve(NO_TARGET, &mut is_eligible),
        };
        let Some(recorder) = &mut src.recorder else { return chosen };
        let alias = chosen.map_or(Some(NO_TARGET), |index| self.entries[index].alias);
        if matches!(planned, Planned::Value(wanted) if Some(wanted) != alias) {
            recorder.plan.misfit(Fit::Adjusted);
        }
        let name = |index: Option<usize>| index.map_or(NO_TARGET, |index| self.entries[index].name);
        let oldest = (0..self.len()).find(&mut is_eligible);
        let newest = (0..self.len()).rfind(&mut is_eligible);
        src.record(Kind::Reference, Planned::Missing, name(chosen), name(oldest), name(newest));
        chosen
    }

    fn sample(
        &self,
        src: &mut Source,
        mut is_eligible: impl FnMut(&usize) -> bool,
    ) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let start = match src.recorder.as_mut().and_then(|recorder| recorder.feed.as_mut()) {
            Some(feed) => feed.index(self.len()),
            None => {
                let mut probes = (0..PROBES).map(|_| src.sampler.pool_index(self.len()));
                probes.find(&mut is_eligible).unwrap_or_else(|| src.sampler.pool_index(self.len()))
            }
        };
        (start..self.len()).chain(0..start).find(is_eligible)
    }

    /// The entry with this alias, or else the nearest older one, or else the oldest.
    fn resolve(&self, wanted: i128, is_eligible: impl FnMut(&usize) -> bool) -> Option<usize> {
        (0..self.len()).filter(is_eligible).min_by_key(|index| match self.entries[*index].alias {
            Some(alias) if alias <= wanted => wanted.abs_diff(alias),
            _ => u128::MAX,
        })
    }
}
