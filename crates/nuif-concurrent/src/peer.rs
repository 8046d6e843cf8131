//! Another scheduler in the place of ours, for the benchmark.

use std::cell::RefCell;

use shuttle::scheduler::{Scheduler, Task, TaskId};

thread_local! {
    static PEER: RefCell<Option<Box<dyn Scheduler>>> = const { RefCell::new(None) };
}

/// Within `run`, the order of every execution on this thread is up to `scheduler`.
pub fn with_scheduler<T>(scheduler: impl Scheduler + 'static, run: impl FnOnce() -> T) -> T {
    PEER.set(Some(Box::new(scheduler)));
    let result = run();
    PEER.take();
    result
}

pub(crate) fn begin() {
    PEER.with_borrow_mut(|peer| peer.as_mut().map(|peer| peer.new_execution()));
}

pub(crate) fn choose<'a>(
    tasks: &[&'a Task],
    current: Option<TaskId>,
    is_yielding: bool,
) -> Option<&'a Task> {
    let chosen =
        PEER.with_borrow_mut(|peer| peer.as_mut()?.next_task(tasks, current, is_yielding))?;
    tasks.iter().copied().find(|task| task.id() == chosen)
}
