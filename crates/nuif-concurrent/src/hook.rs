//! Keeping shuttle's panic hook quiet.
//!
//! shuttle's first execution installs a hook that prints two lines for every later panic of the process.
//! A shrink has hundreds of those. So that hook is called only for shuttle's own tests.

use std::cell::Cell;
use std::panic;
use std::sync::{Arc, Once};

use shuttle::scheduler::RoundRobinScheduler;

thread_local! {
    static IS_OURS: Cell<bool> = const { Cell::new(false) };
}

/// Runs one of our executions. It must not unwind.
pub(crate) fn quietly<T>(execution: impl FnOnce() -> T) -> T {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install);
    let outer = IS_OURS.replace(true);
    let result = execution();
    IS_OURS.set(outer);
    result
}

fn install() {
    let earlier = Arc::new(panic::take_hook());
    let wrapped = Arc::clone(&earlier);
    panic::set_hook(Box::new(move |info| wrapped(info)));
    shuttle::Runner::new(RoundRobinScheduler::new(1), shuttle::Config::new()).run(|| {});
    let shuttles = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let is_shuttles = !IS_OURS.get() && shuttle::current::try_get_current_task().is_some();
        if is_shuttles { shuttles(info) } else { earlier(info) }
    }));
}
