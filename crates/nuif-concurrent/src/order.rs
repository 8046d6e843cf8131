//! Which thread runs next.
//!
//! A thread runs until it blocks, yields or ends, and then the first in the queue runs. A switch sends it to
//! the back of the queue early. A thread with operations to run has its place by the next of them.

use std::collections::BTreeMap;

use crate::switch::{Switch, Wait};

/// A thread that has taken this many steps in a row is taken to spin, and lets the others run.
const LONGEST_TURN: u32 = 1_000;

/// The main thread is 0. Other threads and futures are numbered as they are spawned.
pub(crate) type Thread = usize;

/// Why a thread stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It blocked, ended or waits for its next operation. shuttle does not tell the first two apart.
    Waits,
    Yields,
    Switched,
}

/// Steps that one thread took in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) thread: Thread,
    pub(crate) steps: u32,
    /// `None` if the execution ended in this turn.
    pub(crate) pause: Option<Pause>,
}

/// The threads at one step.
pub(crate) struct Step<'a> {
    /// Those that can run, in order. There is at least one.
    pub(crate) ready: &'a [Thread],
    /// Those too that are parked, and may wake for no reason.
    pub(crate) wakeable: &'a [Thread],
    pub(crate) is_yielding: bool,
}

/// A place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It has not run yet.
    New,
    /// By the position of an operation among those of all threads.
    Planned(usize),
    /// By the turn at whose end it went to the back.
    Waiting(usize),
}

#[derive(Debug)]
struct Progress {
    /// Since the thread began, or began its operation.
    steps: u32,
    rank: Rank,
    /// The position of its next operation, if it has one.
    due: Option<usize>,
    /// Whether it is between two operations, and so gives way to a thread with an earlier one.
    is_between: bool,
}

#[derive(Debug)]
pub(crate) struct Order {
    /// The switches that are still to come, each for one thread or for the first that gets so far.
    switches: Vec<(Option<Thread>, Switch)>,
    threads: BTreeMap<Thread, Progress>,
    pub(crate) turns: Vec<Turn>,
}

impl Order {
    pub(crate) fn new(switches: Vec<(Option<Thread>, Switch)>) -> Self {
        let turns = vec![Turn { thread: 0, steps: 0, pause: None }];
        Self { switches, threads: BTreeMap::new(), turns }
    }

    pub(crate) fn current(&self) -> Thread {
        self.turns.last().map_or(0, |turn| turn.thread)
    }

    pub(crate) fn steps(&mut self) -> u32 {
        self.progress().steps
    }

    /// Makes the current thread wait, at its next step, until the operation at `position` is the earliest.
    pub(crate) fn await_operation(&mut self, position: usize) {
        let progress = self.progress();
        (progress.rank, progress.due, progress.is_between) =
            (Rank::Planned(position), Some(position), true);
    }

    /// Gives the current thread the switches of an operation, and the position of the one after it.
    pub(crate) fn begin_operation(&mut self, switches: &[Switch], next: Option<usize>) {
        let (current, progress) = (self.current(), self.progress());
        (progress.steps, progress.due) = (0, next);
        self.switches.retain(|(thread, _)| *thread != Some(current));
        self.switches.extend(switches.iter().map(|switch| (Some(current), *switch)));
    }

    /// The thread that takes the next step, and why the current one does not.
    pub(crate) fn next(&mut self, step: &Step<'_>) -> (Thread, Option<Pause>) {
        let (current, turn_count) = (self.current(), self.turns.len());
        let (next, pause) = self.choose(step);
        let progress = self.progress();
        let was_between = std::mem::take(&mut progress.is_between);
        progress.steps += 1;
        if next != current && !was_between {
            progress.rank = match (pause, progress.rank) {
                (Pause::Waits, Rank::Planned(position)) => Rank::Planned(position),
                (Pause::Switched, _) => {
                    progress.due.map_or(Rank::Waiting(turn_count), Rank::Planned)
                }
                _ => Rank::Waiting(turn_count),
            };
        }
        let turn = &mut self.turns[turn_count - 1];
        turn.steps += 1;
        if next == current {
            return (current, None);
        }
        turn.pause = Some(pause);
        self.turns.push(Turn { thread: next, steps: 0, pause: None });
        (next, Some(pause))
    }

    fn choose(&mut self, step: &Step<'_>) -> (Thread, Pause) {
        let (current, &mut Progress { steps, is_between, .. }) = (self.current(), self.progress());
        let queue = |threads: &[Thread]| {
            let mut queue = threads.to_vec();
            queue.sort_by_key(|thread| self.threads.get(thread).map_or(Rank::New, |it| it.rank));
            queue.into_iter()
        };
        let is_spinning = self.turns.last().is_some_and(|turn| turn.steps >= LONGEST_TURN);
        let (by_itself, pause) = if is_between || !step.ready.contains(&current) {
            (queue(step.ready).next(), Pause::Waits)
        } else if step.is_yielding || is_spinning {
            (queue(step.ready).find(|thread| *thread != current), Pause::Yields)
        } else {
            (None, Pause::Waits)
        };
        let by_itself = by_itself.unwrap_or(current);

        let is_due = |(thread, switch): &(Option<Thread>, Switch)| {
            switch.after == steps && thread.is_none_or(|thread| thread == current)
        };
        let Some(due) = self.switches.iter().position(is_due) else { return (by_itself, pause) };
        let others =
            Vec::from_iter(queue(step.wakeable).filter(|it| ![current, by_itself].contains(it)));
        if others.is_empty() {
            return (by_itself, pause);
        }
        let (_, switch) = self.switches.remove(due);
        if switch.wait == Wait::Long {
            self.progress().due = None;
        }
        (others[switch.skips as usize % others.len()], Pause::Switched)
    }

    fn progress(&mut self) -> &mut Progress {
        let fresh = Progress { steps: 0, rank: Rank::New, due: None, is_between: false };
        self.threads.entry(self.current()).or_insert(fresh)
    }
}
