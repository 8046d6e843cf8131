//! What statistics need to know of a case beyond its tape. Only a run that shows them keeps this.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{InputName, Place};
use crate::supply::Odds;

/// One of the things that a branch chooses between, as the user knows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Alternative {
    Variant { of: Cow<'static, str>, name: Cow<'static, str> },
    OneOf { place: Place, index: usize },
    Rule { place: Place, name: Cow<'static, str> },
}

/// Code that may throw an attempt away without rejecting the case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Sieve {
    Filter(Place),
    Rule { place: Place, name: Cow<'static, str> },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempts {
    pub(crate) kept: u64,
    pub(crate) discarded: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) alternative: Alternative,
    /// Whether it ever had a weight above zero.
    pub(crate) was_possible: bool,
}

/// What a node of the tape stands for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Meaning {
    Input(InputName),
    /// A choice among the offers at this index of [`Tally::offers`].
    Branch(usize),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Each set of alternatives that the case met, even in an attempt that it threw away.
    pub(crate) offers: Vec<Vec<Offer>>,
    /// Each with the index of its node.
    pub(crate) meanings: Vec<(usize, Meaning)>,
    pub(crate) attempts: BTreeMap<Sieve, Attempts>,
}

impl Tally {
    pub(super) fn input(&mut self, node: usize, name: InputName) {
        self.meanings.push((node, Meaning::Input(name)));
    }

    /// Says what the branch at `node` is about to choose between.
    pub(crate) fn branch(&mut self, node: usize, odds: Odds, nth: &dyn Fn(usize) -> Alternative) {
        let is_same = |offers: &Vec<Offer>| {
            offers.len() == odds.len() && (0..).zip(offers).all(|(n, it)| it.alternative == nth(n))
        };
        let index = self.offers.iter().position(is_same).unwrap_or_else(|| {
            let offer = |n| Offer { alternative: nth(n), was_possible: false };
            self.offers.push((0..odds.len()).map(offer).collect());
            self.offers.len() - 1
        });
        for (n, offer) in self.offers[index].iter_mut().enumerate() {
            offer.was_possible |= odds.allows(n);
        }
        self.meanings.push((node, Meaning::Branch(index)));
    }

    pub(crate) fn attempt(&mut self, sieve: Sieve, is_kept: bool) {
        let attempts = self.attempts.entry(sieve).or_default();
        *(if is_kept { &mut attempts.kept } else { &mut attempts.discarded }) += 1;
    }

    /// Follows the tape when it is cut back to this many nodes.
    pub(super) fn roll_back(&mut self, nodes: usize) {
        while self.meanings.pop_if(|(node, _)| *node >= nodes).is_some() {}
    }
}
