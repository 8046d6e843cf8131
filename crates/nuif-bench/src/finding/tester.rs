//! The libraries whose searches are compared.

use std::fmt::Debug;

use nuif_property::prelude::*;

use super::Find;
use crate::libraries::{Library, ours};
use crate::{Input, Verdict};

/// How many cases must pass in a default run of either library.
const DEFAULT_CASES: u64 = 256;

/// A library that searches for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tester {
    /// nuif-property.
    Ours,
    /// proptest.
    #[cfg(feature = "peers")]
    Proptest,
}

/// A type whose generator is derived, and whose strategy is written as proptest's users would.
pub(super) trait Subject: Generate + Debug + 'static {
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self>;
}

impl Tester {
    /// Ours, and then proptest if there is the feature `peers`.
    pub const ALL: &[Self] = &[
        Self::Ours,
        #[cfg(feature = "peers")]
        Self::Proptest,
    ];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        if self == Self::Ours { ours::NAME } else { Library::Proptest.name() }
    }

    /// Whether a run with the default settings would have come as far as this failure.
    pub fn finds_by_default(self, find: &Find) -> bool {
        let has_given_up = match self {
            // Our limit is on the rate of rejections, and is in force in every run.
            Self::Ours => false,
            #[cfg(feature = "peers")]
            Self::Proptest => {
                find.rejected > proptest::test_runner::Config::default().max_global_rejects.into()
            }
        };
        find.passed < DEFAULT_CASES && !has_given_up
    }

    pub(super) fn input<T: Subject>(self) -> Input<T> {
        match self {
            Self::Ours => from_generator(any()),
            #[cfg(feature = "peers")]
            Self::Proptest => from_strategy(T::strategy()),
        }
    }
}

/// A parameter of a property that may reject its case, or fail.
pub(super) fn from_generator<G: Generator<Value: Debug> + 'static>(
    generator: G,
) -> Input<G::Value> {
    Input::new(move |run, property| {
        let mut has_failed = false;
        let report = ours::runner(run).run_with(&generator, |value| {
            let verdict = property(&value);
            assume(verdict != Verdict::Reject);
            has_failed |= verdict == Verdict::Fail;
            if verdict == Verdict::Fail { Err("the property failed") } else { Ok(()) }
        });
        // A panic is a mistake of ours, and must not count as a failure that was not found.
        assert!(has_failed || report.failures().is_empty(), "{report}");
    })
}

/// The same for proptest, which may reject without limit here, and does not shrink.
#[cfg(feature = "peers")]
pub(super) fn from_strategy<S: proptest::strategy::Strategy + 'static>(
    strategy: S,
) -> Input<S::Value> {
    use proptest::test_runner::Config;

    use crate::libraries::peers::prop;

    Input::new(move |run, property| {
        let config = Config {
            max_global_rejects: u32::MAX,
            max_local_rejects: u32::MAX,
            max_shrink_iters: 0,
            ..prop::config(run)
        };
        prop::check(config, &strategy, &property);
    })
}
