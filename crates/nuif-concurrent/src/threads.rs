//! Operations on several threads, checked against a sequential model.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::Arc;

use nuif_property::__private::scheduling;
use nuif_property::note;
use nuif_property::prelude::*;

use crate::history::{Event, History, Place, heading};
use crate::judge::judge;
use crate::real::run_rounds;
use crate::subject::{Planned, Subject};
use crate::switch::{Scales, Switch, Wait};

const LONGEST_PREFIX: usize = 8;
const MOST_OPERATIONS: usize = 32;
const MOST_THREADS: usize = 4;
const MOST_SWITCHES: usize = 8;
const DEPTHS: Scales = &[(1, 10), (3, 10), (7, 9), (15, 3), (63, 1), (255, 1)];

/// The weights against and for an operation being interrupted, and a wait being long.
#[derive(Clone, Copy)]
struct Odds {
    switched: [u32; 2],
    long: [u32; 2],
}

/// Nearly all operations overlap, as under a random scheduler.
const BUSY: Odds = Odds { switched: [1, 15], long: [1, 1] };
/// Few operations are stopped, each while many others run, as in probabilistic concurrency testing.
const CALM: Odds = Odds { switched: [2, 1], long: [1, 15] };

/// Up to 8 operations that run first, and then up to 32 on two to four threads. It also holds the order in
/// which they are called, and the switches that interrupt them. It shrinks towards few operations and few
/// switches, on as few threads as will do.
///
/// ```
/// use nuif_concurrent::Threads;
/// use nuif_concurrent::shuttle::sync::atomic::{AtomicU32, Ordering::SeqCst};
/// use nuif_property::prelude::*;
///
/// #[derive(Debug, Generate)]
/// struct Add(u8);
///
/// Runner::new().check_with(any::<Threads<Add>>(), |threads| {
///     threads.check(
///         || AtomicU32::new(0),
///         |sum, Add(amount)| sum.fetch_add(u32::from(*amount), SeqCst),
///         || 0,
///         |sum, Add(amount)| std::mem::replace(sum, *sum + u32::from(*amount)),
///     );
/// });
/// ```
pub struct Threads<Op> {
    /// The prefix, and then each thread.
    columns: Arc<[Vec<Planned<Op>>]>,
}

impl<Op> Threads<Op> {
    /// The operations that run before the threads start.
    pub fn prefix(&self) -> Vec<&Op> {
        self.operations().swap_remove(0)
    }

    /// The operations of each thread.
    ///
    /// ```
    /// # use {nuif_concurrent::Threads, nuif_property::prelude::*};
    /// let simplest = Runner::new().find(any::<Threads<u8>>(), |_| true).unwrap();
    /// assert_eq!(simplest.threads(), [vec![&0], vec![]]);
    /// assert!(simplest.prefix().is_empty());
    /// # assert_eq!(simplest.switches(), 0);
    /// ```
    pub fn threads(&self) -> Vec<Vec<&Op>> {
        self.operations().split_off(1)
    }

    /// How many times it interrupts an operation, at most. In a shrunk value, each is needed.
    #[doc(hidden)]
    pub fn switches(&self) -> usize {
        self.columns[1..].iter().flatten().map(|planned| planned.switches.len()).sum()
    }

    fn operations(&self) -> Vec<Vec<&Op>> {
        self.columns.iter().map(|column| column.iter().map(|it| &it.operation).collect()).collect()
    }
}

