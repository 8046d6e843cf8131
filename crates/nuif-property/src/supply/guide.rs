//! Steering a case away from those that have run.
//!
//! A value that leads only to such cases is refused, and another is drawn in its place. That is a
//! detour. A seed and its detours give the case again, with no need of the history.

use std::mem;

use serde::{Deserialize, Serialize};

use super::history::History;
use super::options::Options;
use super::seen::{Domain, NodeId, Step, Trail};
use crate::board::{self, Board, Slot};

/// Refused values that are drawn anew. After that the options are tried in their order.
const REDRAWS: u32 = 8;
/// What a bit of [rarity](Options::rarity) costs, where a choice costs 1.
const COST_OF_A_BIT: u32 = 12;
/// A case that has taken a detour and then discards so many attempts is no longer steered. All that
/// its filter or set accepts may have run.
const MOST_FRUITLESS: usize = 48;
/// The most steps in all the dead ends of a case.
const MOST_DISCARDED: usize = 1 << 14;

/// A list is followed as a choice before each element: to stop, or to go on.
const STOP: u64 = 0;

/// Which cases are kept from running twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Recall {
    #[default]
    None,
    /// Those that chance could give again. The others are let go after their first few choices, so
    /// a large case costs next to nothing. Every case of a small domain is kept.
    Likely,
    /// Rare ones too, since variations make them again on purpose.
    All,
}

impl Recall {
    /// What the choices of a case may cost before it is let go.
    fn budget(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Likely => 320,
            Self::All => 2048,
        }
    }
}

/// How many values were refused at one choice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Detour {
    /// The number of the choice, among those that the guide was asked about.
    choice: u32,
    refusals: u32,
}

impl Detour {
    fn to_bits(self) -> u64 {
        u64::from(self.choice) << 32 | u64::from(self.refusals)
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self { choice: (bits >> 32) as u32, refusals: bits as u32 }
    }
}

/// How far a case has come. A discarded attempt goes back to this.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waypoint {
    steps: usize,
    /// `None` once the case is known to be new.
    node: Option<NodeId>,
    budget: u32,
    last_key: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Guide {
    pub(crate) history: History,
    /// In a worker, detours are also written here, where they outlive a crash.
    pub(crate) board: Option<&'static Board>,
    /// The index of the case in its search.
    index: u64,
    recall: Recall,
    /// Whether the next choice is still of interest.
    is_on: bool,
    at: Waypoint,
    asked: u32,
    discarded: usize,
    fruitless: usize,
    trail: Trail,
    /// How the case was added to a shared history, if it was while it ran.
    pub(crate) added: Option<Domain>,
    /// Whether the case found no way but one that has been taken.
    pub(crate) is_repeat: bool,
    pub(crate) detours: Vec<Detour>,
    /// The detours still to come, last first, if the case is being run again.
    retraced: Option<Vec<Detour>>,
}

impl Guide {
    /// Starts a case of a search. Says whether any is left to run.
    #[inline]
    pub(crate) fn start(&mut self, index: u64, recall: Recall) -> bool {
        self.index = index;
        self.trail.may_be_stale = recall != Recall::None && self.history.is_behind(index);
        if let Some(board) = self.board {
            board.set(Slot::Detours, 0);
        }
        let (root, is_spent) = match recall {
            Recall::None => (None, false),
            _ => self.history.read(|it| (it.root(), it.root().is_some_and(|at| it.is_spent(at)))),
        };
        self.reset(recall, root);
        self.trail.case.is_whole = self.is_on && !is_spent;
        !is_spent
    }

    /// Starts a case that takes the detours of an earlier run.
    pub(super) fn retrace(&mut self, recall: Recall, mut detours: Vec<Detour>) {
        self.reset(recall, None);
        detours.reverse();
        self.retraced = Some(detours);
    }

    #[inline]
    fn reset(&mut self, recall: Recall, node: Option<NodeId>) {
        (self.recall, self.is_on) = (recall, recall != Recall::None);
        self.at = Waypoint { node, budget: recall.budget(), ..Waypoint::default() };
        (self.asked, self.discarded, self.added, self.is_repeat) = (0, 0, None, false);
        (self.fruitless, self.trail.is_partial) = (0, false);
        self.trail.case.steps.clear();
        self.detours.clear();
        if !self.trail.dead_ends.is_empty() || self.retraced.is_some() {
            (self.trail.dead_ends, self.retraced) = Default::default();
        }
    }

    #[inline(always)]
    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    /// Gives `value`, unless that leads only to cases that have run.
    #[inline(always)]
    pub(super) fn steer(
        &mut self,
        options: Options,
        mut value: i128,
        mut redraw: impl FnMut() -> i128,
    ) -> i128 {
        let count = options.count();
        if count < 2 {
            return value;
        }
        let mut refusals = 0;
        loop {
            let key = options.key(value);
            // The sampler likes to repeat itself, so the same value again is no rarity. Nor is one
            // of the few that are left.
            let is_free = matches!(self.recall, Recall::All)
                || key == self.at.last_key
                || refusals > 0 && count <= 64;
            let cost = 1 + if is_free { 0 } else { COST_OF_A_BIT * options.rarity(value, count) };
            if cost > self.at.budget {
                self.let_go();
                break;
            } else if self.try_step(Step { key, options: count }, cost, refusals) {
                break;
            }
            refusals += 1;
            value = if refusals <= REDRAWS { redraw() } else { options.after(value) };
        }
        if refusals > 0 {
            self.note_detour(Detour { choice: self.asked, refusals });
        }
        self.asked += 1;
        value
    }

