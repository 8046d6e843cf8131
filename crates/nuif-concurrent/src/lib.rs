//! Finds races, and shrinks the order of the threads together with the input.
//!
//! ```
//! use nuif_concurrent::Schedule;
//! use nuif_concurrent::shuttle::sync::{Arc, Mutex};
//! use nuif_concurrent::shuttle::thread;
//! use nuif_property::prelude::*;
//!
//! let report = Runner::new().run_with(any::<Schedule>(), |schedule| {
//!     schedule.run(|| {
//!         let count = Arc::new(Mutex::new(0));
//!         let workers = [count.clone(), count.clone()].map(|count| {
//!             thread::spawn(move || {
//!                 let seen = *count.lock().unwrap();
//!                 *count.lock().unwrap() = seen + 1;
//!             })
//!         });
//!         workers.into_iter().for_each(|worker| worker.join().unwrap());
//!         assert_eq!(*count.lock().unwrap(), 2);
//!     });
//! });
//! assert!(!report.passed());
//! ```
//!
//! The threads are [`shuttle`]'s, which run one at a time. A [`Schedule`] says when they take turns, for
//! any closure. [`Threads`] holds operations too, and checks their results against a sequential model.

mod execution;
mod history;
mod hook;
mod judge;
mod linearize;
mod order;
#[cfg(feature = "__benchmark")]
#[doc(hidden)]
pub mod peer;
mod real;
mod schedule;
mod subject;
mod switch;
mod table;
mod threads;

pub use schedule::Schedule;
pub use shuttle;
pub use threads::Threads;
