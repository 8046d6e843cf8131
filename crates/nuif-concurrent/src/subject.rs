//! Running operations on a system under shuttle, and writing down what happens.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::execution::{Execution, Failure, STEP_LIMIT, step};
use crate::history::{Column, Event, Events, Place};
use crate::order::{Order, Pause, Thread};
use crate::switch::Switch;

/// A switch belongs to the operation that it interrupts, so that deleting another does not move it.
pub(crate) struct Planned<Op> {
    pub(crate) operation: Op,
    /// Its place among the operations of all columns.
    pub(crate) position: usize,
    pub(crate) switches: Vec<Switch>,
}

type Apply<System, Op, Out> = dyn Fn(&System, &Op) -> Out + Send + Sync;

/// A system under test, with the operations for it.
pub(crate) struct Subject<Op, System, Out> {
    pub(crate) columns: Arc<[Vec<Planned<Op>>]>,
    pub(crate) new_system: Arc<dyn Fn() -> System + Send + Sync>,
    pub(crate) apply: Arc<Apply<System, Op, Out>>,
}

impl<Op: Send + Sync + 'static, System: Send + Sync + 'static, Out: Send + 'static>
    Subject<Op, System, Out>
{
    /// Runs the prefix, and then each other column on a thread of its own.
    pub(crate) fn run_threads(&self) -> (Events<Out>, Result<(), Failure>) {
        self.run(|caller| {
            (0..caller.columns[0].len()).for_each(|index| caller.call((0, index)));
            // Nothing joins them, so the main thread has ended before they start and takes no turns.
            for column in 1..caller.columns.len() {
                let (caller, execution) = (Arc::clone(&caller), caller.execution.clone());
                shuttle::thread::spawn(move || execution.guard(move || caller.run_column(column)));
            }
        })
    }

    pub(crate) fn run_in_sequence(&self, places: Vec<Place>) -> (Events<Out>, Result<(), Failure>) {
        self.run(|caller| places.into_iter().for_each(|place| caller.call(place)))
    }

    fn run(
        &self,
        main: impl FnOnce(Arc<Caller<Op, System, Out>>) + Send + 'static,
    ) -> (Events<Out>, Result<(), Failure>) {
        let log = Arc::new(Mutex::new(Log { events: Vec::new(), columns: BTreeMap::new() }));
        let watched = Arc::clone(&log);
        let watcher =
            Box::new(move |thread, pause, steps| lock(&watched).pause(thread, pause, steps));
        let execution = Execution::new(Order::new(Vec::new()), 0, STEP_LIMIT, watcher);
        let (columns, new_system, apply) =
            (self.columns.clone(), self.new_system.clone(), self.apply.clone());
        let shared = (execution.clone(), log.clone());
        let ending = execution.run(move || {
            let (execution, log) = shared;
            main(Arc::new(Caller { columns, system: new_system(), apply, execution, log }));
        });
        (std::mem::take(&mut lock(&log).events), ending)
    }
}

/// What the threads of one execution share.
struct Caller<Op, System, Out> {
    columns: Arc<[Vec<Planned<Op>>]>,
    system: System,
    apply: Arc<Apply<System, Op, Out>>,
    execution: Execution,
    log: Arc<Mutex<Log<Out>>>,
}

impl<Op, System, Out> Caller<Op, System, Out> {
    fn run_column(&self, column: Column) {
        let thread = self.execution.with_order(|order| order.current());
        lock(&self.log).columns.insert(thread, column);
        for (index, planned) in self.columns[column].iter().enumerate() {
            self.execution.with_order(|order| order.await_operation(planned.position));
            step();
            let next = self.columns[column].get(index + 1).map(|next| next.position);
            self.execution.with_order(|order| order.begin_operation(&planned.switches, next));
            self.call((column, index));
        }
    }

    fn call(&self, (column, index): Place) {
        lock(&self.log).events.push((column, Event::Call));
        let result = (self.apply)(&self.system, &self.columns[column][index].operation);
        lock(&self.log).events.push((column, Event::Return(result)));
    }
}

struct Log<Out> {
    events: Events<Out>,
    /// A system may spawn threads of its own, so a thread's number need not be its column.
    columns: BTreeMap<Thread, Column>,
}

impl<Out> Log<Out> {
    fn pause(&mut self, thread: Thread, pause: Pause, steps: u32) {
        if let (Pause::Switched, Some(column)) = (pause, self.columns.get(&thread)) {
            self.events.push((*column, Event::Switch(steps)));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