    /// Whether a list that may end here goes on, when it would like to or not.
    pub(crate) fn steer_list(&mut self, goes_on: bool) -> bool {
        let other = i128::from(!goes_on);
        self.steer(Options::Between(0, 1), goes_on.into(), || other) != STOP.into()
    }

    /// Takes a step, unless it leads to a spent node and some option has yet to be tried.
    #[inline]
    fn try_step(&mut self, step: Step, cost: u32, refusals: u32) -> bool {
        let (node, is_spent) = self.look_up(step.key, refusals);
        let may_refuse = self.fruitless < MOST_FRUITLESS || self.retraced.is_some();
        if is_spent && may_refuse && refusals < step.options.saturating_add(REDRAWS) {
            return false;
        } else if is_spent {
            self.repeat();
        }
        self.trail.case.steps.push(step);
        let Waypoint { steps, budget, last_key, .. } = self.at;
        // The choices to go on that lie between a list's elements must not hide their repetition.
        let last_key = if step.options > 2 { step.key } else { last_key };
        self.at = Waypoint { steps: steps + 1, node, budget: budget - cost, last_key };
        true
    }

    /// Where a key leads, and whether that is spent.
    #[inline]
    fn look_up(&self, key: u64, refusals: u32) -> (Option<NodeId>, bool) {
        match (&self.retraced, self.at.node) {
            (Some(detours), _) => {
                let next = detours.last().filter(|detour| detour.choice == self.asked);
                (None, next.is_some_and(|detour| refusals < detour.refusals))
            }
            (None, None) => (None, false),
            (None, Some(parent)) => self.history.read(|seen| {
                let child = seen.child(parent, key);
                (child, child.is_some_and(|child| seen.is_spent(child)))
            }),
        }
    }

    fn note_detour(&mut self, detour: Detour) {
        if let Some(detours) = &mut self.retraced {
            detours.pop();
        } else if let Some(board) = self.board {
            board.add_detour(detour.to_bits());
        }
        self.detours.push(detour);
        if self.detours.len() == board::MOST_DETOURS {
            self.fruitless = MOST_FRUITLESS;
        }
    }

    /// Stops following the case, until it goes back to before this point.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        (self.is_on, self.trail.case.is_whole) = (false, false);
    }

    /// The case has entered a spent node. It takes no further detour, even if it turns back.
    #[cold]
    fn repeat(&mut self) {
        self.let_go();
        (self.is_repeat, self.fruitless) = (true, MOST_FRUITLESS);
    }

    /// Notes that the generators could go on from here, but no fresh case does.
    pub(crate) fn note_limit(&mut self) {
        self.trail.is_partial = true;
    }

    #[inline(always)]
    pub(crate) fn waypoint(&self) -> Option<Waypoint> {
        if self.is_on { Some(self.at) } else { None }
    }

    /// Makes a dead end of what was chosen since `waypoint`, and goes back there.
    pub(crate) fn turn_back(&mut self, waypoint: Waypoint) {
        self.discarded += self.at.steps;
        self.fruitless += usize::from(!self.detours.is_empty());
        self.is_repeat = false;
        if self.discarded >= MOST_DISCARDED {
            return self.let_go();
        } else if self.at.steps > waypoint.steps {
            self.trail.dead_ends.push(self.trail.case.clone());
        }
        self.trail.case.steps.truncate(waypoint.steps);
        (self.at, self.is_on, self.trail.case.is_whole) = (waypoint, true, true);
    }

    /// Notes that a list ends since no further element would do, where it might have ended anyway.
    pub(crate) fn end_list(&mut self) {
        let child = |parent: NodeId| {
            self.history.read(|seen| seen.child(parent, STOP).map(|it| (it, seen.is_spent(it))))
        };
        let (node, is_spent) = self.at.node.and_then(child).unzip();
        self.trail.case.steps.push(Step { key: STOP, options: 2 });
        self.at = Waypoint { steps: self.at.steps + 1, node, ..self.at };
        if is_spent == Some(true) {
            self.repeat();
        }
    }

    /// Notes that a list ends below its minimum, since every element was skipped. The case may go on
    /// from there, so those attempts were no dead ends.
    pub(crate) fn end_short_list(&mut self) {
        if !self.trail.dead_ends.is_empty() {
            self.trail.dead_ends.iter_mut().for_each(|path| path.is_whole = false);
            self.let_go();
        }
    }

    /// Called when the inputs are drawn and the body draws nothing. A case on one of several threads
    /// is added at once, so that no other is steered into it while its body runs. Says whether the
    /// body should run.
    #[inline]
    pub(crate) fn end_of_choices(&mut self) -> bool {
        if self.retraced.is_some() {
            return true;
        } else if let History::Shared(shared) = &self.history {
            self.added = shared.add(self.index, &self.trail);
            return self.added.is_some() && !self.is_repeat;
        }
        !self.is_repeat
    }

    /// Adds the case that has just ended to a history that no other thread shares.
    #[inline]
    pub(crate) fn add_to_history(&mut self) -> Domain {
        let History::Own(seen) = &mut self.history else { return Domain::Open };
        seen.add(&self.trail);
        seen.domain()
    }

    pub(crate) fn take_trail(&mut self) -> Trail {
        mem::take(&mut self.trail)
    }
}
