//! Which thread runs next.
//!
//! A thread runs until it blocks, yields or ends, and then the one that has waited longest runs. A switch
//! sends it to the back of the queue early.

use std::collections::BTreeMap;

use crate::switch::Switch;

/// A thread that has taken this many steps in a row is taken to spin, and lets the others run.
const LONGEST_TURN: u32 = 1_000;

/// The main thread is 0. Other threads and futures are numbered as they are spawned.
pub(crate) type Thread = usize;

/// Why a thread stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It blocked or ended. shuttle does not tell which.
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

#[derive(Debug)]
pub(crate) struct Order {
    /// The switches that are still to come, each for one thread or for the first that gets so far.
    switches: Vec<(Option<Thread>, Switch)>,
    steps: BTreeMap<Thread, u32>,
    /// For each thread, the turn at whose end it last went to the back of the queue.
    queued: BTreeMap<Thread, usize>,
    pub(crate) turns: Vec<Turn>,
}

impl Order {
    pub(crate) fn new(switches: Vec<(Option<Thread>, Switch)>) -> Self {
        let (steps, queued) = Default::default();
        Self { switches, steps, queued, turns: vec![Turn { thread: 0, steps: 0, pause: None }] }
    }

    pub(crate) fn current(&self) -> Thread {
        self.turns.last().map_or(0, |turn| turn.thread)
    }

    /// How many steps the current thread has taken, since it began or was last given switches.
    pub(crate) fn steps(&self) -> u32 {
        self.steps.get(&self.current()).copied().unwrap_or(0)
    }

    /// Gives the current thread other switches, whose steps count from here.
    pub(crate) fn restart(&mut self, switches: &[Switch]) {
        let current = self.current();
        self.steps.remove(&current);
        self.switches.retain(|(thread, _)| *thread != Some(current));
        self.switches.extend(switches.iter().map(|switch| (Some(current), *switch)));
    }

    /// The thread that takes the next step, and why the current one does not.
    pub(crate) fn next(&mut self, step: &Step<'_>) -> (Thread, Option<Pause>) {
        let current = self.current();
        let (next, pause) = self.choose(current, step);
        let is_ready = step.ready.contains(&current);
        *self.steps.entry(current).or_default() += 1;
        let turn = self.turns.last_mut().expect("there is a turn from the start");
        turn.steps += 1;
        if next == current && is_ready {
            return (current, None);
        }
        turn.pause = Some(pause);
        self.queued.insert(current, self.turns.len());
        self.turns.push(Turn { thread: next, steps: 0, pause: None });
        (next, Some(pause))
    }

    fn choose(&mut self, current: Thread, step: &Step<'_>) -> (Thread, Pause) {
        // From the thread after the current one, round to the one before it.
        let others = |threads: &[Thread]| {
            let mut others = Vec::from_iter(threads.iter().copied().filter(|it| *it != current));
            others.sort_by_key(|thread| *thread < current);
            others
        };
        let longest_waiting =
            || others(step.ready).into_iter().min_by_key(|it| self.queued.get(it));
        let is_spinning = self.turns.last().is_some_and(|turn| turn.steps >= LONGEST_TURN);
        let by_itself = match (step.ready.contains(&current), step.is_yielding || is_spinning) {
            (true, false) => (current, Pause::Waits),
            (true, true) => (longest_waiting().unwrap_or(current), Pause::Yields),
            (false, _) => (longest_waiting().unwrap_or(current), Pause::Waits),
        };

        let taken = self.steps();
        let is_due = |(thread, switch): &(Option<Thread>, Switch)| {
            switch.after == taken && thread.is_none_or(|thread| thread == current)
        };
        let Some(due) = self.switches.iter().position(is_due) else { return by_itself };
        let mut instead = others(step.wakeable);
        instead.retain(|thread| *thread != by_itself.0);
        if instead.is_empty() {
            return by_itself;
        }
        let (_, switch) = self.switches.remove(due);
        (instead[switch.skips as usize % instead.len()], Pause::Switched)
    }
}
