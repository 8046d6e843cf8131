//! What users can set, checked when they set it.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use nuif_document::{OperationKind, limits};
use nuif_property::usage_error;

const USUAL_ENTITIES: usize = 30;
const USUAL_OPERATIONS: usize = 16;
/// What NUIF's hosts accept in one patch.
const MOST_OPERATIONS: usize = 16_384;

/// An inclusive range of counts that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Counts {
    pub(crate) const ENTITIES: Self = Self { min: 0, max: USUAL_ENTITIES };
    pub(crate) const OPERATIONS: Self = Self { min: 0, max: USUAL_OPERATIONS };

    #[track_caller]
    pub(crate) fn entities(range: impl RangeBounds<usize>) -> Self {
        Self::new("entities", range, USUAL_ENTITIES, limits::ENTITIES)
    }

    #[track_caller]
    pub(crate) fn operations(range: impl RangeBounds<usize>) -> Self {
        Self::new("operations", range, USUAL_OPERATIONS, MOST_OPERATIONS)
    }

    /// A range without an end reaches `usual` past its start.
    #[track_caller]
    fn new(call: &str, range: impl RangeBounds<usize>, usual: usize, limit: usize) -> Self {
        let min = match range.start_bound() {
            Bound::Included(min) => *min,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let max = match range.end_bound() {
            Bound::Included(max) => Some(*max),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(min.saturating_add(usual)),
        };
        match max {
            _ if min > limit => {
                usage_error(call, format_args!("{min} is above the limit of {limit}"))
            }
            Some(max) if min <= max => Self { min, max: max.min(limit) },
            _ => usage_error(call, "the range is empty"),
        }
    }

    /// What is left of these counts once `taken` have been used.
    pub(crate) fn after(self, taken: usize) -> Self {
        Self { min: self.min.saturating_sub(taken), max: self.max.saturating_sub(taken) }
    }

    pub(crate) fn range(self) -> RangeInclusive<usize> {
        self.min..=self.max
    }
}

/// The kinds of operation that a patch may hold. There is at least one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kinds(u64);

impl Kinds {
    pub(crate) const ALL: Self = Self(u64::MAX);

    /// Those of these kinds that pass `test`.
    #[track_caller]
    pub(crate) fn keep(self, call: &str, test: impl Fn(&OperationKind) -> bool) -> Self {
        let kinds = OperationKind::ALL.iter().filter(|kind| self.has(**kind) && test(kind));
        match kinds.fold(0, |set, kind| set | 1 << *kind as u32) {
            0 => usage_error(call, "no kind of operation is left"),
            set => Self(set),
        }
    }

    pub(crate) fn has(self, kind: OperationKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}

/// The settings of a patch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchSettings {
    pub(crate) operations: Counts,
    pub(crate) kinds: Kinds,
}

impl PatchSettings {
    pub(crate) const DEFAULT: Self = Self { operations: Counts::OPERATIONS, kinds: Kinds::ALL };
}

/// The methods of a generator that has `PatchSettings` in its field `patch`.
macro_rules! patch_methods {
    () => {
        /// How many operations a patch has. The default is `0..=16`, and a range without an end
        /// reaches 16 past its start.
        ///
        /// A case is rejected if the chosen kinds cannot reach the minimum, as when only `remove`
        /// is allowed and the entities run out.
        #[track_caller]
        pub fn operations(mut self, count: impl std::ops::RangeBounds<usize>) -> Self {
            self.patch.operations = $crate::settings::Counts::operations(count);
            self
        }

        /// Allows no other kinds of operation than these.
        #[track_caller]
        pub fn only(mut self, kinds: impl IntoIterator<Item = $crate::OperationKind>) -> Self {
            let kinds = Vec::from_iter(kinds);
            self.patch.kinds = self.patch.kinds.keep("only", |kind| kinds.contains(kind));
            self
        }

        /// Leaves out these kinds of operation.
        #[track_caller]
        pub fn without(mut self, kinds: impl IntoIterator<Item = $crate::OperationKind>) -> Self {
            let kinds = Vec::from_iter(kinds);
            self.patch.kinds = self.patch.kinds.keep("without", |kind| !kinds.contains(kind));
            self
        }
    };
}
pub(crate) use patch_methods;
