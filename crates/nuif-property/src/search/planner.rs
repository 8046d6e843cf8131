//! Choosing the next case: a fresh one, or a variation of one that did well.
//!
//! What a case teaches is used only a fixed number of cases later. So several cases can be under way
//! at once, and a seed gives the same ones however many are.

use std::collections::VecDeque;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore as _, SeedableRng as _};

use super::Aim;
use super::parents::{Parent, Parents};
use super::seeds::Seeds;
use super::waste::{Lesson, Waste};
use crate::case::{Draws, Verdict};
use crate::supply::{CaseSeed, Course, Random, Recall, Repair, Script};
use crate::tape::{Node, Packed};

/// The tactics change at most this many cases after the one that called for it.
const TACTICS_LAG: u64 = 64;

pub(crate) struct Case {
    pub(super) seed: CaseSeed,
    pub(super) course: Course,
    pub(super) is_recorded: bool,
    /// If it is kept to be varied, how many cases later that may begin.
    parent_lag: Option<u64>,
    pub(super) variation: Option<Vec<Node>>,
    repair: Repair,
}

impl Case {
    pub(crate) fn script(&self) -> Script {
        let mut script = match &self.variation {
            Some(tape) => Script::candidate(tape.clone(), self.repair).seeded(self.seed),
            None => Script::fresh(self.seed),
        };
        script.course = self.course;
        script
    }
}

/// The seed of one case of a search, without those before it.
pub(super) fn seed_of(search: u64, index: u64) -> CaseSeed {
    let mut seeds = ChaCha8Rng::seed_from_u64(search);
    seeds.set_word_pos(2 * u128::from(index));
    CaseSeed { bits: seeds.next_u64(), index }
}

#[derive(Clone, Copy)]
struct Tactics {
    avoids_repeats: bool,
    filter_attempts: u32,
    /// Of eight cases, how many vary one that was accepted.
    variations: u64,
    is_climbing: bool,
}

impl Tactics {
    /// Only a search that varies its cases pays for recording them.
    #[inline(always)]
    fn records(self) -> bool {
        self.variations > 0 || self.is_climbing
    }

    /// A case can be varied this many cases later. Each step of a climb needs the one before it.
    fn parent_lag(self) -> u64 {
        if self.is_climbing { 2 } else { 8 }
    }
}

pub(crate) struct Planner {
    aim: Aim,
    repair: Repair,
    seeds: ChaCha8Rng,
    planned: u64,
    learnt: u64,
    tactics: Tactics,
    /// The latest tactics, which may not be in force yet.
    wanted: Tactics,
    /// Each with the index of the first case that may use it.
    coming_tactics: VecDeque<(u64, Tactics)>,
    coming_parents: VecDeque<(u64, Parent)>,
    waste: Waste,
    parents: Parents,
    given: Seeds,
}

/// The first case that can follow tactics which the case with this index has changed. The lag starts
/// short, since most changes come early and a run may be brief.
#[inline(always)]
fn tactics_due(index: u64) -> u64 {
    index + if index + 4 < TACTICS_LAG { index + 4 } else { TACTICS_LAG }
}

impl Planner {
    pub(crate) fn new(seed: u64, aim: Aim, draws: Draws, given: &[Packed]) -> Self {
        let tactics = Tactics {
            avoids_repeats: aim != Aim::Survey,
            filter_attempts: Course::default().filter_attempts,
            variations: 0,
            is_climbing: false,
        };
        Self {
            aim,
            repair: if draws == Draws::First { Repair::Sampling } else { Repair::Resampling },
            seeds: ChaCha8Rng::seed_from_u64(seed),
            planned: 0,
            learnt: 0,
            tactics,
            wanted: tactics,
            coming_tactics: VecDeque::new(),
            coming_parents: VecDeque::new(),
            waste: Waste::default(),
            parents: Parents::default(),
            given: Seeds::new(given),
        }
    }