impl<Op: Debug + Send + Sync + 'static> Threads<Op> {
    /// Runs the operations on a new system, whose locks, channels and atomics must be [`shuttle`]'s. Some
    /// order of them must give the same results on a new model. In that order, an operation that returned
    /// before another was called comes first.
    ///
    /// # Panics
    ///
    /// If there is no such order, and as [`Schedule::run`](crate::Schedule::run) does. The report has a table of
    /// the calls. If the search for an order meets more than 200,000 states, that is a usage error.
    #[track_caller]
    pub fn check<System, Model, Out>(
        &self,
        new_system: impl Fn() -> System + Send + Sync + 'static,
        apply: impl Fn(&System, &Op) -> Out + Send + Sync + 'static,
        new_model: impl Fn() -> Model,
        apply_to_model: impl Fn(&mut Model, &Op) -> Out,
    ) where
        System: Send + Sync + 'static,
        Model: Clone + Eq + Hash,
        Out: Debug + PartialEq + Send + 'static,
    {
        let subject = Subject {
            columns: self.columns.clone(),
            new_system: Arc::new(new_system),
            apply: Arc::new(apply),
        };
        let history_of = |events| History { operations: self.operations(), events };
        let (events, ending) = subject.run_threads();
        if let Err(failure) = ending {
            note(history_of(events));
            failure.raise();
        }
        judge(&history_of(events), new_model, apply_to_model, |places| {
            let (events, ending) = subject.run_in_sequence(places);
            ending.is_ok().then_some(events)
        });
    }

    /// [`Threads::check`] for a system that uses the standard library's locks and atomics. It runs the
    /// operations a hundred times on real threads, and takes whatever order they come in.
    ///
    /// A failure may not recur, and the report then says how often it did. Give the property a `timeout`, or a
    /// deadlock will hang the test.
    ///
    /// ```
    /// # use {nuif_concurrent::Threads, nuif_property::prelude::*};
    /// use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
    ///
    /// Runner::new().cases(10).check_with(any::<Threads<u8>>(), |threads| {
    ///     let swap = |register: &AtomicU8, new: &u8| register.swap(*new, SeqCst);
    ///     threads.check_on_real_threads(AtomicU8::default, swap, || 0, |old, new| std::mem::replace(old, *new));
    /// });
    /// ```
    #[track_caller]
    pub fn check_on_real_threads<System, Model, Out>(
        &self,
        new_system: impl Fn() -> System,
        apply: impl Fn(&System, &Op) -> Out + Sync,
        new_model: impl Fn() -> Model,
        apply_to_model: impl Fn(&mut Model, &Op) -> Out,
    ) where
        System: Sync,
        Model: Clone + Eq + Hash,
        Out: Debug + PartialEq + Send,
    {
        let operations = self.operations();
        for events in run_rounds(&operations, &new_system, &apply) {
            let history = History { operations: operations.clone(), events };
            judge(&history, &new_model, &apply_to_model, |places| {
                let system = new_system();
                let call = |(column, index): Place| {
                    [
                        (column, Event::Call),
                        (column, Event::Return(apply(&system, operations[column][index]))),
                    ]
                };
                Some(places.into_iter().flat_map(call).collect())
            });
        }
    }
}

impl<Op> Clone for Threads<Op> {
    fn clone(&self) -> Self {
        Self { columns: Arc::clone(&self.columns) }
    }
}

/// The operations of all threads are one list, in the order of their calls. So the order of the threads
/// takes no switches, and shrinking can delete any operation and leave the others as they ran.
impl<Op: Generate> Generate for Threads<Op> {
    fn generate(src: &mut Source) -> Self {
        src.group(|src| {
            // Odds are not recorded, so shrinking can lower this and keep every switch.
            let odds = [BUSY, CALM][src.branch(2)];
            let threads = ints(2..=MOST_THREADS).generate(src);
            let mut columns = Vec::from_iter((0..=threads).map(|_| Vec::new()));
            let in_prefix = |operation| Planned { operation, position: 0, switches: Vec::new() };
            columns[0].extend(
                vecs(any()).len(..=LONGEST_PREFIX).generate(src).into_iter().map(in_prefix),
            );
            let (mut position, mut last) = (0, threads - 1);
            src.repeat(1..=MOST_OPERATIONS, |src| {
                // Another thread than the last is likelier, since only then can two operations overlap.
                let weights = Vec::from_iter((0..threads).map(|it| if it == last { 1 } else { 8 }));
                scheduling(src);
                last = src.weighted_branch(&weights);
                let operation = any().generate(src);
                let switches = draw_switches(src, odds);
                columns[1 + last].push(Planned { operation, position, switches });
                position += 1;
            });
            Self { columns: columns.into() }
        })
    }
}

/// Those that interrupt one operation.
fn draw_switches(src: &mut Source, odds: Odds) -> Vec<Switch> {
    let switch = from_fn(|src| {
        scheduling(src);
        src.group(|src| {
            let switch = Switch::draw(src, 1, DEPTHS);
            Switch { wait: [Wait::Brief, Wait::Long][src.weighted_branch(&odds.long)], ..switch }
        })
    });
    scheduling(src);
    src.variant(&odds.switched, |src, index| match index {
        0 => Vec::new(),
        _ => vecs(switch).len(1..=MOST_SWITCHES).generate(src),
    })
}

/// A line for each operation, in the order of their calls.
impl<Op: Debug> Debug for Threads<Op> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_column =
            |column: usize| self.columns[column].iter().map(move |planned| (column, planned));
        let mut calls = Vec::from_iter((0..self.columns.len()).flat_map(in_column));
        calls.sort_by_key(|(column, planned)| (*column > 0, planned.position));
        f.write_str("Threads")?;
        for (column, Planned { operation, switches, .. }) in calls {
            write!(f, "\n  {}: {operation:?}", heading(column))?;
            switches.iter().try_for_each(|switch| write!(f, " ({switch:?})"))?;
        }
        Ok(())
    }
}
