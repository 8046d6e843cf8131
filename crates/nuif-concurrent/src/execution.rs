//! Running a closure under shuttle, once, in an order of ours.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use shuttle::scheduler::{Schedule, Scheduler, Task, TaskId};
use shuttle::{Config, FailurePersistence, MaxSteps, Runner};

use crate::hook::quietly;
use crate::order::{Order, Pause, Step, Thread};

/// An execution that takes more steps than this is taken never to end.
pub(crate) const STEP_LIMIT: u32 = 100_000;
/// shuttle prints when it finds a deadlock. So a future is spawned first that is always ready and never
/// run. When nothing else is ready we have found the deadlock, and shuttle has not.
const IDLE_TASK: usize = 1;

/// How an execution can fail.
pub(crate) enum Failure {
    Panic(Box<dyn Any + Send>),
    Deadlock,
    Endless { limit: u32 },
}

impl Failure {
    /// Each has a place of its own, by which the engine tells them apart.
    pub(crate) fn raise(self) -> ! {
        match self {
            Self::Panic(payload) => resume_unwind(payload),
            Self::Deadlock => panic!("deadlock: every thread that has not ended is blocked"),
            Self::Endless { limit } => panic!("the run never ends: it goes on after {limit} steps"),
        }
    }
}

/// Is told of each pause of a thread, and of the steps that it had taken.
pub(crate) type Watcher = Box<dyn FnMut(Thread, Pause, u32) + Send>;

/// What the scheduler and the threads share. Only one of them runs at a time.
#[derive(Clone)]
pub(crate) struct Execution(Arc<Mutex<State>>);

struct State {
    order: Order,
    watcher: Watcher,
    limit: u32,
    steps: u32,
    /// Decides what `shuttle::rand` gives.
    seed: u64,
    has_begun: bool,
    failure: Option<Failure>,
}

impl Execution {
    pub(crate) fn new(order: Order, seed: u64, limit: u32, watcher: Watcher) -> Self {
        let state =
            State { order, watcher, limit, steps: 0, seed, has_begun: false, failure: None };
        Self(Arc::new(Mutex::new(state)))
    }

    pub(crate) fn with_order<T>(&self, visit: impl FnOnce(&mut Order) -> T) -> T {
        visit(&mut self.state().order)
    }

    /// Runs `main`, and every thread that it spawns, to the end.
    pub(crate) fn run(&self, main: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
        let mut config = Config::new();
        (config.failure_persistence, config.max_steps) = (FailurePersistence::None, MaxSteps::None);
        config.silence_warnings = true;
        let (execution, main) = (self.clone(), Mutex::new(Some(main)));
        let start = move || {
            drop(shuttle::future::spawn(async {}));
            execution.state().has_begun = true;
            let main = main.lock().unwrap_or_else(PoisonError::into_inner).take();
            execution.guard(main.expect("there is one execution"));
        };
        #[cfg(feature = "__benchmark")]
        crate::peer::begin();
        let runner = Runner::new(self.clone(), config);
        let escaped = quietly(|| catch_unwind(AssertUnwindSafe(|| runner.run(start)))).err();
        let failure = self.state().failure.take();
        // shuttle prints a line for a panic that no guard has caught.
        if escaped.is_some() {
            nuif_property::__private::fails_noisily();
        }
        failure.or(escaped.map(Failure::Panic)).map_or(Ok(()), Err)
    }

    /// Runs the body of a thread, and ends the execution if that panics.
    pub(crate) fn guard(&self, body: impl FnOnce()) {
        let Err(payload) = catch_unwind(AssertUnwindSafe(body)) else { return };
        let mut state = self.state();
        // Once an execution has ended, shuttle unwinds the threads that are left, and that must go on.
        if state.failure.is_some() && !payload.is::<String>() && !payload.is::<&str>() {
            drop(state);
            resume_unwind(payload);
        }
        state.failure.get_or_insert(Failure::Panic(payload));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A step that does nothing.
pub(crate) fn step() {
    shuttle::thread::sleep(Duration::ZERO);
}

impl Scheduler for Execution {
    fn new_execution(&mut self) -> Option<Schedule> {
        (!self.state().has_begun).then(Schedule::default)
    }

    fn next_task(
        &mut self,
        tasks: &[&Task],
        current: Option<TaskId>,
        is_yielding: bool,
    ) -> Option<TaskId> {
        let mut state = self.state();
        // `panicking` is true for all of shuttle's threads or for none, so one that unwinds must go on.
        let is_current = |task: &&Task| Some(task.id()) == current && task.runnable();
        if !state.has_begun {
            return Some(0.into());
        } else if std::thread::panicking() && tasks.iter().any(is_current) {
            return current;
        }
        let tasks = Vec::from_iter(tasks.iter().copied().filter(|it| it.id() != IDLE_TASK.into()));
        let ready = Vec::from_iter(tasks.iter().filter(|it| it.runnable()).map(|it| thread_of(it)));
        state.steps += 1;
        if ready.is_empty() {
            state.failure.get_or_insert(Failure::Deadlock);
        } else if state.steps > state.limit {
            let limit = state.limit;
            state.failure.get_or_insert(Failure::Endless { limit });
        }
        if state.failure.is_some() {
            return None;
        }
        let wakeable = Vec::from_iter(tasks.iter().map(|it| thread_of(it)));
        #[cfg(feature = "__benchmark")]
        let (ready, wakeable) = crate::peer::choose(&tasks, current, is_yielding)
            .map_or((ready, wakeable), |it| (vec![thread_of(it)], vec![thread_of(it)]));
        let step = Step { ready: &ready, wakeable: &wakeable, is_yielding };
        let (thread, steps) = (state.order.current(), state.order.steps());
        let (next, pause) = state.order.next(&step);
        pause.inspect(|pause| (state.watcher)(thread, *pause, steps));
        tasks.iter().find(|task| thread_of(task) == next).map(|task| task.id())
    }

    fn next_u64(&mut self) -> u64 {
        let mut state = self.state();
        state.seed = mix(state.seed);
        state.seed
    }
}

fn thread_of(task: &Task) -> Thread {
    usize::from(task.id()).saturating_sub(IDLE_TASK)
}

/// One round of SplitMix64. Stored cases depend on it, so it must not change with a library's version.
fn mix(state: u64) -> u64 {
    let bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
