//! An order of threads, for any closure.

use std::fmt;
use std::ops::RangeInclusive;

use nuif_property::__private::scheduling;
use nuif_property::note;
use nuif_property::prelude::*;

use crate::execution::{Execution, STEP_LIMIT};
use crate::order::{Order, Pause, Thread, Turn};
use crate::switch::{Scales, Switch, scaled, steps};
use crate::table::Table;

const FEW_SWITCHES: RangeInclusive<usize> = 0..=32;
const MANY_SWITCHES: RangeInclusive<usize> = 16..=36;
const THREADS: Scales = &[(0, 16), (4, 12), (8, 3), (64, 1)];
const DEPTHS: Scales = &[(3, 20), (7, 14), (31, 4), (255, 2), (4095, 1)];

/// When the threads of a closure take turns. It shrinks towards the default, in which a thread runs until it
/// blocks, yields or ends.
///
/// ```
/// use nuif_concurrent::Schedule;
/// use nuif_concurrent::shuttle::{sync::mpsc, thread};
/// use nuif_property::prelude::*;
///
/// Runner::new().check_with(any::<(Vec<u8>, Schedule)>(), |(sent, schedule)| {
///     schedule.run(move || {
///         let (sender, receiver) = mpsc::sync_channel(1);
///         let items = sent.clone();
///         thread::spawn(move || items.into_iter().for_each(|item| sender.send(item).unwrap()));
///         assert_eq!(Vec::from_iter(receiver), sent);
///     });
/// });
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Schedule {
    /// Each counts the steps of one thread, so a change to what the others do does not move it.
    switches: Vec<(Option<Thread>, Switch)>,
    seed: u64,
    limit: u32,
}

impl Schedule {
    /// Runs `main`, and the threads and futures that it spawns through [`shuttle`], until all threads have ended.
    /// The report of a failure shows the turns that they took.
    ///
    /// # Panics
    ///
    /// With the panic of any thread, on a deadlock, and if the run goes on past its
    /// [limit of steps](Schedule::step_limit). These count as different failures.
    pub fn run(&self, main: impl FnOnce() + Send + 'static) {
        let order = Order::new(self.switches.clone());
        let execution = Execution::new(order, self.seed, self.limit, Box::new(|_, _, _| {}));
        if let Err(failure) = execution.run(main) {
            execution.with_order(|order| note(Turns(&order.turns)));
            failure.raise();
        }
    }

    /// Sets the number of steps after which a run is taken never to end. The default is 100,000. A step
    /// is one use of a lock, a channel or an atomic, or a yield.
    ///
    /// ```should_panic
    /// # use nuif_concurrent::{Schedule, shuttle::thread};
    /// Schedule::default().step_limit(50).run(|| (0..60).for_each(|_| thread::yield_now()));
    /// ```
    #[must_use]
    pub fn step_limit(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    /// How many times it takes the processor from a thread, at most. In a shrunk schedule, each is needed.
    ///
    /// ```
    /// assert_eq!(nuif_concurrent::Schedule::default().switches(), 0);
    /// ```
    #[doc(hidden)]
    pub fn switches(&self) -> usize {
        self.switches.len()
    }
}

impl Default for Schedule {
    fn default() -> Self {
        Self { switches: Vec::new(), seed: 0, limit: STEP_LIMIT }
    }
}

impl Generate for Schedule {
    fn generate(src: &mut Source) -> Self {
        let switch = from_fn(|src| {
            scheduling(src);
            src.group(|src| {
                // Zero stands for any thread, so that every switch has as many choices as any other.
                let thread = (scaled(src, THREADS) as Thread).checked_sub(1);
                (thread, Switch::draw(src, 0, DEPTHS))
            })
        });
        src.group(|src| {
            // Most switches lie deeper than a small program goes, so even many leave few that take effect.
            let count = [FEW_SWITCHES, MANY_SWITCHES][src.weighted_branch(&[1, 9])].clone();
            let switches = vecs(switch).len(count).generate(src);
            Self { switches, seed: u64::generate(src), ..Self::default() }
        })
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |(thread, switch): &(Option<Thread>, Switch)| {
            format!("{}: {switch:?}", thread.map_or("first thread to get there".to_owned(), name))
        };
        let seed = (self.seed > 0).then(|| format!("seed {}", self.seed));
        let parts = Vec::from_iter(self.switches.iter().map(switch).chain(seed));
        write!(f, "Schedule[{}]", parts.join("; "))
    }
}

fn name(thread: Thread) -> String {
    if thread == 0 { "main".to_owned() } else { format!("thread {thread}") }
}

struct Turns<'a>(&'a [Turn]);

impl fmt::Display for Turns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |turn: &Turn| {
            let end = match turn.pause {
                Some(Pause::Switched) => "switch",
                Some(Pause::Yields) => "yields",
                Some(Pause::Waits) => "blocks or ends",
                None => "the run fails",
            };
            // The last step of a turn is only reached, and taken in the thread's next turn.
            (
                turn.thread,
                format!("{}, then {end}", steps(turn.steps - u32::from(turn.pause.is_some()))),
            )
        };
        Table { rows: self.0.iter().map(row).collect(), heading: name }.fmt(f)
    }
}
