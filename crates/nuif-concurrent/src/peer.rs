//! Another scheduler in the place of ours, for the benchmark.

use std::cell::{Cell, RefCell};

use shuttle::scheduler::{Scheduler, Task, TaskId};

thread_local! {
    static PEER: RefCell<Option<Box<dyn Scheduler>>> = const { RefCell::new(None) };
    static HAS_CHOSEN: Cell<bool> = const { Cell::new(false) };
}

/// Within `run`, the order of every execution on this thread is up to `scheduler`.
pub fn with_scheduler<T>(scheduler: impl Scheduler + 'static, run: impl FnOnce() -> T) -> T {
    PEER.set(Some(Box::new(scheduler)));
    HAS_CHOSEN.set(true);
    let result = run();
    // Dropped, the random scheduler would print its seed as that of a failure.
    std::mem::forget(PEER.take());
    result
}

/// PCT refuses to go on after an execution in which it had nothing to choose, so that one is continued.
pub(crate) fn begin() {
    if HAS_CHOSEN.replace(false) {
        PEER.with_borrow_mut(|peer| peer.as_mut().map(|peer| peer.new_execution()));
    }
}

pub(crate) fn choose<'a>(
    tasks: &[&'a Task],
    current: Option<TaskId>,
    is_yielding: bool,
) -> Option<&'a Task> {
    HAS_CHOSEN.set(HAS_CHOSEN.get() || tasks.len() > 1);
    let chosen =
        PEER.with_borrow_mut(|peer| peer.as_mut()?.next_task(tasks, current, is_yielding))?;
    tasks.iter().copied().find(|task| task.id() == chosen)
}