    /// How many cases have been planned and not yet learnt from.
    #[inline(always)]
    pub(super) fn under_way(&self) -> u64 {
        self.planned - self.learnt
    }

    /// `None` if the next case depends on one that is under way.
    #[inline(always)]
    pub(crate) fn plan(&mut self) -> Option<Case> {
        let index = self.planned;
        if index >= tactics_due(self.learnt) {
            return None;
        }
        while !self.coming_tactics.is_empty() && self.coming_tactics[0].0 <= index {
            self.tactics = self.coming_tactics.pop_front()?.1;
        }
        let parent_lag =
            if self.tactics.records() { Some(self.tactics.parent_lag()) } else { None };
        let is_parent = parent_lag.is_some();
        if matches!(parent_lag, Some(lag) if index >= self.learnt + lag) {
            return None;
        }
        self.planned += 1;
        let seed = CaseSeed { bits: self.seeds.next_u64(), index };
        let variation = match is_parent {
            _ if self.given.has_turn(index) => self.given.vary(&mut Random::new(!seed.bits)),
            true => self.variation(seed),
            false => None,
        };
        let is_recorded = is_parent || variation.is_some();
        let recall = match (self.tactics.avoids_repeats, is_recorded) {
            (false, _) => Recall::None,
            (true, false) => Recall::Likely,
            (true, true) => Recall::All,
        };
        let course = Course { recall, filter_attempts: self.tactics.filter_attempts };
        Some(Case { seed, course, is_recorded, parent_lag, variation, repair: self.repair })
    }

    /// Where there is a score, every other case climbs it. Some always stay fresh, and may find
    /// what lies far from all that is known.
    fn variation(&mut self, seed: CaseSeed) -> Option<Vec<Node>> {
        while self.coming_parents.front().is_some_and(|(due, _)| *due <= seed.index) {
            self.parents.offer(self.coming_parents.pop_front()?.1);
        }
        let random = &mut Random::new(!seed.bits);
        if self.tactics.is_climbing && seed.index % 2 == 1 {
            self.parents.vary_best(seed.index, random)
        } else if random.below(8) < self.tactics.variations {
            self.parents.vary_any(random)
        } else {
            None
        }
    }

    /// For good, from the case that is being judged.
    pub(crate) fn allow_repeats(&mut self) {
        if self.wanted.avoids_repeats {
            self.change(Tactics { avoids_repeats: false, ..self.wanted });
        }
    }

    /// Keeps the earliest case under way, to vary it later.
    pub(crate) fn offer(
        &mut self,
        case: &Case,
        verdict: &Verdict,
        score: Option<f64>,
        tape: Vec<Node>,
    ) {
        let Some(lag) = case.parent_lag else { return };
        let parent = match verdict {
            Verdict::Pass => Parent::Accepted(tape, score),
            _ => Parent::Rejected(tape),
        };
        self.coming_parents.push_back((self.learnt + lag, parent));
    }

    /// Takes in the earliest case under way.
    #[inline(always)]
    pub(crate) fn learn(&mut self, case: &Case, lesson: Lesson) {
        if case.variation.is_none() && self.waste.add(lesson) {
            self.learn_of_waste();
        }
        if lesson.has_score && !self.wanted.is_climbing {
            self.change(Tactics { is_climbing: true, ..self.wanted });
        }
        self.learnt += 1;
    }

    fn learn_of_waste(&mut self) {
        let variations = if self.aim == Aim::Survey { 0 } else { self.waste.variations() };
        let filter_attempts = self.waste.filter_attempts();
        if (variations, filter_attempts) != (self.wanted.variations, self.wanted.filter_attempts) {
            self.change(Tactics { variations, filter_attempts, ..self.wanted });
        }
    }

    fn change(&mut self, tactics: Tactics) {
        self.wanted = tactics;
        self.coming_tactics.push_back((tactics_due(self.learnt), tactics));
    }
}
