//! Running operations on the system's own threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use crate::history::{Column, Event, Events};

/// How many times one case is run, each time on a new system.
const ROUNDS: usize = 100;

/// The events of each round. The first column is the prefix.
pub(crate) fn run_rounds<Op: Sync, System: Sync, Out: Send>(
    columns: &[Vec<&Op>],
    new_system: impl Fn() -> System,
    apply: &(impl Fn(&System, &Op) -> Out + Sync),
) -> Vec<Events<Out>> {
    let systems = Vec::from_iter((0..ROUNDS).map(|_| new_system()));
    let clock = AtomicUsize::new(0);
    let run = |column: Column, round: usize| {
        let timed = |event| (round, clock.fetch_add(1, SeqCst), column, event);
        let call = |operation| {
            [timed(Event::Call), timed(Event::Return(apply(&systems[round], operation)))]
        };
        Vec::from_iter(columns[column].iter().copied().flat_map(call))
    };
    let mut events = Vec::from_iter((0..ROUNDS).flat_map(|round| run(0, round)));

    let start = Start {
        threads: columns.len() - 1,
        arrivals: AtomicUsize::new(0),
        is_off: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let (start, run) = (&start, &run);
        let spawn = |column| {
            scope.spawn(move || {
                let _call_off = CallOff(start);
                let rounds = (0..ROUNDS).take_while(|round| start.wait(*round, column));
                Vec::from_iter(rounds.flat_map(|round| run(column, round)))
            })
        };
        for thread in Vec::from_iter((1..columns.len()).map(spawn)) {
            events.extend(thread.join().expect("a thread panicked"));
        }
    });
    events.sort_by_key(|(_, time, ..)| *time);
    let mut rounds = Vec::from_iter((0..ROUNDS).map(|_| Vec::new()));
    events.into_iter().for_each(|(round, _, column, event)| rounds[round].push((column, event)));
    rounds
}

/// Lets the threads begin a round together. They spin, since a thread that has slept wakes too late to race.
struct Start {
    threads: usize,
    arrivals: AtomicUsize,
    is_off: AtomicBool,
}

impl Start {
    /// Returns false if a thread has panicked, and so will not come.
    fn wait(&self, round: usize, column: Column) -> bool {
        self.arrivals.fetch_add(1, SeqCst);
        let mut spins = 0;
        while self.arrivals.load(SeqCst) < self.threads * (round + 1) && !self.is_off.load(SeqCst) {
            spins += 1;
            // There may be more threads than processors.
            if spins % 256 == 0 { thread::yield_now() } else { std::hint::spin_loop() }
        }
        // The last to arrive has a lead on the others. Each is held back by a varying time, so that they meet.
        (0..round * column % 17).for_each(|_| std::hint::spin_loop());
        !self.is_off.load(SeqCst)
    }
}

struct CallOff<'a>(&'a Start);

impl Drop for CallOff<'_> {
    fn drop(&mut self) {
        self.0.is_off.fetch_or(thread::panicking(), SeqCst);
    }
}
