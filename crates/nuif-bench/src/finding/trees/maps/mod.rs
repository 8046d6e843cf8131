//! The code under test: two maps, each with bugs that can be switched on.
//!
//! The workspace in `exploration/` includes this module too, so it uses nothing else of this crate.

mod bst;
pub(super) mod rbt;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use nuif_property::Generate;

pub(crate) use self::bst::Bst;
pub(crate) use self::rbt::Rbt;

/// A key and its value.
pub(crate) type Entry = (i32, i32);

pub(super) const ANY_KEY: RangeInclusive<i32> = i32::MIN..=i32::MAX;

thread_local! {
    /// A derived generator takes no arguments, so this is how it learns the range of its numbers.
    static KEYS: RefCell<RangeInclusive<i32>> = const { RefCell::new(ANY_KEY) };
}

/// The range of keys and of values.
pub(super) fn keys() -> RangeInclusive<i32> {
    KEYS.with_borrow(Clone::clone)
}

/// Has [`keys`] give this range during `run`.
pub(super) fn with_keys<T>(range: RangeInclusive<i32>, run: impl FnOnce() -> T) -> T {
    let before = KEYS.replace(range);
    let result = run();
    KEYS.set(before);
    result
}

/// The first five are in both maps, those of `union` in [`Bst`], and the rest in [`Rbt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bug {
    InsertDropsTree,
    InsertNeverGoesRight,
    InsertKeepsOldValue,
    DeleteDropsPath,
    DeleteGoesWrongWay,
    UnionAppends,
    UnionComparesOnlyRoots,
    UnionMayPreferSecond,
    InsertAddsBlack,
    InsertLeavesLeftUnbalanced,
    InsertLeavesRightUnbalanced,
    BalanceSwapsLastTwo,
    BalanceSwapsMiddleTwo,
    DeleteLeavesRootRed,
    MendLeftMiscolours,
    MendRightMiscolours,
    FuseMiscoloursReds,
    FuseMiscoloursBlacks,
}

/// A search tree. An operation gives `None` if it meets a broken invariant.
pub(crate) trait Map: Generate + Clone + Debug + 'static {
    const NAME: &str;

    fn insert(self, bug: Option<Bug>, entry: Entry) -> Option<Self>;

    fn delete(self, bug: Option<Bug>, key: i32) -> Option<Self>;

    fn is_valid(&self) -> bool;

    /// The root's entry between its subtrees, unless the tree is empty.
    fn parts(&self) -> Option<(&Self, Entry, &Self)>;

    fn get(&self, key: i32) -> Option<i32> {
        let (left, (own, value), right) = self.parts()?;
        match key.cmp(&own) {
            Ordering::Less => left.get(key),
            Ordering::Equal => Some(value),
            Ordering::Greater => right.get(key),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        append(self, &mut entries);
        entries
    }

    fn is_ordered(&self) -> bool {
        self.entries().is_sorted_by(|a, b| a.0 < b.0)
    }
}

fn append(tree: &impl Map, entries: &mut Vec<Entry>) {
    if let Some((left, entry, right)) = tree.parts() {
        append(left, entries);
        entries.push(entry);
        append(right, entries);
    }
}
